package results

import (
	"bytes"
	"fmt"
	"sync"

	"golang.org/x/text/unicode/norm"
)

// spellings finds a name that someone has typed in two ways, such as Ada and ada. At a site, two such names are two players.
// The placers of a job share it, since each has only some of the tournaments.
type spellings struct {
	mutex sync.Mutex
	known map[string]spelling // by the plain form
	size  int
}

type spelling struct {
	text    string
	isTyped bool
}

// maxSpellings bounds the memory, in bytes. That is some thousands of names, and nobody types more.
const maxSpellings = 512 << 10

func (s *spellings) check(name []byte, isTyped bool) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.size > maxSpellings {
		return nil
	}
	plain := string(bytes.TrimRight(bytes.ToLower(norm.NFKC.Bytes(name)), "."))
	before, isKnown := s.known[plain]
	switch {
	case !isKnown:
		const overhead = 64
		if s.size += overhead + 2*len(name); s.known == nil {
			s.known = make(map[string]spelling)
		}
	case before.text != string(name) && (isTyped || before.isTyped):
		return fmt.Errorf("%.40q and %.40q are spelled almost alike: spell them the same or, if they are two, give the table a column site",
			min(before.text, string(name)), max(before.text, string(name)))
	}
	s.known[plain] = spelling{string(name), isTyped || before.isTyped}
	return nil
}

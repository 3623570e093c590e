package dialect

import (
	"bytes"
	"strings"
	"sync"

	"github.com/showdown/showdown/codec/value"
)

// A headerRule matches a header of a dialect.
type headerRule struct {
	compiledRule
	dialect *dialect
}

var headerRules = sync.OnceValue(func() *[256][]headerRule {
	index := new([256][]headerRule) // The key is a rule's first byte, in lower case.
	for _, d := range dialects {
		for _, r := range d.headers {
			key := r.pattern[0] | 0x20
			index[key] = append(index[key], headerRule{compileRule(compile(r.pattern), r.action), d})
		}
	}
	return index
})

// findHeader returns the last header in a line, and its offset. That need not be 0: a site ends
// a file without a line feed, and a cut can fall anywhere. It leaves the header's fields in p.match.
func (p *parser) findHeader(line, following []byte) (found *headerRule, offset int) {
	for from := 0; len(line) <= maxLine; {
		mark := headerMark(line, from)
		if mark < 0 || bytes.HasSuffix(bytes.TrimSpace(line), []byte{'"'}) { // Chat may quote a header.
			break
		}
		before := p.match
		if rule, at := p.headerBefore(line, from, mark, following); rule != nil {
			found, offset = rule, at
		} else {
			p.match = before
		}
		from = mark + 1
	}
	return found, offset
}

// headerMark returns where a line has what every header has, or -1. Most lines are spared the patterns by that.
func headerMark(line []byte, from int) int {
	if len(line) < len("Hand #1 - ")+from {
		return -1
	}
	for _, mark := range headerMarks {
		if at := indexOfMark(line, from, mark); at < len(line) {
			return at
		}
	}
	return -1
}

// Every header has at least one of these marks.
var headerMarks = [...]string{"#", "History", "Game started"}

// indexOfMark is [indexFrom], but passes over a # unless it follows a word such as "Hand".
func indexOfMark(text []byte, from int, mark string) int {
	for ; ; from++ {
		if from = indexFrom(text, from, mark); from == len(text) || mark != "#" || introducesNumber(text[max(0, from-len("hand ")):from]) {
			return from
		}
	}
}

func introducesNumber(word []byte) bool {
	return bytes.EqualFold(word, []byte("hand ")) || bytes.EqualFold(word, []byte("game ")) || string(word) == "dId: "
}

// A markFinder searches a chunk once for each mark, which is quicker than searching each line.
type markFinder struct {
	next    [len(headerMarks)]int
	nearest int
}

// isIn reports whether the line that ends there may have a mark. Lines must be asked about in order.
func (f *markFinder) isIn(chunk []byte, end int) bool { return f.nearest < end && f.moveOn(chunk, end) }

func (f *markFinder) moveOn(chunk []byte, end int) bool {
	f.nearest = len(chunk)
	for i, mark := range headerMarks {
		if f.next[i] < end {
			f.next[i] = indexOfMark(chunk, end, mark)
		}
		f.nearest = min(f.nearest, f.next[i])
	}
	return true
}

// indexFrom returns the length of the text if the mark is not in it. It is [bytes.Index] for a
// rare first byte, without that function's change to a slower search.
func indexFrom(text []byte, from int, mark string) int {
	for ; ; from++ {
		next := bytes.IndexByte(text[from:], mark[0])
		if next < 0 {
			return len(text)
		}
		if from += next; value.HasPrefix(text[from:], mark) {
			return from
		}
	}
}

func (p *parser) headerBefore(line []byte, from, mark int, following []byte) (found *headerRule, offset int) {
	for at := from; at <= mark; at++ {
		rules := headerRules()[line[at]|0x20]
		for i := range rules {
			if !p.matches(rules[i].pattern, bytes.TrimSpace(line[at:]), cursor{}) {
				continue
			}
			// The start of a header that was cut short must not pass for words of this header.
			if first := &rules[i].pattern[0]; first.first != '*' && indexFrom(line[:mark], min(at+1, mark), strings.TrimSpace(first.literal)) < mark {
				continue
			}
			if bytes.Contains(line[from:at], []byte(": ")) && !followsHeader(following) { // The line is chat with no quotes.
				return nil, 0
			}
			return &rules[i], at
		}
	}
	return nil, 0
}

func followsHeader(text []byte) bool {
	line, _, _ := bytes.Cut(text, []byte{'\n'})
	return value.HasPrefix(line, "Table '") || value.HasPrefix(line, "Seat ") || bytes.HasSuffix(bytes.TrimSpace(line), []byte(" is the button"))
}

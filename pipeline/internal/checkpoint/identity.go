package checkpoint

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strconv"

	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/location"
)

// An identity is all that decides a job's result. A checkpoint is of use only to
// a job with the same one.
type identity struct {
	// flags leaves out the flags at their defaults, so that flags can be added.
	flags  map[string]string
	inputs iter.Seq2[inputIdentity, error]
}

type inputIdentity struct {
	Name     string `json:"name"` // quoted, since a path need not be UTF-8
	Size     int64  `json:"size,omitempty"`
	Modified int64  `json:"modified,omitempty"` // in nanoseconds since 1970
	Skipped  bool   `json:"skipped,omitempty"`
	// ArchiveSize is the size of the archive that holds the input, if any.
	ArchiveSize int64 `json:"archive_size,omitempty"`
	// Version is an ETag. A local file has none.
	Version string `json:"version,omitempty"`
}

func newIdentity(flags map[string]string, inputs *location.Inputs) identity {
	return identity{flags, func(yield func(inputIdentity, error) bool) {
		for object, err := range inputs.Objects() {
			_, archiveSize := object.Archive()
			if !yield(inputIdentity{strconv.Quote(object.Name), object.Size, object.Modified, object.Skipped, archiveSize, object.Version}, err) {
				return
			}
		}
		for _, topic := range inputs.Topics {
			if !yield(inputIdentity{Name: strconv.Quote(topic.URL)}, nil) {
				return
			}
		}
	}}
}

// write writes {"flags":{…},"inputs":[…]}.
func (id identity) write(w io.Writer) error {
	return writeWithList(w, map[string]any{"flags": id.flags, "inputs": []inputIdentity{}}, id.inputs)
}

func readIdentity(content *io.SectionReader) (id identity, err error) {
	upToInputs := func(flags *map[string]string) (*json.Decoder, error) {
		d := decode(content)
		_, openErr := d.Token()
		err := errors.Join(openErr, readField(d, "flags", flags), readKey(d, "inputs"))
		_, listErr := d.Token()
		return d, errors.Join(err, listErr)
	}
	id.inputs = func(yield func(inputIdentity, error) bool) {
		d, err := upToInputs(new(map[string]string))
		for err == nil && d.More() {
			var input inputIdentity
			if err = d.Decode(&input); err == nil && !yield(input, nil) {
				return
			}
		}
		if err != nil {
			yield(inputIdentity{}, damagedUnlessIO(Job, err))
		}
	}
	if _, err = upToInputs(&id.flags); err != nil {
		return id, damagedUnlessIO(Job, err)
	}
	return id, nil
}

// errReadSkipped means that the saved runs may hold records that must not be ranked.
var errReadSkipped = errors.New("an earlier release has read a file that is a duplicate or a marker")

// compare names the first way in which a job differs from one that was saved at a bookmark.
func (id identity) compare(saved identity, at ingest.Bookmark, dir string) error {
	const advice = "restore that to resume, or empty the folder to start again"
	flags := slices.Concat(slices.Collect(maps.Keys(id.flags)), slices.Collect(maps.Keys(saved.flags)))
	for _, flag := range slices.Sorted(slices.Values(flags)) {
		// A live board has the same rows whether or not a bad record would have ended it.
		if isFree := flag == "on-error" && id.flags["follow"] != ""; !isFree && id.flags[flag] != saved.flags[flag] {
			return fault.Usagef("Checkpoint", "--checkpoint %s: --%s was %s, and is now %s; %s", dir, flag, saved.shown(flag), id.shown(flag), advice)
		}
	}
	nextBefore, stopBefore := iter.Pull2(saved.inputs)
	defer stopBefore()
	nextNow, stopNow := iter.Pull2(id.inputs)
	defer stopNow()
	var stale error
	for number := 0; ; number++ {
		before, beforeErr, hadMore := nextBefore()
		now, nowErr, hasMore := nextNow()
		if err := errors.Join(beforeErr, nowErr); err != nil {
			return err
		}
		if !hadMore && !hasMore {
			return stale
		}
		if change := id.describeChange(saved, before, now); change != "" {
			return &fault.Input{Source: "--checkpoint " + dir, Reason: change + "; " + advice}
		}
		passed := number < at.Input || number == at.Input && at.Position.Offset > 0
		if passed && now.Size > 0 && now.Skipped != before.Skipped {
			stale = errReadSkipped
		}
	}
}

// describeChange takes inputs of the same number, of which one may have no name
// because its list has ended.
func (id identity) describeChange(saved identity, before, now inputIdentity) string {
	modified := before.Modified != now.Modified || before.Version != now.Version
	switch {
	case before.Name == now.Name && before.Size != now.Size:
		return fmt.Sprintf("%s has changed in size from %d to %d bytes", now.Name, before.Size, now.Size)
	case before.Name == now.Name && now.ArchiveSize > 0 && (before.ArchiveSize != now.ArchiveSize || modified):
		return "the archive that holds " + now.Name + " has been modified"
	case before.Name == now.Name && modified:
		return now.Name + " has been modified"
	case before.Name == now.Name:
		return ""
	case now.Name == "" || before.Name != "" && !id.hasInput(before.Name):
		return before.Name + " is no longer an input"
	case before.Name == "" || !saved.hasInput(now.Name):
		return now.Name + " is a new input"
	}
	return "the inputs are in another order"
}

func (id identity) hasInput(name string) bool {
	for input := range id.inputs {
		if input.Name == name {
			return true
		}
	}
	return false
}

func (id identity) shown(flag string) string {
	if value, set := id.flags[flag]; set {
		return strconv.Quote(value)
	}
	return "not set"
}

package checkpoint

import (
	"errors"
	"strings"
	"testing"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/ingest"
)

func identityOf(flags map[string]string, inputs ...inputIdentity) identity {
	return identity{flags, withoutErrors(inputs)}
}

// stored returns an identity as a later job reads it.
func stored(t *testing.T, id identity) identity {
	f := newFolder(t)
	must(t, f.save(Job, Version, id.write))
	content, err := f.load(Job)
	must(t, err)
	id, err = readIdentity(content)
	must(t, err)
	return id
}

func TestAChangedFlagIsNamed(t *testing.T) {
	saved := stored(t, identityOf(map[string]string{"top": "10"}))
	for want, flags := range map[string]map[string]string{
		`--top was "10", and is now "5"`:         {"top": "5"},
		`--top was "10", and is now not set`:     nil,
		`--ties was not set, and is now "dense"`: {"top": "5", "ties": "dense"},
	} {
		err := identityOf(flags).compare(saved, ingest.Bookmark{}, "dir")
		if usage, ok := errors.AsType[*fault.Usage](err); !ok || usage.Field != "Checkpoint" || !strings.HasPrefix(usage.Reason, "--checkpoint dir: "+want+"; restore") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAChangedInputIsNamed(t *testing.T) {
	file, object := inputIdentity{Name: "file", Size: 10, Modified: 1}, inputIdentity{Name: "object", Size: 20, Version: "etag"}
	member, added := inputIdentity{Name: "member", Size: 30, ArchiveSize: 99}, inputIdentity{Name: "added"}
	saved := stored(t, identityOf(nil, file, object, member))
	must(t, identityOf(nil, file, object, member).compare(saved, ingest.Bookmark{Input: 3}, "dir"))
	for _, c := range []struct {
		now  []inputIdentity
		want string
	}{
		{[]inputIdentity{{Name: "file", Size: 11, Modified: 2}, object, member}, "file has changed in size from 10 to 11 bytes"},
		{[]inputIdentity{{Name: "file", Size: 10, Modified: 2}, object, member}, "file has been modified"},
		{[]inputIdentity{file, {Name: "object", Size: 20, Version: "other"}, member}, "object has been modified"},
		{[]inputIdentity{file, object, {Name: "member", Size: 30, ArchiveSize: 98}}, "the archive that holds member has been modified"},
		{[]inputIdentity{file, member}, "object is no longer an input"},
		{[]inputIdentity{file, object}, "member is no longer an input"},
		{[]inputIdentity{file, added, object, member}, "added is a new input"},
		{[]inputIdentity{file, object, member, added}, "added is a new input"},
		{[]inputIdentity{object, file, member}, "the inputs are in another order"},
	} {
		err := identityOf(nil, c.now...).compare(saved, ingest.Bookmark{}, "dir")
		if bad, ok := errors.AsType[*fault.Input](err); !ok || !strings.HasPrefix(bad.Error(), "--checkpoint dir: "+c.want+"; restore") {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestAFileThatIsNowSkippedMattersOnceItWasRead(t *testing.T) {
	first := inputIdentity{Name: "first", Size: 5}
	saved := stored(t, identityOf(nil, first, inputIdentity{Name: "copy", Size: 5}))
	now := identityOf(nil, first, inputIdentity{Name: "copy", Size: 5, Skipped: true})
	for at, want := range map[ingest.Bookmark]error{
		{Input: 1}: nil,
		{Input: 1, Position: record.Position{Offset: 1}}: errReadSkipped,
		{Input: 2}: errReadSkipped,
	} {
		if err := now.compare(saved, at, "dir"); !errors.Is(err, want) {
			t.Errorf("at %+v: got %v", at, err)
		}
	}
}

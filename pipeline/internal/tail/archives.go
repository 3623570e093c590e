package tail

import (
	"context"
	"strconv"
	"sync/atomic"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/location"
)

// readArchive reads the members of an archive. After the start, it waits until the archive has
// rested, and so until the files that were moved into it are gone.
func (t *tailer) readArchive(ctx context.Context, file location.Object, _ func() (*openFile, error)) (bool, error) {
	s := t.sightings[file.Name]
	if t.rounds > 0 && s.growth() == codec.Growing || file.Size == 0 {
		return true, nil
	}
	err := t.readMembers(ctx, file)
	if err == nil {
		s.read = codec.Old // nothing in it waits for time to pass
		return true, nil
	}
	if now, exists := t.Inputs.File(file.Name); !exists || now.Size != file.Size || now.Modified != file.Modified {
		return false, nil // it is still being written
	}
	return false, err
}

// readMembers sets aside the members that cannot be read. It tries all before it reads any, since a compressed tar is quick to read only in its order.
func (t *tailer) readMembers(ctx context.Context, file location.Object) error {
	members, err := t.Inputs.Members(ctx, file)
	if err != nil {
		return err
	}
	defer members.Close()
	faults := make(map[string]error)
	err = members.Each(func(_ int, member location.Object) error {
		err := t.tryMember(ctx, member)
		if err == nil || fault.IsFetch(err) {
			return err
		}
		faults[member.Name] = err
		if err := t.unlessDispensable(ctx, err); err != nil {
			return withSource(member.Name, err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	t.setAside(t.sightings[file.Name], faults)
	return members.Each(func(_ int, member location.Object) error {
		if faults[member.Name] != nil {
			return nil
		}
		return t.readMember(ctx, member)
	})
}

func (t *tailer) tryMember(ctx context.Context, member location.Object) error {
	content, done, err := member.Open(ctx, t.Memory, new(atomic.Int64))
	if err != nil {
		return err
	}
	defer done()
	_, err = t.Try(ctx, member.Name, codec.Input{Name: member.Name, Reader: content})
	return err
}

// readMember reads what is left of one member of an archive, which cannot grow.
func (t *tailer) readMember(ctx context.Context, member location.Object) error {
	f, err := t.openFile(ctx, member)
	if err != nil {
		return ingest.WithSource(member.Name, err)
	}
	defer f.close()
	archive, _ := member.Archive()
	key := strconv.Quote(member.Name)
	mark := Mark{Start: fingerprint{Size: member.Size, Head: f.sumHead(endSize)}, Name: strconv.Quote(archive), InArchive: true}
	before, begun := t.Marks.Known[key]
	if begun && before.Start != mark.Start && before.Start != (fingerprint{Size: member.Size}) { // version 1 has only the size
		if err := t.Drain(ctx); err != nil { // which completes the prints of all files
			return err
		}
		return t.restartOr(member.Name, before, correctionOf(member.Name, "it has changed in its archive since it was read: restore it, or "+startAgain))
	}
	// It may have been read before it was packed, or before its archive was renamed.
	wasRead := func(lost Mark) bool {
		return lost.InArchive && lost.Start == mark.Start || !t.dropsRepeats(lost) && f.beginsAs(lost)
	}
	for i := 0; i < len(t.Marks.Lost) && !begun; i++ {
		if lost := t.Marks.Lost[i]; lost.Position.Offset > before.Position.Offset && wasRead(lost) {
			before = lost
		}
	}
	if mark.Position = before.Position; mark.Position.Offset > 0 {
		t.Change(func() { t.Marks.set(key, mark) })
	}
	in := codec.Input{Name: member.Name, Reader: f.content, From: mark.Position}
	_, err = t.SendChunks(ctx, member.Name, in, nil, func(chunks *codec.Reader) (func(), error) {
		mark.Position = chunks.Position()
		return func() { t.Marks.set(key, mark) }, nil
	})
	if err != nil && ctx.Err() == nil {
		return ingest.WithSource(member.Name, err)
	}
	return err
}

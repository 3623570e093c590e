package location

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/showdown/showdown/pipeline/internal/archive"
	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/sorter"
)

// An entry is an object as a sorter's key: the number of its store, its name, and
// the rest, apart by the byte 1. Entries sort as a walk of folders would find them.
// The name of a member is in two parts, between which its offset may set the order.
func appendEntry(dst []byte, store int, object Object) []byte {
	m := object.member
	name, order := cmp.Or(m.archive, object.Name), ""
	if m.Packing == archive.InCompressedTar {
		order = fmt.Sprintf("%016x", m.Offset)
	}
	dst = fmt.Appendf(dst, "%08x\x01%s\x01%s\x01%s\x01%x\x01%x\x01%t\x01%t\x01%s", store, escapeName.Replace(name),
		order, escapeName.Replace(object.Name[len(name):]), object.Size, object.Modified, object.Stream, object.Skipped, escapeName.Replace(object.Version))
	if m.archive != "" {
		dst = fmt.Appendf(dst, "\x01%x\x01%x\x01%x\x01%x", m.archiveSize, m.Packing, m.Offset, m.DeflatedSize)
	}
	return dst
}

// The path separator sorts first, so that "a/z" precedes "a.txt".
var (
	escapeName   = strings.NewReplacer(separator, "\x02", "\x00", "\x030", "\x01", "\x031", "\x02", "\x032", "\x03", "\x033")
	unescapeName = strings.NewReplacer("\x02", separator, "\x030", "\x00", "\x031", "\x01", "\x032", "\x02", "\x033", "\x03")
)

const separator = string(os.PathSeparator)

// unescape spares most names the replacer, which takes longer than the rest of an entry.
func unescape(name string) string {
	if !strings.Contains(name, "\x03") {
		return strings.ReplaceAll(name, "\x02", separator)
	}
	return unescapeName.Replace(name)
}

func parseEntry(entry []byte) (store int, object Object) {
	fields := slices.AppendSeq(make([]string, 0, 13), strings.SplitSeq(string(entry), "\x01"))
	number := func(i int) int64 {
		value, _ := strconv.ParseInt(fields[i], 16, 64) // we wrote it
		return value
	}
	name, memberName := unescape(fields[1]), unescape(fields[3])
	object = Object{Name: name + memberName, Size: number(4), Modified: number(5), Stream: fields[6] == "true", Skipped: fields[7] == "true"}
	object.Version = unescape(fields[8])
	if memberName != "" {
		position := archive.Position{Packing: archive.Packing(number(10)), Offset: number(11), DeflatedSize: number(12)}
		object.member = member{name, number(9), position}
	}
	return int(number(0)), object
}

// A lister puts any number of objects in order, in a few megabytes, and finds
// the objects that were reached twice.
type lister struct {
	scratch func() (disk.File, error)
	byID    *sorter.Sorter
	key     []byte
	// follows leaves the faults of an archive for the tailer to report.
	follows bool

	repeats, repeatedStreams int
	repeated                 string // This is the name of one such object.
	// These are the members of tars that later members replace.
	replacements int
	replaced     string
}

func newLister(scratch func() (disk.File, error)) *lister {
	l := &lister{scratch: scratch}
	l.byID = l.newSorter()
	return l
}

func (l *lister) newSorter() *sorter.Sorter {
	return sorter.New(sorter.Config{Buckets: 1, Workers: 1, BufferSize: 3 << 19, BatchSize: 3 << 19, Scratch: l.scratch})
}

func (l *lister) add(ctx context.Context, store int, object Object) error {
	if object.Skipped {
		object.id = "" // it must not hide another name for the same file
	}
	l.key = append(append(l.key[:0], object.id...), 1)
	if object.member.archive != "" { // of members with one name, the last sorts first
		l.key = fmt.Appendf(l.key, "%016x", math.MaxInt64-object.member.Offset)
	}
	// Of the names of one file, standard input sorts last: it has no extension, and cannot be read again.
	l.key = appendEntry(fmt.Appendf(l.key, "\x01%t\x01", object.Stream), store, object)
	return l.byID.Buffer(0).Add(ctx, 0, l.key)
}

// finish writes the entries in order, each with a zero byte after it. All but the first name of each object are marked as skipped.
func (l *lister) finish(ctx context.Context, listing io.Writer) error {
	inOrder := l.newSorter()
	defer inOrder.Close()
	var lastID, lastVersion []byte
	err := eachKey(ctx, l.byID, func(key []byte) error {
		id, rest, _ := bytes.Cut(key, []byte{1})
		version, rest, _ := bytes.Cut(rest, []byte{1})
		_, entry, _ := bytes.Cut(rest, []byte{1})
		if len(id) > 0 && bytes.Equal(id, lastID) {
			store, object := parseEntry(entry)
			if err := l.skip(&object, bytes.Equal(version, lastVersion)); err != nil {
				return err
			}
			entry = appendEntry(nil, store, object)
		}
		lastID, lastVersion = append(lastID[:0], id...), append(lastVersion[:0], version...)
		return inOrder.Buffer(0).Add(ctx, 0, entry)
	})
	if err != nil {
		return err
	}
	entries := bufio.NewWriterSize(listing, 64<<10)
	err = eachKey(ctx, inOrder, func(entry []byte) error {
		_, _ = entries.Write(entry) // WriteByte reports a failure of Write too.
		return entries.WriteByte(0)
	})
	return cmp.Or(err, entries.Flush())
}

// skip marks an object whose id came before. If it is not the same object, it is a
// member with the name of a later member. In a tar, that is how a file is updated.
func (l *lister) skip(object *Object, same bool) error {
	switch {
	case same:
		l.repeats, l.repeated = l.repeats+1, object.Name
		if object.Stream {
			l.repeatedStreams++
		}
	case archive.IsZip(object.member.archive) && !l.follows:
		return fault.Inputf(object.Name, "the archive has two members of this name: unpack it, and rename or remove one")
	default:
		l.replacements, l.replaced = l.replacements+1, object.Name
	}
	object.Skipped = true
	return nil
}

func eachKey(ctx context.Context, s *sorter.Sorter, visit func(key []byte) error) error {
	return s.Sorted(ctx, func(batch *sorter.Batch) error {
		defer batch.Release()
		for _, key := range batch.Records(0, batch.Len()) {
			if err := visit(key); err != nil {
				return err
			}
		}
		return nil
	})
}

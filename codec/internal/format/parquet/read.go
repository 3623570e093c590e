package parquet

import (
	"context"
	"errors"
	"fmt"
	"io"

	"golang.org/x/sync/semaphore"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
)

type file interface {
	io.ReaderAt
	io.Seeker
}

type splitter struct {
	ctx    context.Context
	source io.ReaderAt
	groups []rowGroup
	fields []*field // see chooseFields
	match  record.Match
	at     record.Position // Offset counts row groups, and Line rows

	// A row group holds its share of the memory until it is decoded.
	limit      int64
	footerSize int64 // which is held beside that
	memory     *semaphore.Weighted
	arenas     arenas

	plain bool // rows are read one by one, which gives the tests their oracle
}

// open reads a file's footer. Its pages will take at most so much memory.
func open(ctx context.Context, r io.Reader, request *record.Request, memory int) (_ record.Splitter, err error) {
	defer recoverPanic(&err)
	source, ok := r.(file)
	if !ok {
		return nil, record.Refuse("", "Parquet must be read from a plain file, not a pipe or a compressed one")
	}
	size, err := source.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	limit := int64(memory)
	footer, err := readFooter(source, size, limit)
	if err != nil {
		return nil, err
	}
	leaves, err := listLeaves(footer.Schema)
	if err != nil {
		return nil, err
	}
	fields, match, err := chooseFields(request, leaves)
	if err != nil {
		return nil, &record.Error{Err: err}
	}
	limit -= min(footer.size(), limit/2)
	return &splitter{
		ctx: ctx, source: source, groups: footer.RowGroups, fields: fields, match: match,
		limit: limit, footerSize: footer.size(), memory: semaphore.NewWeighted(limit),
	}, nil
}

// recoverPanic turns a panic of a library over a damaged file into an error.
func recoverPanic(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %v", cause)
	}
}

func (s *splitter) batchSize() int {
	if len(s.fields) > fewColumns {
		return smallBatch
	}
	return column.MaxRows
}

func (s *splitter) Position() record.Position { return s.at }

func (s *splitter) Resume(at record.Position) error {
	s.at = at
	return nil
}

func (s *splitter) Next(chunk *record.Chunk) error {
	if s.at.Offset >= int64(len(s.groups)) {
		return s.finish(io.EOF)
	}
	group, firstRow := &s.groups[s.at.Offset], s.at.Line+1
	s.prefetch(group)
	sizes, err := s.measure(group)
	if err != nil {
		return s.finish(err)
	}
	share := min(sizes.need(), s.limit)
	if err := s.memory.Acquire(s.ctx, share); err != nil {
		return err
	}
	s.at.Offset++
	s.at.Line += group.Rows
	chunk.Decode = func(b *record.Batcher) {
		defer s.memory.Release(share)
		memory := &quota{left: share, tight: sizes.need() > share}
		if !memory.tight {
			memory.arena = s.arenas.get(sizes.buffers())
			defer s.arenas.put(memory.arena)
		}
		err := s.decode(b, group, firstRow, sizes, memory)
		if errors.Is(err, errNoRoom) {
			err = tooLarge("row group", s.greatestNeed()+s.footerSize)
		}
		b.Fail(err)
	}
	return nil
}

// prefetch tells a remote file which bytes of a row group will be read, so that it fetches no others.
func (s *splitter) prefetch(group *rowGroup) {
	remote, ok := s.source.(interface{ Prefetch(ranges [][2]int64) })
	if !ok {
		return
	}
	var ranges [][2]int64
	for _, f := range s.fields {
		if f == nil {
			continue
		}
		if r, err := group.pagesOf(f.leaf); err == nil { // reading reports the error
			ranges = append(ranges, [2]int64{r.start(), r.start() + r.StoredSize})
		}
	}
	remote.Prefetch(ranges)
}

// finish waits for the workers, since an error makes the caller close the file.
func (s *splitter) finish(cause error) error {
	if err := s.memory.Acquire(s.ctx, s.limit); err != nil {
		return err
	}
	s.memory.Release(s.limit)
	// Idle chunks still refer to the splitter while the next file is read.
	clear(s.groups)
	s.groups, s.arenas.free = nil, nil
	return cause
}

func (s *splitter) decode(b *record.Batcher, group *rowGroup, firstRow int64, sizes groupSizes, memory *quota) (err error) {
	defer recoverPanic(&err)
	flat := !s.plain
	r := rowReader{readers: make([]*cellReader, len(s.fields)), cells: make([][]byte, len(s.fields)), types: make([]value.Type, len(s.match.Columns))}
	b.Use(&s.match, quoting{})
	memory.stored = memory.reserve(sizes.stored)
	for i, f := range s.fields {
		if f == nil {
			continue
		}
		column, err := openColumn(s.source, group, f.leaf, s.batchSize(), memory)
		if err != nil {
			return f.explain(err)
		}
		column.buffer, column.dictionary.data = memory.reserve(sizes.columns[i].page), memory.reserve(sizes.columns[i].dictionary)
		r.readers[i], flat = &cellReader{field: f, column: column}, flat && f.maxRepetition == 0
		if f.level > 0 {
			r.inList = append(r.inList, r.readers[i])
		}
		if i < len(r.types) {
			r.types[i] = f.cellType()
		} else if f.itemsOf > 0 {
			r.supplyLists(b, f.itemsOf, i)
		}
	}
	for row, end, taken := firstRow, firstRow+group.Rows, int64(1); row < end; row += taken {
		switch {
		case b.Stopped():
			return nil
		case flat:
			taken, err = r.addFlat(b, row, end-row)
		default:
			err = r.add(b, row)
		}
		if err != nil {
			return fmt.Errorf("row %d: %w", row, err)
		}
	}
	return r.checkEnd()
}

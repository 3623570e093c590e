package parquet

import (
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/parquet-go/parquet-go/format"

	"github.com/showdown/showdown/codec/record"
)

// A quota is the memory of one row group.
type quota struct {
	left int64
	// tight is set if the pages do not all fit whole. Large ones are then
	// decompressed as they are read, which is slower.
	tight bool
	// stored holds a page of any column until it is decompressed.
	stored []byte
	// arena is where buffers are reserved. It is nil if the memory is tight.
	arena []byte
}

var errNoRoom = errors.New("the pages do not fit in memory")

func (q *quota) take(size int64) error {
	if size > q.left {
		return errNoRoom
	}
	q.left -= size
	return nil
}

// resize sets the length of a buffer. Its content is lost if it must grow.
func (q *quota) resize(buffer *[]byte, size int) error {
	if size > cap(*buffer) {
		if err := q.take(int64(size - cap(*buffer))); err != nil {
			return err
		}
		*buffer = nil // so that the collector can free it first
		*buffer = make([]byte, size)
	}
	*buffer = (*buffer)[:size]
	return nil
}

// reserve returns an empty buffer that will never have to grow, or nil.
func (q *quota) reserve(size int64) (buffer []byte) {
	if q.arena != nil {
		buffer, q.arena, q.left = q.arena[:0:size], q.arena[size:], q.left-size
	}
	return buffer
}

// arenas passes the memory of one row group on to the next. Without that, the garbage
// collector would never rest.
type arenas struct {
	mutex sync.Mutex
	free  [][]byte
}

// get drops the arenas that are of another size, so that no idle one takes memory for long.
func (a *arenas) get(size int64) []byte {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.free = slices.DeleteFunc(a.free, func(arena []byte) bool { return int64(len(arena)) < size || int64(len(arena)) > size+size/8 })
	if len(a.free) == 0 {
		return make([]byte, size+size/32)
	}
	arena := a.free[0]
	a.free = slices.Delete(a.free, 0, 1)
	return arena
}

func (a *arenas) put(arena []byte) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.free = append(a.free, arena)
}

// tooLarge advises a --memory of which the reader's eighth covers the need.
func tooLarge(what string, need int64) error {
	return record.Refuse("Memory", "the Parquet %s does not fit: raise --memory to %dMiB", what, 8*(need>>20+1))
}

// greatestNeed returns the memory with which every row group fits, so that the
// user has to raise it only once.
func (s *splitter) greatestNeed() (greatest int64) {
	for i := range s.groups {
		sizes, _ := s.measure(&s.groups[i]) // damage is reported when it is reached
		greatest = max(greatest, sizes.need())
	}
	return greatest
}

// bufferSizes are the greatest sizes that a column's buffers reach.
type bufferSizes struct{ dictionary, offsets, stored, page, decoded int64 }

// groupSizes measures a row group whose pages are each held whole.
type groupSizes struct {
	columns []bufferSizes // for the fields
	stored  int64
	others  int64 // what is not reserved
}

func (g groupSizes) buffers() int64 {
	size := g.stored
	for _, column := range g.columns {
		size += column.dictionary + column.page
	}
	return size
}

// need is the most that the row group takes from its quota.
func (g groupSizes) need() int64 { return g.buffers() + g.others }

// measure reads only the page headers.
func (s *splitter) measure(group *rowGroup) (sizes groupSizes, err error) {
	defer recoverPanic(&err)
	sizes.columns = make([]bufferSizes, len(s.fields))
	for i, f := range s.fields {
		if f == nil {
			continue
		}
		column, err := s.measureColumn(group, f.leaf)
		if err != nil {
			return groupSizes{}, f.explain(err)
		}
		sizes.columns[i], sizes.stored = column, max(sizes.stored, column.stored)
		sizes.others += int64(s.batchSize()*entrySize) + column.offsets + column.decoded
	}
	return sizes, nil
}

func (s *splitter) measureColumn(group *rowGroup, column *leaf) (sizes bufferSizes, err error) {
	pages, err := openPages(s.source, group, column)
	if err != nil {
		return sizes, err
	}
	for {
		p, err := pages.next()
		if errors.Is(err, io.EOF) {
			return sizes, nil
		}
		if err != nil {
			return sizes, err
		}
		size := int64(p.size)
		if size > s.limit && size > pages.Size { // more memory would not help
			return sizes, errors.New("a page claims to be larger than its column")
		}
		if p.codec != format.Uncompressed {
			sizes.stored = max(sizes.stored, int64(p.storedAtOnce()))
		}
		if p.kind == format.DictionaryPage {
			sizes.dictionary, sizes.offsets = sizes.dictionary+size, sizes.offsets+offsetsSize(column, p.entries)
		} else {
			sizes.page = max(sizes.page, size)
			sizes.decoded = max(sizes.decoded, decodedSize(column, &p))
		}
	}
}

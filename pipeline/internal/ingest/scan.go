package ingest

import (
	"errors"
	"hash/crc32"
	"slices"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/query"
)

// A Scanner decodes chunks, and runs the query on their batches. Each goroutine needs its own.
type Scanner struct {
	batcher record.Batcher
	runner  *query.Runner
}

// NewScanner takes the size of a batch, or 0 for the usual size.
func NewScanner(q *query.Query, batchRows int) *Scanner {
	return &Scanner{record.Batcher{MaxRows: batchRows}, q.NewRunner()}
}

// Scan calls take with the result of each batch. It stops at the first error of take, or at a fault of the input as a whole.
func (s *Scanner) Scan(chunk *codec.Chunk, take func(*query.Result) error) error {
	err := chunk.Decode(&s.batcher, func(batch *record.Batch) error { return take(s.runner.Run(batch)) })
	if notes := s.runner.EndChunk(); notes != nil && err == nil {
		return take(&query.Result{Notes: notes})
	}
	return err
}

// Client is a query as the [codec.Client] of its inputs.
type Client struct{ *query.Query }

// Judge implements [codec.Client].
func (c Client) Judge(chunk *codec.Chunk) (hasAny, allGood bool) {
	err := NewScanner(c.Query, 0).Scan(chunk, func(result *query.Result) error {
		hasAny = hasAny || len(result.Counted)+result.Filtered+len(result.Notes) > 0
		if slices.ContainsFunc(result.Notes, func(note record.Note) bool { return note.Kind == record.Rejected }) {
			return errors.New("the record may be half written")
		}
		return nil
	})
	return hasAny, err == nil
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// AppendHashes appends a hash of each record. It also covers a record's deal, since under another number the record would count again.
func AppendHashes(hashes []uint32, batch *key.Batch) []uint32 {
	add := func(rows []int, deal uint32) {
		for _, r := range batch.AppendRecords(nil, rows) {
			hashes = append(hashes, crc32.Update(crc32.Update(deal+uint32(r.Class), castagnoli, r.Group), castagnoli, r.Fields))
		}
	}
	if len(batch.Deals) == 0 {
		add(batch.Rows, 0)
	}
	for _, deal := range batch.Deals {
		add(deal.Rows, crc32.Checksum(key.PackItem(nil, deal.Identity), castagnoli))
	}
	return hashes
}

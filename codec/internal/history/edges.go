package history

import (
	"github.com/showdown/showdown/codec/internal/record"
)

// Edges says how a chunk begins and ends. A format needs that if nothing marks the end of a deal.
type Edges struct {
	// InDeal means that the chunk may begin with the last lines of a deal that was taken without them.
	InDeal bool
	// Last means that the input ends with the chunk, and Tentative that it may yet grow.
	Last, Tentative bool
	// InLine means that the chunk's last line feed is not in the input.
	InLine bool
}

// An EdgeSplitter is a [Splitter] that tells its format the edges of each chunk.
type EdgeSplitter struct {
	*Splitter
	// DecodeWithin takes the place of Decode.
	DecodeWithin func(r *Recorder, chunk []byte, line int64, edges Edges)
}

func (s *EdgeSplitter) Next(chunk *record.Chunk) error {
	edges, from, decode := Edges{InDeal: s.At.InDeal}, s.At.Offset, s.DecodeWithin
	s.Decode = func(r *Recorder, text []byte, line int64) { decode(r, text, line, edges) }
	if err := s.Splitter.Next(chunk); err != nil {
		return err
	}
	edges.Last, edges.Tentative, edges.InLine = s.AtEnd(), s.Tentative, s.At.Offset-from < int64(len(chunk.Data))
	s.At.InDeal = s.Tentative
	return nil
}

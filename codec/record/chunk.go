package record

// A Chunk is whole records of one input, which can be decoded without the rest.
type Chunk struct {
	Data []byte
	// Decode is the format's work on Data. It may run on any goroutine.
	Decode func(*Batcher)
}

// Position is how far an input has been read.
type Position struct {
	Offset int64 `json:"offset"` // in bytes of UTF-8 text
	Line   int64 `json:"line"`   // the lines before it
	Block  int64 `json:"block"`  // the last block begun, counted across inputs
	// InBlock is false until this input has begun a block.
	InBlock bool `json:"in_block"`
	// InDeal means that a deal was taken where a growing input ended, so the text here may be its last lines.
	InDeal bool `json:"in_deal,omitempty"`
}

// A Splitter cuts one input into chunks.
type Splitter interface {
	// Next fills a chunk, or returns io.EOF.
	Next(*Chunk) error
	// Position returns the end of the last chunk.
	Position() Position
	// Resume goes on from a position of an earlier reading of the same input.
	Resume(Position) error
}

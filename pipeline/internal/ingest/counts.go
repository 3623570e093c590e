package ingest

import (
	"fmt"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/pipeline/internal/fault"
)

// A CountCheck compares the count lines of one input with the sizes of their blocks.
type CountCheck struct {
	Records int64 `json:"records"` // of the input so far, good or bad
	Begun   int64 `json:"begun"`
	Lead    int64 `json:"lead,omitempty"` // the records before the first count line

	// The last count line, if Line is not 0.
	Line  int64 `json:"line"`
	Count int64 `json:"count"`
	Start int64 `json:"start"` // the records before it
}

// begin ends a block at a count line, and takes the number of records before that line.
func (c *CountCheck) begin(source string, count record.Note, records int64) error {
	if err := c.End(source, records); err != nil {
		return err
	}
	if c.Begun == 0 && records > 0 {
		c.Begun, c.Lead = 1, records
	}
	c.Begun++
	c.Line, c.Count, c.Start = count.Position, count.Count, records
	return nil
}

// End reports a last block whose size differs from its count line, if it ends
// once the input has had the given number of records.
func (c *CountCheck) End(source string, records int64) error {
	found := records - c.Start
	if c.Line == 0 || found == c.Count {
		return nil
	}
	cause := "is the file cut?"
	if found > c.Count {
		cause = "correct the count, or remove it"
	}
	return &fault.Input{Source: source, Position: c.Line,
		Reason: fmt.Sprintf("the count says %d records, but its block holds %d: %s", c.Count, found, cause)}
}

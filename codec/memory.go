package codec

import "io"

// Size returns the memory that a chunk holds for its text.
func (c *Chunk) Size() int { return cap(c.inner.Data) }

// SpillingTo returns the form whose writer keeps the footer of Parquet in a file, and not in memory. It
// calls scratch at most once, and leaves the file open. The bytes do not depend on it.
func (o *Output) SpillingTo(scratch func() (io.ReadWriteSeeker, error)) *Output {
	spilling := *o
	spilling.rows.Scratch = scratch
	return &spilling
}

// Package codec turns bytes into batches of columns, and batches into bytes.
//
// It holds the table of formats, which are known outside only by their names and
// traits. It knows nothing of ranking. Most programs need only package pipeline.
//
// A [Codec] is immutable and shared. One goroutine cuts an input into chunks with a
// [Reader], and any number decode them with [Chunk.Decode]. The way out mirrors that: any
// number encode batches into pieces, and one goroutine gives those, in order, to a [Writer].
package codec

// Package pipeline ranks card hands in bulk, in parallel and in bounded memory.
//
//	source ─chunks─▶ N × (decode, score) ─▶ sorter ─batches─▶ N × encode ─▶ sink
//
// [Rank] is the whole job, and [Rows] is the same for a loop over typed rows. The output depends only on the set of records, never
// on their order, the number of workers or the memory. It returns only when all
// its goroutines have ended, with one exception: a read or write that blocks
// for good on a terminal or a pipe is left behind.
//
// This package is only the front: it turns a [Config] into a plan, and joins the
// stages, which are internal. docs/architecture.md has a map of them.
package pipeline

// Package sorter is an external merge sorter for byte strings.
//
// A record is a small bucket number and a key with no zero byte in it, and sorts by
// bucket, then by key. There is no separate payload: any other data goes at the end
// of the key. The sorter does not interpret keys.
//
// Each worker adds records to its own [Buffer], which stores them by bucket. A full
// buffer is sorted and spilled as a [Run]. [Sorter.Sorted] then cuts all records
// into key ranges of bounded size, and sorts each range on whichever core is free:
// by radix sort if it comes from the buffers, through a loser tree if it comes from runs.
//
// A Buffer belongs to one goroutine at a time. Sorted is called once, after the last
// Add, and Close after every [Batch] has been released. Checkpoints store runs, so
// the layout of a block cannot change without a new version number.
//
// Read the files in this order: key, radix, losertree and sortkeys (sorting in
// memory); extent, block, run and cursor (storage); batch, batchsort, batchmerge and
// runwriter (one batch); sorter, buffer, merge, splitters, bins, sorted and checkpoint (the
// whole sort).
package sorter

package ingest

import (
	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/fault"
)

// isHuge reports whether an item's chunk has grown for a record near the limit.
func (item *workItem) isHuge() bool { return item.chunk.Size() > 768<<10 }

// checkWidth refuses more columns than the memory has room for. Each has its facts in every worker, and its buffers in the output.
func (c *SourceConfig) checkWidth(found codec.Found) error {
	const columnSize, least = 2560, 4096
	if most := max(least, c.Memory/columnSize); len(found) > most {
		return fault.Usagef("the output would have more than %d columns: name fewer in --columns, or raise --memory to 20KiB for each", most)
	}
	return nil
}

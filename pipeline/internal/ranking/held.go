package ranking

import (
	"github.com/showdown/showdown/engine"
)

// heldRecords are those that a [boundFilter] has let pass, but not yet passed on. If the
// input has its worst hands first, every record passes, and is beaten while it waits here.
type heldRecords struct {
	records []heldRecord
	fields  []byte
}

type heldRecord struct {
	group uint32
	end   uint32 // of its fields
	class engine.Class
}

const heldRecordSize = 12

func (h *heldRecords) size() int { return heldRecordSize*len(h.records) + len(h.fields) }

func (h *heldRecords) add(group int, class engine.Class, fields []byte) {
	h.fields = append(h.fields, fields...)
	h.records = append(h.records, heldRecord{uint32(group), uint32(len(h.fields)), class})
}

func (h *heldRecords) dropBeaten(worst []engine.Class) {
	kept, start := heldRecords{h.records[:0], h.fields[:0]}, uint32(0)
	for _, r := range h.records {
		if r.class <= worst[r.group] {
			kept.add(int(r.group), r.class, h.fields[start:r.end])
		}
		start = r.end
	}
	*h = kept
}

package parquet

import (
	"encoding/binary"
	"errors"
	"math"
)

// An rleDecoder reads the hybrid of runs and bit-packing, which holds levels,
// dictionary indexes and booleans.
type rleDecoder struct {
	data  []byte // from the start of the current run's values
	width int    // in bits, at most 32

	left   int // values in the current run
	packed bool
	value  uint32 // of a run that is not packed
	bit    int    // where the next packed value is, or the run's end

	greatest uint32 // of all values so far
}

// read fills dst.
func (d *rleDecoder) read(dst []uint32) error {
	for len(dst) > 0 {
		if d.left == 0 {
			if err := d.nextRun(); err != nil {
				return err
			}
		}
		run := dst[:min(len(dst), d.left)]
		dst, d.left = dst[len(run):], d.left-len(run)
		if !d.packed {
			for i := range run {
				run[i] = d.value
			}
			d.greatest = max(d.greatest, d.value)
			continue
		}
		// This is checked late, since some writers leave out the last run's padding.
		data, bit, width := d.data, d.bit, d.width
		d.bit += len(run) * width
		if d.bit > 8*len(data) {
			return errShort
		}
		for i := 0; i < len(run); i++ {
			if at := bit + i*width; at%8 == 0 {
				done, greatest := unpackGroups(run[i:], data[at/8:], width)
				if i, d.greatest = i+done, max(d.greatest, greatest); i == len(run) {
					break
				}
			}
			run[i] = bitsAt(data, bit+i*width, width)
			d.greatest = max(d.greatest, run[i])
		}
	}
	return nil
}

// skipRepeats moves past some values if they are all known to be one value, and reports whether it has.
func (d *rleDecoder) skipRepeats(count int, value uint32) bool {
	if d.left == 0 {
		if next := *d; next.nextRun() == nil { // read reports an error
			*d = next
		}
	}
	if d.packed || d.left < count || d.value != value {
		return false
	}
	d.left -= count
	return true
}

func (d *rleDecoder) nextRun() error {
	d.data = d.data[d.bit/8:]
	header, n := binary.Uvarint(d.data)
	if n <= 0 {
		return errShort
	}
	if header > math.MaxUint32 {
		return errors.New("a run is too long")
	}
	d.data, d.left, d.packed, d.bit = d.data[n:], int(header>>1), header&1 == 1, 0
	if d.packed {
		d.left *= 8
		return nil
	}
	d.bit = (d.width + 7) &^ 7
	if d.bit > 8*len(d.data) {
		return errShort
	}
	d.value = bitsAt(d.data, 0, d.bit)
	return nil
}

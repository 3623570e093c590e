package record

import (
	"slices"

	"github.com/showdown/showdown/engine/deal"
)

// A Deal is the records of one copy of a deal. Only one copy counts, with all of its records:
// the one with the lowest Precedence, and among those the one with the most Details.
type Deal struct {
	// Identity is packed, and is the same for all copies.
	Identity   []byte
	Precedence int
	Details    int
	// Records is empty if the filters left all out. Such a copy still hides a worse one that they let pass.
	Records []Record
}

// maxDealRecords is one for each seat, board, and half of the pot.
const maxDealRecords = deal.MaxSeats * deal.MaxRuns * 2

// AddDeal calls addRecords, and makes a deal of what that adds. After an error, nothing is added.
func (b *Builder) AddDeal(d Deal, addRecords func() error) error {
	b.batch.Records = slices.Grow(b.batch.Records, maxDealRecords)
	before := b.batch
	b.inDeal = true
	err := addRecords()
	b.inDeal, b.values.player = false, nil

	d.Records = b.batch.Records[len(before.Records):]
	size := len(d.Identity)
	for i := range d.Records {
		size += len(d.Records[i].Group) + len(d.Records[i].Fields)
	}
	if err == nil && size > MaxSize {
		err = ErrTooLong
	}
	if err != nil {
		b.batch = before
		return err
	}
	// A file that --where rules out by its path has no say, just as if it had not been read.
	if len(d.Records) > 0 || b.batch.Filtered > before.Filtered && !b.values.rulesOutFile() {
		start := len(b.packed)
		b.packed = PackItem(b.packed, d.Identity)
		d.Identity = b.packed[start:]
		b.batch.Deals = append(b.batch.Deals, d)
	}
	if len(b.batch.Records) >= batchRecords || len(b.packed) >= batchBytes {
		b.Flush()
	}
	return nil
}

// PlayerMark begins the field that tells who a deal's player is. No text has this byte.
const PlayerMark = 0xff

// SetPlayer tells who holds the next hands of a deal, since a name alone may be several players'.
func (b *Builder) SetPlayer(player []byte) { b.values.player = player }

package key

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"testing"
)

func TestVarintsArePackedAsOtherValuesAre(t *testing.T) {
	numbers := []int64{math.MinInt64, math.MaxInt64}
	for shift := range 63 {
		numbers = append(numbers, 1<<shift-1, 1<<shift, -1<<shift, -1<<shift-1, 3<<shift)
	}
	for _, number := range numbers {
		packed := PackVarint(nil, number)
		back, rest := CutVarint(append(packed, "x"...))
		if want := Pack(nil, binary.AppendVarint(nil, number)); !bytes.Equal(packed, want) || back != number || string(rest) != "x" {
			t.Errorf("%d is packed as %q, want %q, and comes back as %d", number, packed, want, back)
		}
	}
}

func TestTakeFieldFindsWhatWasPacked(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		values, fields := make([][]byte, 3), []byte{}
		for i := range values {
			for range random.IntN(20) {
				values[i] = append(values[i], "\x00\x01\x02\x03\x81\xffabcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"[random.IntN(58)])
			}
			fields = NextField(Pack(fields, values[i]))
		}
		fields = fields[:len(fields)-1]
		for _, want := range values {
			var got []byte
			if got, fields = TakeField(fields); !bytes.Equal(Unpack(got), want) {
				t.Fatalf("got %q, want %q", got, want)
			}
		}
	}
}

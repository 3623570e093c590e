package kafka

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/segmentio/kafka-go/compress"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// testBatch encodes values with other libraries than the one under test.
func testBatch(base int64, lastDelta int32, codec int16, values ...string) []byte {
	var records []byte
	for i, value := range values {
		body := (&kmsg.Record{OffsetDelta: int32(i), Value: []byte(value)}).AppendTo(nil)[1:]
		records = append(binary.AppendVarint(records, int64(len(body))), body...)
	}
	if codec != noCodec {
		var packed bytes.Buffer
		w := compress.Compression(codec).Codec().NewWriter(&packed)
		_, _ = w.Write(records)
		_ = w.Close()
		records = packed.Bytes()
	}
	batch := kmsg.RecordBatch{
		FirstOffset: base, Length: int32(recordsAt - lengthEnd + len(records)), Magic: 2, Attributes: codec,
		LastOffsetDelta: lastDelta, NumRecords: int32(len(values)), Records: records,
	}
	return withChecksum(batch.AppendTo(nil))
}

func withChecksum(batch []byte) []byte {
	if len(batch) > checksumFrom {
		binary.BigEndian.PutUint32(batch[magicAt+1:], crc32.Checksum(batch[checksumFrom:], castagnoli))
	}
	return batch
}

func valuesIn(batches []byte, limit int, aborted ...abortedTxn) (f *Fetched, values []string, err error) {
	f = &Fetched{Range: Range{End: math.MaxInt64}, aborted: aborted, decompressor: &decompressor{limit: limit}}
	if err := f.load(batches); err != nil {
		return f, nil, err
	}
	err = f.Each(func(m *Message) error {
		value := m.Value
		values = append(values, string(value))
		return nil
	})
	return f, values, err
}

func TestEmptyAndPartialBatches(t *testing.T) {
	f, values, err := valuesIn(slices.Concat(
		testBatch(0, 4, noCodec), testBatch(5, 0, noCodec), testBatch(6, 9, snappyCodec, "a", ""),
		testBatch(16, 3, noCodec), testBatch(20, 0, noCodec, "cut")[:65],
	), 1<<20)
	if err != nil || !slices.Equal(values, []string{"a", ""}) || f.After() != 20 {
		t.Errorf("got %q up to %d, error %v", values, f.After(), err)
	}
}

func TestDamageAndBombsAreRefused(t *testing.T) {
	damaged := testBatch(0, 0, noCodec, "amy AAA109")
	damaged[len(damaged)-3] ^= 1
	if _, _, err := valuesIn(damaged, 1<<20); !errors.Is(err, errChecksum) {
		t.Errorf("damaged: got %v", err)
	}
	for codec := int16(gzipCodec); codec <= zstdCodec; codec++ {
		bomb := testBatch(0, 0, codec, string(make([]byte, 4<<20)))
		if _, _, err := valuesIn(bomb, 1<<20); err == nil || !bytes.Contains([]byte(err.Error()), []byte("--memory")) {
			t.Errorf("codec %d: got %v", codec, err)
		}
	}
}

func TestSmallBatchWithLargeZstdWindow(t *testing.T) {
	// A frame that declares a window of 128 MiB, and holds one raw block.
	plain, err := (&decompressor{limit: 1 << 10}).open(zstdCodec, []byte("\x28\xb5\x2f\xfd\x00\x88\x19\x00\x00amy"))
	if err != nil {
		t.Fatal(err)
	}
	got, err := io.ReadAll(plain)
	if err != nil || string(got) != "amy" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestBatchesFarLargerThanTheLimitAreStreamed(t *testing.T) {
	want := make([]string, 40_000)
	for i := range want {
		want[i] = strings.Repeat(strconv.Itoa(i), 1+i%90)
	}
	huge := strings.Repeat("x", 5<<20)
	for codec := range int16(5) {
		_, got, err := valuesIn(testBatch(0, 0, codec, append([]string{huge}, want...)...), 2<<20)
		if err != nil || got[0] != huge[:maxValue] || !slices.Equal(got[1:], want) {
			t.Errorf("codec %d: %d values, %v", codec, len(got), err)
		}
	}
}

// FuzzBatch repairs the checksum, so that mutations reach the records.
func FuzzBatch(f *testing.F) {
	for codec := range int16(5) {
		f.Add(testBatch(3, 1, codec, "amy AAA109", "bo 2479Q"))
	}
	const limit = 1 << 16
	f.Fuzz(func(t *testing.T, batch []byte) {
		_, _ = parseResponse(batch, int16(oldestFetch+len(batch)%8))
		_, _, _ = askForEpochEnd(3, string(binary.BigEndian.AppendUint32(nil, uint32(len(batch))))+string(batch))
		_, values, _ := valuesIn(withChecksum(bytes.Clone(batch)), limit, abortedTxn{ProducerID: 1})
		for _, value := range values {
			if len(value) > max(limit, len(batch)) {
				t.Fatalf("a value of %d bytes", len(value))
			}
		}
	})
}

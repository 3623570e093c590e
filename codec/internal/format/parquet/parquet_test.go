package parquet

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"

	"github.com/showdown/showdown/codec/internal/recordtest"
	"github.com/showdown/showdown/codec/record"
)

type sample struct {
	Player *string   `parquet:"Player,optional,dict"`
	Cards  []string  `parquet:"cards,list"`
	Prize  int64     `parquet:"prize,decimal(2:18)"`
	Day    int32     `parquet:"day,date"`
	At     time.Time `parquet:"at,timestamp(millisecond)"`
	Big    uint64    `parquet:"big"`
	Share  float64   `parquet:"share"`
}

func sampleFile(t testing.TB, options ...parquet.WriterOption) []byte {
	var file bytes.Buffer
	cards := strings.Fields("A 2 3 4 10")
	err := parquet.Write(&file, []sample{
		{new("amy"), cards, -150, 20000, time.UnixMilli(1500), 1 << 63, 0.25},
		{nil, cards, 0, 0, time.UnixMilli(0), 0, 0},
		{new("bo"), nil, 0, 0, time.UnixMilli(0), 0, 0},
	}, append(options, parquet.MaxRowsPerRowGroup(2))...)
	if err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// read returns each record's fields apart by |, and each rejection. It stops at
// the first fault of the file.
func read(t testing.TB, file []byte, memory int, request *record.Request) (lines []string, err error) {
	splitter, err := open(t.Context(), bytes.NewReader(file), request, memory)
	for chunk := new(record.Chunk); err == nil; {
		if err = splitter.Next(chunk); errors.Is(err, io.EOF) {
			return lines, nil
		}
		if err != nil {
			break
		}
		err = new(record.Batcher).Run(request, chunk, func(batch *record.Batch) error {
			lines = recordtest.AppendTranscript(lines, batch)
			if len(lines) > 1e6 { // a few bytes can hold billions of nulls
				return errors.New("too many rows for a test")
			}
			return nil
		})
	}
	return lines, err
}

func suitless(columns ...string) *record.Request {
	return recordtest.Request("suitless", append([]string{"hand"}, columns...)...)
}

func sampleRequest() *record.Request {
	return suitless("prize", "day", "at", "big", "share")
}

func expectLines(t *testing.T, file []byte, request *record.Request, want ...string) {
	t.Helper()
	if got, err := read(t, file, 1<<20, request); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func expectError(t *testing.T, file []byte, request *record.Request, want string) {
	t.Helper()
	if got, err := read(t, file, 1<<20, request); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %q, %v; want the error %q", got, err, want)
	}
}

func TestRowsBecomeRecords(t *testing.T) {
	expectLines(t, sampleFile(t), sampleRequest(),
		"amy|A23410|-1.50|2024-10-04|1970-01-01T00:00:01.5Z|9223372036854775808|0.25",
		"2: the name is empty",
		"3: a suitless hand has 5 cards, not 0")
}

func FuzzRead(f *testing.F) {
	f.Add(sampleFile(f))
	for _, codec := range libraryCodecs {
		f.Add(withoutChecksums(f, sampleFile(f, parquet.Compression(codec), parquet.DataPageVersion(1))))
		f.Add(withoutChecksums(f, sampleFile(f, parquet.Compression(codec), parquet.DefaultEncodingFor(parquet.Int64, &parquet.DeltaBinaryPacked),
			parquet.DefaultEncodingFor(parquet.ByteArray, &parquet.DeltaByteArray), parquet.DefaultEncodingFor(parquet.Double, &parquet.ByteStreamSplit))))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		_, err := read(t, file, 1<<20, sampleRequest())
		if err == nil && !bytes.HasSuffix(file, []byte("PAR1")) {
			t.Fatal("a file with no footer was read as whole")
		}
		if errors.Is(err, io.EOF) || err != nil && strings.HasPrefix(err.Error(), "panic") {
			t.Fatal(err)
		}
	})
}

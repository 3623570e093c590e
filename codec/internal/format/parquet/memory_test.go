package parquet

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/snappy"
	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress"

	"github.com/showdown/showdown/codec/internal/recordtest"
	"github.com/showdown/showdown/codec/record"
)

// usualSnappy compresses each 64 KiB apart, as Google's library does.
type usualSnappy struct{ compress.Codec }

func (usualSnappy) Encode(_, src []byte) ([]byte, error) {
	block := binary.AppendUvarint(nil, uint64(len(src)))
	for part := range slices.Chunk(src, 64<<10) {
		encoded := snappy.Encode(nil, part)
		_, n := binary.Uvarint(encoded)
		block = append(block, encoded[n:]...)
	}
	return block, nil
}

// onePageFile is laid out as DuckDB's are. Each long name comes so many times.
func onePageFile(t *testing.T, codec compress.Codec, rows, times int, edit func(names *testPage)) (file []byte, want []string) {
	random := rand.New(rand.NewPCG(1, 2))
	var names []string
	for range rows / times {
		names = append(names, fmt.Sprintf("player-%036d-%016x", len(names), random.Uint64()))
	}
	names = slices.Repeat(names, times)
	for _, name := range names {
		want = append(want, name+"|AAAAK")
	}
	namePage := compressed(t, codec, textPage("", strings.Repeat("1", rows), names...))
	namePage.header.Checksum = some(int32(crc32.ChecksumIEEE(namePage.body)))
	edit(&namePage)
	handPage := compressed(t, codec, textPage("", "", slices.Repeat([]string{"A A A A K"}, rows)...))
	return buildFile(t, int64(rows), 2, schemaOf("optional text name, required text hand"),
		testColumn{codec.CompressionCodec(), []testPage{namePage}}, testColumn{codec.CompressionCodec(), []testPage{handPage}}), want
}

func unchanged(*testPage) {}

func TestPagesLargerThanTheMemoryAreStreamed(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow under the race detector, and has nothing for the detector to find")
	}
	for codec, memory := range map[compress.Codec]int{
		&parquet.Uncompressed: 1 << 20, usualSnappy{&parquet.Snappy}: 1 << 20, &parquet.Gzip: 1 << 20, usualZstd{&parquet.Zstd}: 6 << 20,
	} {
		file, want := onePageFile(t, codec, 122_880, 1, unchanged)
		if got, err := read(t, file, memory, suitless()); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %d records, %v", codec, len(got), err)
		}
	}
}

// usualZstd has the window of the reference library's default level.
type usualZstd struct{ compress.Codec }

func (usualZstd) Encode(dst, src []byte) ([]byte, error) {
	encoder, err := zstd.NewWriter(nil, zstd.WithWindowSize(2<<20), zstd.WithSingleSegment(false))
	if err != nil {
		return nil, err
	}
	return encoder.EncodeAll(src, dst), nil
}

func TestStreamingAllocatesLittle(t *testing.T) {
	file, _ := onePageFile(t, usualSnappy{&parquet.Snappy}, 122_880, 1, unchanged)
	request := suitless()
	chunk := firstChunks(t, file, 2<<20, request, 1)[0]
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err := new(record.Batcher).Run(request, &chunk, func(*record.Batch) error { return nil })
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; err != nil || allocated > 2<<20 {
		t.Errorf("allocated %d bytes: %v", allocated, err)
	}
}

func TestAStreamedPageIsCheckedFirst(t *testing.T) {
	file, _ := onePageFile(t, &parquet.Uncompressed, 20_000, 1, func(names *testPage) { names.body[len(names.body)-1]++ })
	if got, err := read(t, file, 1<<20, suitless()); len(got) > 0 || !errors.Is(err, errChecksum) {
		t.Errorf("got %d records, %v", len(got), err)
	}
}

func TestAStreamedPageOfAnotherSizeIsRefused(t *testing.T) {
	file, _ := onePageFile(t, &parquet.Gzip, 20_000, 1, func(names *testPage) { names.header.Size++ })
	expectError(t, file, suitless(), "ends early")
}

// advised returns the reader's share of the --memory that an error asks for.
func advised(t *testing.T, err error) int {
	t.Helper()
	found := regexp.MustCompile(`raise --memory to (\d+)MiB`).FindStringSubmatch(fmt.Sprint(err))
	if found == nil {
		t.Fatalf("got %v", err)
	}
	mebibytes, _ := strconv.Atoi(found[1])
	return mebibytes << 20 / 8
}

func TestTheAdvisedMemoryIsEnough(t *testing.T) {
	// Brotli is not streamed, and the others refer back further than the window.
	for _, codec := range []compress.Codec{&parquet.Brotli, &parquet.Snappy, &parquet.Zstd} {
		file, want := onePageFile(t, codec, 80_000, 2, unchanged)
		_, err := read(t, file, 5<<20, suitless())
		if got, err := read(t, file, advised(t, err), suitless()); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %d records, %v", codec, len(got), err)
		}
	}
}

func TestTheAdviceCoversLaterRowGroups(t *testing.T) {
	var file bytes.Buffer
	rows := []sample{{Player: new(strings.Repeat("a", 1<<20))}, {Player: new(strings.Repeat("a", 3<<20))}}
	err := parquet.Write(&file, rows, parquet.MaxRowsPerRowGroup(1), parquet.SkipPageBounds("Player"))
	if err != nil {
		t.Fatal(err)
	}
	_, err = read(t, file.Bytes(), 1<<20, suitless())
	if got, err := read(t, file.Bytes(), advised(t, err), suitless()); err != nil || len(got) != 2 {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestALargeFooterIsRefused(t *testing.T) {
	_, err := read(t, sampleFile(t), 100, suitless())
	if memory := advised(t, err); memory != 1<<20 || !strings.Contains(err.Error(), "footer") {
		t.Errorf("got %v", err)
	}
}

// firstChunks takes chunks without decoding any.
func firstChunks(t *testing.T, file []byte, memory int, request *record.Request, n int) []record.Chunk {
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
	defer cancel()
	splitter, err := open(ctx, bytes.NewReader(file), request, memory)
	chunks := make([]record.Chunk, n)
	for i := 0; i < n && err == nil; i++ {
		err = splitter.Next(&chunks[i])
	}
	if err != nil {
		t.Fatal(err)
	}
	return chunks
}

func TestSmallRowGroupsShareTheMemory(t *testing.T) {
	request := suitless()
	second := firstChunks(t, sampleFile(t), 1<<20, request, 2)[1]
	if got := recordtest.Decode(request, &second, 0); !slices.Equal(got, []string{"3: a suitless hand has 5 cards, not 0"}) {
		t.Errorf("got %q", got)
	}
}

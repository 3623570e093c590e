package parquet

import (
	"bytes"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress"
	"github.com/parquet-go/parquet-go/encoding"
)

var libraryCodecs = []compress.Codec{&parquet.Uncompressed, &parquet.Snappy, &parquet.Gzip, &parquet.Zstd, &parquet.Brotli, &parquet.Lz4Raw}

var encodingsByType = []struct {
	parquet.Type
	encodings []encoding.Encoding // besides plain and dictionary
}{
	{parquet.BooleanType, []encoding.Encoding{&parquet.RLE}},
	{parquet.Int32Type, []encoding.Encoding{&parquet.DeltaBinaryPacked, &parquet.ByteStreamSplit}},
	{parquet.Int64Type, []encoding.Encoding{&parquet.DeltaBinaryPacked, &parquet.ByteStreamSplit}},
	{parquet.Int96Type, nil},
	{parquet.FloatType, []encoding.Encoding{&parquet.ByteStreamSplit, &parquet.ALP}},
	{parquet.DoubleType, []encoding.Encoding{&parquet.ByteStreamSplit, &parquet.ALP}},
	{parquet.ByteArrayType, []encoding.Encoding{&parquet.DeltaLengthByteArray, &parquet.DeltaByteArray}},
	{parquet.FixedLenByteArrayType(5), []encoding.Encoding{&parquet.DeltaByteArray, &parquet.ByteStreamSplit}},
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

// randomValue is often small, so that values repeat and share prefixes.
func randomValue(random *rand.Rand, of parquet.Type, spread int) parquet.Value {
	size := (of.Length() + 7) / 8
	switch of.Kind() {
	case parquet.Boolean:
		return parquet.BooleanValue(random.IntN(spread+1) == 0)
	case parquet.Float:
		return parquet.FloatValue(float32(random.IntN(spread)) / 4)
	case parquet.Double:
		return parquet.DoubleValue(pick(random, float64(random.IntN(spread))/100, math.Pi))
	case parquet.ByteArray:
		size = random.IntN(pick(random, 3, 40))
	case parquet.FixedLenByteArray:
		size = of.Length()
	}
	data := make([]byte, size)
	for i := range data {
		data[i] = byte(random.IntN(spread))
	}
	return of.Kind().Value(data)
}

// randomFile has one column, of any type, encoding and nesting.
func randomFile(t *testing.T, random *rand.Rand) []byte {
	of := pick(random, encodingsByType...)
	node := parquet.Encoded(parquet.Leaf(of.Type), pick(random, append(of.encodings, &parquet.Plain, &parquet.RLEDictionary)...))
	for range random.IntN(4) {
		node = parquet.Group{"x": pick(random, parquet.Optional, parquet.Repeated)(node)}
	}
	schema := parquet.NewSchema("test", parquet.Group{"x": node})
	leaf, _ := schema.Lookup(schema.Columns()[0]...)

	var file bytes.Buffer
	w := parquet.NewGenericWriter[any](&file, schema, parquet.Compression(pick(random, libraryCodecs...)),
		parquet.DataPageVersion(pick(random, 1, 2)), parquet.PageBufferSize(pick(random, 100, 5000, 1<<20)), parquet.MaxRowsPerRowGroup(900))
	spread, nulls := pick(random, 1, 2, 256), pick(random, 0, 0.1, 0.9, 1)
	for range random.IntN(1200) {
		var row parquet.Row
		for repetition := 0; len(row) == 0 || repetition > 0; repetition = random.IntN(leaf.MaxRepetitionLevel + 1) {
			if len(row) == 0 && leaf.MaxDefinitionLevel > 0 && random.Float64() < nulls {
				row = append(row, parquet.NullValue().Level(0, random.IntN(leaf.MaxDefinitionLevel), 0))
				break
			}
			row = append(row, randomValue(random, of.Type, spread).Level(repetition, leaf.MaxDefinitionLevel, 0))
		}
		if _, err := w.WriteRows([]parquet.Row{row}); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

type entry struct {
	repetition, definition int
	value                  string
}

func libraryEntries(t *testing.T, file []byte) (entries []entry) {
	r := parquet.NewReader(bytes.NewReader(file))
	for rows := make([]parquet.Row, 64); ; {
		n, err := r.ReadRows(rows)
		for _, v := range slices.Concat(rows[:n]...) {
			entries = append(entries, entry{v.RepetitionLevel(), v.DefinitionLevel(), string(v.Bytes())})
		}
		if errors.Is(err, io.EOF) {
			return entries
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func ownEntries(file []byte) (entries []entry, err error) {
	source := bytes.NewReader(file)
	f, err := readFooter(source, source.Size(), 1<<20)
	if err != nil {
		return nil, err
	}
	leaves, err := listLeaves(f.Schema)
	if err != nil || len(leaves) == 0 {
		return nil, err
	}
	for _, group := range f.RowGroups {
		c, err := openColumn(source, &group, leaves[0], smallBatch, &quota{left: 1 << 20})
		for err == nil {
			var b batch
			b, err = c.next()
			entries = appendEntries(entries, &b, leaves[0].maxDefinition)
		}
		if !errors.Is(err, io.EOF) {
			return nil, err
		}
	}
	return entries, nil
}

func appendEntries(entries []entry, b *batch, present uint32) []entry {
	values := 0
	for i, definition := range b.definitions {
		e := entry{repetition: int(b.repetitions[i]), definition: int(definition)}
		if definition == present {
			e.value = string(b.value(values))
			values++
		}
		entries = append(entries, e)
	}
	return entries
}

func TestColumnsEqualTheLibrarys(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow under the race detector, and has nothing for the detector to find")
	}
	for seed := range uint64(500) {
		file := randomFile(t, rand.New(rand.NewPCG(seed, 0)))
		got, err := ownEntries(file)
		if want := libraryEntries(t, file); err != nil || !slices.Equal(got, want) {
			t.Fatalf("seed %d: %d entries differ from the library's %d: %v", seed, len(got), len(want), err)
		}
	}
}

// FuzzColumn reaches the types and encodings that FuzzRead's columns lack.
func FuzzColumn(f *testing.F) {
	f.Add(uint64(1), uint16(30), byte(1))
	f.Fuzz(func(t *testing.T, seed uint64, at uint16, change byte) {
		whole := randomFile(t, rand.New(rand.NewPCG(seed, 0)))
		file, want := withoutChecksums(t, whole), libraryEntries(t, whole)
		file[int(at)%len(file)] ^= change
		got, err := ownEntries(file)
		if change == 0 && (err != nil || !slices.Equal(got, want)) {
			t.Fatalf("%d entries differ from the library's %d: %v", len(got), len(want), err)
		}
	})
}

package parquet

import (
	"bytes"
	"io"
	"os"
	"testing"
)

func TestLongFooterWaitsInAFile(t *testing.T) {
	file, err := os.CreateTemp(t.TempDir(), "")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	groups := footerGroups{scratch: func() (io.ReadWriteSeeker, error) { return file, nil }}
	var want, got bytes.Buffer
	for i := range 100 {
		group := bytes.Repeat([]byte{byte(i)}, 30_000)
		want.Write(group)
		if err := groups.add(group); err != nil || len(groups.last) > 256<<10 {
			t.Fatalf("%d bytes are held: %v", len(groups.last), err)
		}
	}
	if err := groups.writeTo(&got); err != nil || !bytes.Equal(got.Bytes(), want.Bytes()) {
		t.Errorf("got %d bytes for %d: %v", got.Len(), want.Len(), err)
	}
}

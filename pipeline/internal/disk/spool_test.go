package disk

import (
	"io"
	"testing"
	"testing/iotest"
)

func TestSpoolTakesAFileOnlyBeyondItsMemory(t *testing.T) {
	files := 0
	spool := Spool{MaxHeld: 4, Scratch: func() (File, error) { files++; return Scratch(System{}, t.TempDir()) }}
	defer spool.Close()
	for _, c := range []struct {
		text  string
		files int
	}{{"four", 0}, {"more than four", 1}, {"fewer", 1}} {
		spool.Reset()
		for _, piece := range []string{c.text[:3], c.text[3:]} {
			if n, err := io.WriteString(&spool, piece); n != len(piece) || err != nil {
				t.Fatalf("wrote %d bytes of %q: %v", n, piece, err)
			}
		}
		if err := iotest.TestReader(io.NewSectionReader(&spool, 0, spool.Size()), []byte(c.text)); err != nil || files != c.files {
			t.Errorf("%q: %d files, %v", c.text, files, err)
		}
		if cap(spool.held) > spool.MaxHeld {
			t.Errorf("%q: it takes %d bytes of memory", c.text, cap(spool.held))
		}
	}
}

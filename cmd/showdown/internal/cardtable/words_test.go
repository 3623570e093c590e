package cardtable

import (
	"bufio"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestAFailedReadIsNotTakenForTheEnd(t *testing.T) {
	deal := "N"
	for _, suit := range "CDSH" {
		for _, rank := range "23456789TJQKA" {
			deal += " " + string(suit) + string(rank)
		}
	}
	broken := errors.New("the disk has failed")
	for text, command := range map[string]func(*bufio.Writer, io.Reader) error{deal + " #": Styles["pbn"].Deal, "d 10 2 d 1 s 3": Beat} {
		if err := command(bufio.NewWriter(io.Discard), strings.NewReader(text)); err != nil {
			t.Fatal(err)
		}
		words := strings.Fields(text)
		for count := range len(words) + 1 {
			in := io.MultiReader(strings.NewReader(strings.Join(words[:count], " ")+"\n"), iotest.ErrReader(broken))
			if err := command(bufio.NewWriter(io.Discard), in); !errors.Is(err, broken) {
				t.Errorf("after %q: got %v", words[:count], err)
			}
		}
	}
}

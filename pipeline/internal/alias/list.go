package alias

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/showdown/showdown/codec/option"
)

// A List is the lines of a file of aliases. The zero value is ready.
type List struct {
	cells Table   // an alias, its name, the next alias, and so on
	lines []int32 // of each pair
}

// Add copies one line.
func (l *List) Add(line int64, alias, name []byte) error {
	switch {
	case len(alias) == 0 || len(name) == 0:
		return errors.New("the alias or the name is empty")
	case !utf8.Valid(alias) || !utf8.Valid(name):
		return option.Errorf("Encoding", "the names are not valid UTF-8: name the file's encoding with --encoding, such as windows-1252 or gbk")
	case bytes.ContainsFunc(name, func(char rune) bool { return char < ' ' }):
		return errors.New("the name holds a control character")
	}
	l.cells.add(alias)
	l.cells.add(name)
	l.lines = append(l.lines, int32(line))
	return nil
}

func (t *Table) add(name []byte) {
	t.Text = append(t.Text, name...)
	t.Ends = append(t.Ends, int32(len(t.Text)))
}

// Table follows each alias to the name that is no alias itself. An error about one line comes with its number.
func (l *List) Table() (t Table, line int64, err error) {
	t, numbers := l.numberNames()
	t.Joined = make([]int32, len(t.Ends))
	for number := range t.Joined {
		t.Joined[number] = int32(number)
	}
	for pair, line := range l.lines {
		alias, name := numbers[2*pair], numbers[2*pair+1]
		if before := t.Joined[alias]; before != alias && before != name {
			return Table{}, int64(line), fmt.Errorf("%.40q is an alias of both %.40q and %.40q", t.Name(int(alias)), t.Name(int(before)), t.Name(int(name)))
		}
		t.Joined[alias] = name
	}
	return t, 0, t.followChains()
}

// numberNames sorts the names, and returns the number of each cell's name.
func (l *List) numberNames() (t Table, numbers []int32) {
	sorted := make([]int32, len(l.cells.Ends))
	for cell := range sorted {
		sorted[cell] = int32(cell)
	}
	slices.SortFunc(sorted, func(a, b int32) int { return compare(l.cells.Name(int(a)), l.cells.Name(int(b))) })
	numbers = make([]int32, len(sorted))
	for i, cell := range sorted {
		if name := l.cells.Name(int(cell)); i == 0 || !bytes.Equal(name, t.Name(len(t.Ends)-1)) {
			t.add(name)
		}
		numbers[cell] = int32(len(t.Ends) - 1)
	}
	return t, numbers
}

// followChains points every link of a chain at its end, so that no chain is walked twice.
func (t *Table) followChains() error {
	for first := range t.Joined {
		end := int32(first)
		for steps := 0; t.Joined[end] != end; steps++ {
			if end = t.Joined[end]; steps == len(t.Joined) {
				return fmt.Errorf("the aliases go round in a circle, through %.40q", t.Name(int(end)))
			}
		}
		for link := int32(first); link != end; {
			link, t.Joined[link] = t.Joined[link], end
		}
	}
	return nil
}

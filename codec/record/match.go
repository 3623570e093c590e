package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/showdown/showdown/codec/option"
)

// A Match says where an input has the columns of a request.
type Match struct {
	// Columns has, for each column of a batch, the index of its label, or Missing or Absent.
	Columns []int
	// Labels are the labels of the last columns, which AllInputs asked for.
	Labels []string
	// Bare means that no labels tell the name, the hand and the board, so they are not among the Labels.
	Bare bool
	// LabelsOf lists a record's labels for a message. It is nil unless each record may leave a column
	// out, so that only all of them together can show that its name is mistyped.
	LabelsOf func(Origin) []string
}

// What a Match has for a column that the labels lack.
const (
	Missing = -1 // its cells are null
	Absent  = -2 // the batch leaves it out, since the reader has a stand-in
)

// ErrNoColumn is wrapped by the error for labels without a name or a hand.
var ErrNoColumn = errors.New("no column")

// The labels that are looked for if no flag names another.
var (
	nameLabels  = []string{"name", "player"}
	handLabels  = []string{"hand", "cards", "hole"}
	boardLabels = []string{"board"}
)

// A search looks for columns among labels. It keeps its first error of each kind.
type search struct {
	labels, folded []string
	// A missing column may mean that the labels are no header. Unusable labels are a fault of the header.
	missing, unusable error
}

// find looks for any of some names. The input has the flag and the option for the errors.
func (s *search) find(what string, wanted Input, names ...string) int {
	for _, label := range s.labels[len(s.folded):] { // only now, since many small files need no search
		s.folded = append(s.folded, Fold(label))
	}
	fits := func(label string) bool { return slices.Contains(names, label) }
	at := slices.IndexFunc(s.folded, fits)
	if at >= 0 && slices.ContainsFunc(s.folded[at+1:], fits) && s.unusable == nil && !wanted.Incidental {
		s.unusable = option.Errorf(wanted.Option, "more than one of %s could be the %s: %s picks one by a name of its own",
			QuoteAll(s.labels), what, wanted.Flag)
	}
	return at
}

// findField looks for the name, the hand or the board, under the label that the user gave or else the usual labels.
func (s *search) findField(what string, wanted Input, names []string) int {
	if wanted.Name != "" {
		names, wanted.Required = []string{wanted.Name}, true
	}
	at := s.find(what, wanted, names...)
	if at < 0 && wanted.Required && s.missing == nil {
		s.missing = option.Errorf(wanted.Option, "%w for the %s (%s) among %s: name it with %s",
			ErrNoColumn, what, strings.Join(names, " or "), QuoteAll(s.labels), wanted.Flag)
	}
	return at
}

// Match finds a record's columns among the labels of a header or the keys of an object. Inputs may be Missing.
func (r *Request) Match(labels []string) (Match, error) {
	s := &search{labels: labels}
	named := Input{Name: r.InElement(Fold(r.NameColumn)), Flag: "--name-column", Option: "NameColumn", Required: true}
	if r.History.Table == Spots {
		named.Flag, named.Option = "--spot-column", "SpotColumn"
	}
	name := Missing
	if !r.Nameless {
		name = s.findField(r.NameNoun(), named, nameLabels)
	}
	hand, board := Missing, Missing
	if r.History.Table != Facts {
		hand = s.findField("hand", Input{Name: r.InElement(Fold(r.HandColumn)), Flag: "--hand-column", Option: "HandColumn", Required: true}, handLabels)
		board = s.findField("board", Input{Name: r.InElement(Fold(r.BoardColumn)), Flag: "--board-column", Option: "BoardColumn"}, boardLabels)
	}
	m := r.findInputs(s, len(labels))
	r.findAll(s, &m)
	m.Columns[Name], m.Columns[Hand], m.Columns[Board] = name, hand, board
	return m, cmp.Or(s.missing, s.unusable)
}

// MayHaveRecords reports whether the start of a table has a word that could be the label of the hand, or for Facts of a column that they need.
func (r *Request) MayHaveRecords(head []byte) bool {
	text, labels := Fold(string(head)), handLabels
	if r.History.Table == Facts {
		labels = []string{"tournament", "finish"}
	} else if r.HandColumn != "" {
		return strings.Contains(text, r.InElement(Fold(r.HandColumn)))
	}
	words := strings.FieldsFunc(text, func(char rune) bool { return char != '_' && !unicode.IsLetter(char) })
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(labels, word) })
}

// MatchHeader is Match for a header, which must also have all of the Inputs.
func (r *Request) MatchHeader(labels []string) (Match, error) {
	m, err := r.Match(labels)
	return m, cmp.Or(err, r.checkInputs(&m, labels))
}

// MatchInputs is MatchHeader for a format that knows by itself where the name and the cards are.
func (r *Request) MatchInputs(labels []string) (Match, error) {
	s := &search{labels: labels}
	m := r.findInputs(s, len(labels))
	r.findAll(s, &m)
	m.Bare = true
	return m, r.checkInputs(&m, labels)
}

// MatchNamed is MatchInputs for a format that adds the columns of AllInputs by itself. Only the
// first few labels count as the input's own, and the others give way to a column of the path.
func (r *Request) MatchNamed(labels []string, own int) (Match, error) {
	m := r.findInputs(&search{labels: labels}, own)
	return m, r.checkInputs(&m, labels)
}

// MatchBare is for records that have only a name, a hand and a board, in that order.
func (r *Request) MatchBare() (Match, error) { return r.MatchInputs(nil) }

func (r *Request) findInputs(s *search, own int) Match {
	if r.OnLabels != nil {
		r.OnLabels(s.labels)
	}
	m := Match{Columns: append(make([]int, 0, FirstInput+len(r.Inputs)), Name, Hand, Board)}
	for _, input := range r.Inputs {
		at := Missing
		switch {
		case input.Extra:
		case input.OtherName != "":
			at = s.find(input.Name, Input{Flag: "--time-column", Option: "TimeColumn", Incidental: input.Incidental}, input.Name, input.OtherName)
		default:
			at = s.find("column "+input.Name, input, input.Name)
		}
		if at < 0 && (input.HasStandIn || input.Extra) || at >= own && input.InPath {
			at = Absent
		}
		m.Columns = append(m.Columns, at)
	}
	return m
}

func (r *Request) findAll(s *search, m *Match) {
	if !r.AllInputs {
		return
	}
	seen := make(map[string]bool)
	for i, label := range s.labels {
		label = cmp.Or(strings.TrimSpace(label), fmt.Sprint("column", i+1))
		if seen[Fold(label)] && s.unusable == nil {
			s.unusable = fmt.Errorf("input.* cannot tell apart two columns named %.40q", label)
		}
		s.unusable = cmp.Or(s.unusable, CheckLabel(label))
		seen[Fold(label)] = true
		m.Columns, m.Labels = append(m.Columns, i), append(m.Labels, label)
	}
}

func (r *Request) checkInputs(m *Match, labels []string) error {
	if input := slices.Index(m.Columns[FirstInput:], Missing); input >= 0 {
		return r.Missing(input, labels)
	}
	return nil
}

// CheckRequired is for records that may each leave columns out. It returns the
// error for a column that none may leave out.
func (r *Request) CheckRequired(m *Match, labels []string) error {
	for i, input := range r.Inputs {
		if input.Required && m.Columns[FirstInput+i] == Missing {
			return r.Missing(i, labels)
		}
	}
	return nil
}

// fillsSameColumns reports whether the records of two matches can share a batch.
func (m *Match) fillsSameColumns(other *Match) bool {
	return m.Bare == other.Bare && slices.Equal(m.Labels, other.Labels) &&
		slices.EqualFunc(m.Columns, other.Columns, func(a, b int) bool { return (a == Absent) == (b == Absent) })
}

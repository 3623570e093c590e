package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec/internal/alias"
	"github.com/showdown/showdown/codec/internal/value"
)

// Reading is the flags that tell a format where the records are.
type Reading struct {
	Wanted Wanted
	Quotes Quotes
	Unnest string // the list with one element for each record, in lower case
	Sheet  string
	// Aliases has the name under which standings count each of some others.
	Aliases alias.Table
	// BestPerPlayer means that the records of a deal must tell who their players are.
	BestPerPlayer bool
	// Version1 means that the job resumes a checkpoint of that version, and must make the keys that it made.
	Version1 bool
}

// Wanted is the input's columns that the user has named, if any.
type Wanted struct{ Name, Hand, Board string }

// Quotes is how a quoted cell of CSV or TSV holds a quote.
type Quotes string

// The styles that a user can choose. With none, each cell's own text decides.
const (
	DoubledQuotes   Quotes = "doubled"
	BackslashQuotes Quotes = "backslash"
	NoQuotes        Quotes = "none" // no cell is quoted
)

// A Match says where an input has each field: an index of its labels, or a negative number.
// A format gives it to [Builder.Use], and then a cell for each of Inputs with every record.
type Match struct {
	Name, Hand, Board int
	// Inputs is for Layout.Inputs and then, with AllInputs, for every label in turn.
	Inputs []int
	// Types, if a format sets it, has the type in which each label's cells come. They
	// must be spelled as that type is, or be empty. For input.*, a nil cell is null.
	Types []value.Type

	ofDeals  bool
	supplied []supplied
	all      []anyColumn // for input.*
}

// What Match.Inputs has for a column that the labels lack.
const (
	Missing  = -1
	Supplied = -2 // by the builder
)

// A supplied column comes from the path, or is ours, or else is the time of a message.
type supplied struct {
	input int
	value []byte
	ours  *Kind
}

// An anyColumn is one of input.*: one of the labels, or else a partition.
type anyColumn struct {
	label, key string
	value      []byte
}

// ErrNoColumn is wrapped by the error for labels without a name or a hand.
var ErrNoColumn = errors.New("no column")

// A search looks for columns among labels. It keeps its first error of each kind.
type search struct {
	labels, folded     []string
	first              int // the labels that input.* has, and that hide a partition
	missing, ambiguous error
}

func newSearch(labels []string) *search {
	s := &search{labels: labels, folded: make([]string, len(labels)), first: len(labels)}
	for i, label := range labels {
		s.folded[i] = fold(label)
	}
	return s
}

func (s *search) find(what, flag, wanted string, required bool, usual ...string) int {
	if wanted != "" {
		usual, required = []string{wanted}, true
	}
	fits := func(label string) bool { return slices.Contains(usual, label) }
	at := slices.IndexFunc(s.folded, fits)
	if at < 0 && required && s.missing == nil {
		s.missing = fmt.Errorf("%w for the %s (%s) among %s: name it with %s",
			ErrNoColumn, what, strings.Join(usual, " or "), QuoteAll(s.labels), flag)
	}
	if at >= 0 && slices.ContainsFunc(s.folded[at+1:], fits) && s.ambiguous == nil {
		s.ambiguous = fmt.Errorf("more than one of %s could be the %s: %s picks one by a name of its own",
			QuoteAll(s.labels), what, flag)
	}
	return at
}

// The labels that are looked for if no flag names one.
var (
	nameLabels  = []string{"name", "player"}
	handLabels  = []string{"hand", "cards", "hole"}
	boardLabels = []string{"board"}
)

// Sought returns every label that Match may look for, in lower case.
func (l *Layout) Sought() []string {
	sought := slices.Concat(nameLabels, handLabels, boardLabels, []string{fold(l.Wanted.Name), fold(l.Wanted.Hand), fold(l.Wanted.Board)})
	for _, input := range l.Inputs {
		if sought = append(sought, input.Name); input.isTime {
			sought = append(sought, otherTimeLabel)
		}
	}
	return sought
}

const otherTimeLabel = "timestamp"

// Match finds a record's fields among the labels of a header or the keys of an
// object. Case and surrounding spaces do not matter. Inputs may be Missing.
func (l *Layout) Match(labels []string) (Match, error) {
	s := newSearch(labels)
	name := s.find("name", "--name-column", l.inElement(fold(l.Wanted.Name)), true, nameLabels...)
	hand := s.find("hand", "--hand-column", l.inElement(fold(l.Wanted.Hand)), true, handLabels...)
	board := s.find("board", "--board-column", l.inElement(fold(l.Wanted.Board)), false, boardLabels...)
	m := l.findInputs(s)
	m.Name, m.Hand, m.Board = name, hand, board
	return m, cmp.Or(s.missing, s.ambiguous)
}

// MatchAll is Match for a header, which must also have every input column.
func (l *Layout) MatchAll(labels []string) (Match, error) {
	m, err := l.Match(labels)
	return m, cmp.Or(err, l.checkInputs(&m, labels))
}

// MatchInputs is MatchAll for a format that knows by itself where the name and the cards are.
func (l *Layout) MatchInputs(labels []string) (Match, error) {
	m := l.matchInputs(labels)
	return m, l.checkInputs(&m, labels)
}

// MatchDeals is MatchInputs for a hand history. So that no command changes its output, the
// labels after the first few give way to a partition, and are no part of input.*.
func (l *Layout) MatchDeals(labels []string, first int) (Match, error) {
	s := newSearch(labels)
	if l.Report == nil {
		s.first = first
	}
	m := l.findInputs(s)
	m.ofDeals = true
	return m, l.checkInputs(&m, labels)
}

// CheckBare returns an error if records with no columns of their own lack one that is needed.
func (l *Layout) CheckBare() error { return l.checkInputs(&l.origin.noColumns, nil) }

func (l *Layout) matchInputs(labels []string) Match { return l.findInputs(newSearch(labels)) }

func (l *Layout) findInputs(s *search) (m Match) {
	if l.OnLabels != nil {
		l.OnLabels(s.labels)
	}
	for i, input := range l.Inputs {
		what, flag, names := "column "+input.Name, input.flags(), []string{input.Name}
		if input.isTime {
			what, flag, names = "time", "--time-column", append(names, otherTimeLabel)
		}
		at := s.find(what, flag, "", false, names...)
		other := supplied{i, valueOf(l.origin.partitions, input.Name), input.ours}
		if at >= s.first && other.value != nil {
			at = Missing
		}
		computed := input.Overrides() || l.origin.isTopic && (input.ours != nil || input.isTime)
		if at < 0 && (other.value != nil || computed) {
			at, m.supplied = Supplied, append(m.supplied, other)
		}
		m.Inputs = append(m.Inputs, at)
	}
	if l.AllInputs {
		l.findAll(s, &m)
	}
	return m
}

func (l *Layout) findAll(s *search, m *Match) {
	seen := make(map[string]bool)
	for i, label := range s.labels[:s.first] {
		label = cmp.Or(strings.TrimSpace(label), fmt.Sprint("column", i+1))
		if seen[fold(label)] && s.ambiguous == nil {
			s.ambiguous = fmt.Errorf("input.* cannot tell apart two columns named %.40q", label)
		}
		seen[fold(label)] = true
		m.Inputs, m.all = append(m.Inputs, i), append(m.all, anyColumn{label: label, key: anyInput + fold(label)})
	}
	for _, p := range l.origin.partitions {
		if !seen[fold(p.label)] {
			m.all = append(m.all, anyColumn{p.label, anyInput + fold(p.label), p.value})
		}
	}
}

func (l *Layout) checkInputs(m *Match, labels []string) error {
	if i := slices.Index(m.Inputs, Missing); i >= 0 {
		return l.MissingColumn(i, labels)
	}
	return nil
}

// flags keeps the words of the first release for the flags that it had.
func (c *InputColumn) flags() string {
	if c.flag == "--columns" || c.flag == "--group-by" {
		return "--columns or --group-by"
	}
	return c.flag
}

// MissingColumn words the error for labels that lack one of Inputs.
func (l *Layout) MissingColumn(input int, labels []string) error {
	labels = slices.Clone(labels)
	for _, p := range l.origin.partitions {
		labels = append(labels, p.label)
	}
	has := "the input has no columns of its own"
	if len(labels) > 0 {
		has = "the input has " + QuoteAll(labels)
	}
	missing := &l.Inputs[input]
	if missing.isTime {
		return fmt.Errorf("no column time or timestamp for %s: %s; name one with --time-column", missing.flag, has)
	}
	var ours []string
	for _, kind := range slices.Concat(l.ours()) {
		ours = append(ours, kind.Name)
	}
	if missing.ours != nil && missing.ours.OfMessage {
		return fmt.Errorf("no column %q for %s: only the messages of a topic have it, and %s", missing.Name, missing.flags(), has)
	}
	return fmt.Errorf("no column %q for %s: %s, and ours are %s", missing.Name, missing.flags(), has, strings.Join(ours, ", "))
}

// Overrides reports whether the input's column, if it has it, hides one of ours.
func (c *InputColumn) Overrides() bool { return c.ours != nil && !c.ours.OfMessage }

// Without makes a column Missing where the labels lack it, even if one of ours has its name.
func (m *Match) Without(input int) {
	m.Inputs[input] = Missing
	m.supplied = slices.DeleteFunc(m.supplied, func(s supplied) bool { return s.input == input })
}

// QuoteAll lists names from an input safely, and at a length fit for a message.
func QuoteAll(names []string) string {
	const most = 30
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, fmt.Sprintf("%.40q", name))
	}
	if len(names) > most {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, ", ")
}

func fold(label string) string { return strings.ToLower(strings.TrimSpace(label)) }

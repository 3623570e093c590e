package ingest

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/rs/zerolog"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/kafka"
	"github.com/showdown/showdown/pipeline/internal/query"
)

// State is how far the inputs have been read, and what was found. Checkpoints store it.
type State struct {
	Bookmark Bookmark         `json:"bookmark"`
	Topics   []kafka.Snapshot `json:"topics"` // what is left of each
	Tally    Tally            `json:"tally"`
}

// A Bookmark is how far the objects have been read.
type Bookmark struct {
	Input    int             `json:"input"` // those before it are done
	Position record.Position `json:"position"`
}

func (s *State) clone() State {
	clone := State{Bookmark: s.Bookmark, Tally: s.Tally}
	clone.Tally.Categories = maps.Clone(s.Tally.Categories)
	for _, topic := range s.Topics {
		clone.Topics = append(clone.Topics, topic.Clone())
	}
	return clone
}

// A Tally counts the records that were read.
type Tally struct {
	Categories map[string]int64 `json:"categories"`
	Rejected   int64            `json:"rejected"`
	Ignored    int64            `json:"ignored"`
	Findings   query.Findings   `json:"findings,omitzero"`
	// HasDeals is set if some records are from a hand history.
	HasDeals bool `json:"has_deals,omitempty"`

	// Filtered and Duplicates are among the ignored.
	Filtered   int64 `json:"filtered,omitempty"`
	Duplicates int64 `json:"-"` // no checkpoint comes after they are known

	// OtherGames is the ignored deals, and OtherRules those that would read them.
	OtherGames int64    `json:"other_games,omitempty"`
	OtherRules []string `json:"other_rules,omitempty"`

	// Undecided is the ignored deals whose winner is not known.
	Undecided int64 `json:"undecided,omitempty"`
	// CashDeals is the ignored deals that are of no tournament.
	CashDeals int64 `json:"cash_deals,omitempty"`
	// UnknownLines is the lines that deals have done without.
	UnknownLines int64 `json:"unknown_lines,omitempty"`
	// PassedOver is the inputs that are empty, are the summaries of tournaments, or are OtherFiles in a folder of histories.
	PassedOver   int64 `json:"passed_over,omitempty"`
	OtherFiles   int64 `json:"other_files,omitempty"`
	HasSummaries bool  `json:"has_summaries,omitempty"`

	Blocks     CountCheck `json:"blocks"` // of the input that is being read
	Lacking    []Lack     `json:"lacking,omitempty"`
	sawColumns bool       // Lacking covers some records

	// WithBlocks is the first input that held several blocks.
	WithBlocks string `json:"with_blocks,omitempty"`
}

// NewTally returns a tally that lists every category.
func NewTally(classes *query.Classes) Tally {
	t := Tally{Categories: make(map[string]int64)}
	for _, category := range classes.Categories() {
		t.Categories[category] = 0
	}
	return t
}

// Ranked returns the number of good records that no filter has left out.
func (t *Tally) Ranked() (total int64) {
	for _, count := range t.Categories {
		total += count
	}
	return total
}

// Read returns the number of all records.
func (t *Tally) Read() int64 { return t.Ranked() + t.Rejected + t.Ignored }

// HasGood reports whether any record was not bad.
func (t *Tally) HasGood() bool { return t.Read() > t.Rejected }

// Add adds the counts of other inputs.
func (t *Tally) Add(more *Tally) {
	t.addLacking(more.hasColumns(), more.Lacking)
	for category, count := range more.Categories {
		t.Categories[category] += count
	}
	t.Rejected += more.Rejected
	t.Ignored += more.Ignored
	t.Filtered += more.Filtered
	t.OtherGames += more.OtherGames
	t.Undecided += more.Undecided
	t.CashDeals += more.CashDeals
	t.UnknownLines += more.UnknownLines
	t.PassedOver += more.PassedOver
	t.OtherFiles += more.OtherFiles
	t.HasSummaries = t.HasSummaries || more.HasSummaries
	t.WithBlocks = cmp.Or(t.WithBlocks, more.WithBlocks)
	t.addOtherRules(more.OtherRules...)
	t.HasDeals = t.HasDeals || more.HasDeals
	t.Findings.Add(&more.Findings)
}

func (t *Tally) addClasses(classes *query.Classes, counts []int64) {
	for class, count := range counts {
		if count > 0 {
			t.Categories[classes.Category(engine.Class(class))] += count
		}
	}
}

// TallyOf builds a tally from the count of each class.
func TallyOf(classes *query.Classes, counts []int64) Tally {
	t := NewTally(classes)
	t.addClasses(classes, counts)
	return t
}

// KeepDistinct counts as duplicates all good records but those that are kept.
func (t *Tally) KeepDistinct(kept Tally) {
	dropped := t.Ranked() - kept.Ranked()
	t.Categories, t.Duplicates, t.Ignored = kept.Categories, t.Duplicates+dropped, t.Ignored+dropped
}

// DropCopies counts some good records as duplicates.
func (t *Tally) DropCopies(copies Tally) {
	for category, count := range copies.Categories {
		t.Categories[category] -= count
	}
	t.Duplicates, t.Ignored = t.Duplicates+copies.Ranked(), t.Ignored+copies.Ranked()
}

// addOtherRules makes a new list, since a checkpoint may be saving the old one.
func (t *Tally) addOtherRules(rules ...string) {
	t.OtherRules = slices.Compact(slices.Sorted(slices.Values(slices.Concat(t.OtherRules, rules))))
}

// Warn says, once all is read, what the user may not have meant.
func (t *Tally) Warn(log *zerolog.Logger, perBlock bool, rejectsFile string) {
	if t.WithBlocks != "" && !perBlock {
		log.Warn().Msgf("%s holds several blocks, which are ranked together: --per-block ranks each apart", t.WithBlocks)
	}
	t.warnOfIgnored(log)
	if t.CashDeals > 0 {
		log.Warn().Msgf("deals of cash games ignored: %d; showdown standings adds those up", t.CashDeals)
	}
	if t.HasSummaries {
		log.Warn().Msgf("tournament summaries and empty files passed over: %d; showdown results reads summaries", t.PassedOver-t.OtherFiles)
	}
	if t.UnknownLines > 0 {
		log.Info().Msgf("unknown lines passed over: %d", t.UnknownLines)
	}
	if t.Rejected > 0 && rejectsFile == "" {
		log.Warn().Msgf("bad records skipped: %d; --rejects FILE lists them all", t.Rejected)
	} else if t.Rejected > 0 {
		log.Warn().Msgf("bad records skipped: %d, listed in %s", t.Rejected, rejectsFile)
	}
}

func (t *Tally) warnOfIgnored(log *zerolog.Logger) {
	if len(t.OtherRules) > 0 {
		log.Warn().Msgf("deals of other games ignored: %d; --rules %s would read some or all of them, and with no --rules each deal is judged by its own game",
			t.OtherGames, strings.Join(t.OtherRules, " or "))
	} else if t.OtherGames > 0 {
		log.Warn().Msgf("deals of other games ignored: %d; no rules read them", t.OtherGames)
	}
	if t.Undecided > 0 {
		log.Warn().Msgf("deals ignored because their winner is unknown, or they were cancelled: %d; showdown audit lists them with the reasons, unless a whole copy counts in their place", t.Undecided)
	}
}

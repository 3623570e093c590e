package pipeline

import (
	"context"

	"github.com/showdown/showdown/codec"
)

// Census sets the categories of some hands beside those of fair dealing.
type Census struct {
	Summary
	// Counts lists the categories, best first.
	Counts []CategoryCount
	// Sampled means that the expected counts come from a million random deals,
	// because there are too many to count. The test allows for that.
	Sampled bool

	// Pearson's chi-square test. Categories that expect fewer than five hands are
	// pooled. If that leaves no degree of freedom, P is 1.
	ChiSquare        float64
	DegreesOfFreedom int
	P                float64
}

// CategoryCount is one category of a [Census].
type CategoryCount struct {
	Category string
	Observed int64
	Expected float64
}

// Count reads the inputs of a Config as [Rank] does, and counts their hands by
// category without sorting them. It takes no notice of what shapes the output.
func Count(ctx context.Context, config Config) (Census, error) {
	config.Format, config.Columns = "tsv", []string{"hand", "board"}
	config.Output, config.Sink, config.Follow, config.Checkpoint = "", nil, false, ""
	if err := config.validate(); err != nil {
		return Census{}, err
	}
	j := &job{config: config, meter: newMeter(config.Progress)}
	defer j.close()
	if err := j.prepare(ctx); err != nil {
		return Census{}, err
	}
	counters, intakes := make([]shapeCounter, j.budget.workers), make([]intake, j.budget.workers)
	for i := range intakes {
		intakes[i] = &counters[i]
	}
	if err := j.meter.phase(j.readPhase(), func() error { return j.read(ctx, intakes, nil) }); err != nil {
		return Census{}, err
	}

	census := Census{Summary: j.summary()}
	for _, category := range j.rules.Categories() {
		census.Counts = append(census.Counts, CategoryCount{Category: category, Observed: j.tally.Categories[category]})
	}
	census.test(j.expect(&census, counters))
	return census, nil
}

// A shapeCounter counts hands by their numbers of hole and board cards, on which
// the odds depend.
type shapeCounter [11][6]int64

func (c *shapeCounter) add(_ context.Context, batch *codec.Batch) error {
	for i := range batch.Records {
		_, rest := cutName(batch.Records[i].Fields)
		hole, board := cutName(rest[1:])
		c[len(hole)/2][len(board)/2]++ // two characters a card
	}
	return nil
}

func (c *shapeCounter) flush(context.Context) error { return nil }

// expect fills in the expected counts. It returns how much sampling adds to the
// variance of their differences from the observed ones, as a share of it.
func (j *job) expect(census *Census, counters []shapeCounter) (sampling float64) {
	for hole := range counters[0] {
		for board := range counters[0][hole] {
			var hands, all float64
			for i := range counters {
				hands += float64(counters[i][hole][board])
			}
			if hands == 0 {
				continue
			}
			inHole := hole
			if j.rules.Name() == "suitless" {
				inHole = 5 // its cards are not two characters each
			}
			frequencies, exact := j.rules.Frequencies(inHole, board)
			for _, count := range frequencies {
				all += float64(count)
			}
			for i := range census.Counts {
				census.Counts[i].Expected += hands * float64(frequencies[census.Counts[i].Category]) / all
			}
			if !exact {
				census.Sampled = true
				sampling += hands / all * hands / float64(census.Ranked)
			}
		}
	}
	return sampling
}

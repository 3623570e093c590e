package equity

import (
	"context"
	"errors"
	"math"
	"math/big"
	"sync"

	"github.com/showdown/showdown/engine"
)

// A step takes about a nanosecond of one core. Each method estimates its own steps from the sizes of the spot alone.
const (
	stepsPerPart = 4e6
	// maxSteps is the most that a spot may take and still be exact by default, and maxExactSteps the most that it may take at all.
	maxSteps, maxExactSteps = 15e9, 1e14
)

// ErrTooManyDeals is the error for a spot that must be exact, and would take more than about a day of one core.
var ErrTooManyDeals = errors.New("there are too many deals to count them all")

// Options change how a job is done.
type Options struct {
	// Exact forbids sampling.
	Exact bool
	// Cache may be nil. It changes no result.
	Cache *Cache
}

// A Job is the work for one spot, in parts.
type Job struct {
	table   *table
	sampled bool
	methods []method // the method for the outcomes, and perhaps another that counts the choices
	cache   *Cache

	mu       sync.Mutex
	outcomes map[outcome]*big.Int // the weight of the deals that have each
	choices  *big.Int             // among the listed ranges; nil if they are not counted
}

// A method is work that consists of independent units.
type method struct {
	steps float64
	units int64
	// do does one unit. What it leaves in the worker's tally is added to the job when the part ends.
	do func(w *worker, unit int64) error
}

func (m *method) parts() int { return int(min(float64(m.units), math.Ceil(m.steps/stepsPerPart))) }

// NewJob checks a spot, and chooses a method. A fault of one hand is a [*HandError].
func NewJob(spot Spot, options Options) (*Job, error) {
	t, err := newTable(&spot)
	if err != nil {
		return nil, err
	}
	j := &Job{table: t, cache: options.Cache, outcomes: make(map[outcome]*big.Int)}
	chosen := t.bestExactMethod()
	switch {
	case options.Exact && chosen.steps > maxExactSteps:
		return nil, ErrTooManyDeals
	case !options.Exact && chosen.steps > maxSteps:
		if chosen, err = t.sampling(usualSamples); err != nil {
			return nil, err
		}
		j.sampled = true
	}
	j.methods = []method{chosen}
	if listed := t.listedRanges(); len(listed) < 2 {
		j.choices = mostChoices(listed)
	} else if counting := countingChoices(listed); !j.sampled || counting.steps <= maxSteps/10 {
		j.methods, j.choices = append(j.methods, counting), new(big.Int)
	}
	return j, nil
}

func (t *table) bestExactMethod() method {
	switch {
	case t.game.IsStud():
		return t.studMethod()
	case !t.hasRanges():
		return t.byHands(nil)
	}
	alike := t.findSymmetries()
	best := t.byHands(alike)
	if other, serves := t.byBoards(alike); serves && other.steps < best.steps {
		return other
	}
	return best
}

// Parts returns the number of parts. A part mostly takes a few milliseconds.
func (j *Job) Parts() (parts int) {
	for i := range j.methods {
		parts += j.methods[i].parts()
	}
	return parts
}

// Steps estimates the work of all parts, in nanoseconds of one core.
func (j *Job) Steps() (steps int64) {
	for i := range j.methods {
		steps += int64(j.methods[i].steps)
	}
	return steps
}

// A worker is the memory that one part needs.
type worker struct {
	ctx context.Context
	job *Job
	tally
	hands, deck, piles []engine.Pile
	sets               []uint64
	weight, product    big.Int

	preflop preflop
	sweep   sweep
}

var workers = sync.Pool{New: func() any { return new(worker) }}

// Count does one part. Each part must be done once, in any order, and several goroutines may do parts
// at once. It fails only if the context ends, and the job is then of no further use.
func (j *Job) Count(ctx context.Context, part int) error {
	m := &j.methods[0]
	if part >= m.parts() {
		m, part = &j.methods[1], part-m.parts()
	}
	w := workers.Get().(*worker)
	defer workers.Put(w)
	w.ctx, w.job = ctx, j
	w.reset(j.table)
	// Neighbouring units take about as long as each other, so the parts take them in turn.
	for unit, stride := int64(part), int64(m.parts()); unit < m.units; unit += stride {
		if err := w.checkStopped(); err != nil {
			return err
		}
		if err := m.do(w, unit); err != nil {
			return err
		}
	}
	w.report(w.take(), w.weight.SetInt64(1))
	return nil
}

func (w *worker) checkStopped() error {
	if w.ctx.Err() != nil {
		return context.Cause(w.ctx)
	}
	return nil
}

// report adds some deals to the job, each with that weight.
func (w *worker) report(all []counted, weight *big.Int) {
	for _, c := range all {
		w.job.add(c.outcome, w.product.Mul(w.product.SetInt64(c.deals), weight))
	}
}

func (j *Job) add(o outcome, weight *big.Int) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if sum := j.outcomes[o]; sum != nil {
		sum.Add(sum, weight)
	} else {
		j.outcomes[o] = new(big.Int).Set(weight)
	}
}

// Package relay writes scored rows in the order of the input, as they are read. It sorts nothing and spills nothing.
//
//	source ─▶ N × (decode ─▶ score ─▶ encode) ─▶ sink
//
// A header must name the columns and their types before the first row, but only the whole input can tell them. So
// the first rows wait, and the columns that they show are taken for all. If a later row shows
// more, the relay only reads on, and its caller starts again with all that was found.
package relay

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/meter"
	"github.com/showdown/showdown/pipeline/internal/query"
	"github.com/showdown/showdown/pipeline/internal/sink"
)

// Config describes one reading of the inputs.
type Config struct {
	// Form returns the form of the rows, given some findings.
	Form func(query.Findings) sink.Form
	// Known is what an earlier reading has found.
	Known query.Findings
	// IfEmpty gives the columns if the inputs have no rows.
	IfEmpty query.Findings
	// CanReadAgain means that the inputs can be read a second time, and CanWithdraw that nobody sees the output before it is whole.
	CanReadAgain, CanWithdraw bool
	// MayVary means that the columns may change even if each input has the same columns in all of its rows.
	MayVary bool

	Workers int
	// Memory is how many bytes of rows may wait for their turn.
	Memory int
	Meter  *meter.Meter
}

// ErrReadAgain means that the inputs were read to their end, and that their rows are still to be written.
var ErrReadAgain = errors.New("the columns were not known in time")

// A Relay implements [ingest.Relay].
type Relay struct {
	config Config
	open   sink.Opener

	mu    sync.Mutex // guards found, once the form is settled; until then the workers take turns
	found query.Findings

	held       key.Ranked  // These rows wait for the form. Only the worker whose turn it is adds to them.
	settled    atomic.Bool // The fields below are set before this is.
	form       sink.Form
	stored     []key.Column // where a record has each field of the flat form
	sink       sink.Sink
	encoders   []encoder
	readsAgain atomic.Bool

	waiting atomic.Int64 // This is the size of the rows that are encoded, and not yet written.
	spare   sync.Pool    // of *sink.Rows
}

type encoder struct {
	flattener key.Flattener
	encode    sink.Encoder
}

// New returns a relay that opens its sink when the first rows are ready.
func New(config Config, open sink.Opener) *Relay {
	return &Relay{config: config, open: open, found: config.Known, spare: sync.Pool{New: func() any { return new(sink.Rows) }}}
}

// Encode implements [ingest.Relay].
func (r *Relay) Encode(worker int, result *query.Result, awaitTurn func() error) (*sink.Rows, error) {
	if !r.settled.Load() {
		if err := awaitTurn(); err != nil {
			return nil, err
		}
	}
	if !r.settled.Load() {
		r.hold(result)
		return nil, nil
	}
	if label, isChanged := r.addFindings(result.Findings); isChanged {
		if !r.config.CanReadAgain || !r.config.CanWithdraw {
			return nil, tooLate(label, result, awaitTurn)
		}
		r.readsAgain.Store(true)
	}
	if len(result.Rows) == 0 || r.readsAgain.Load() {
		return nil, nil
	}
	e, rows := &r.encoders[worker], r.spare.Get().(*sink.Rows)
	e.encode(rows, e.flattener.Flatten(result.Rows, result.Classes, result.Columns(r.stored)))
	rows.Count = len(result.Rows)
	r.waiting.Add(int64(rows.Size()))
	return rows, nil
}

// IsFull implements [ingest.Relay].
func (r *Relay) IsFull() bool {
	const mostHeld = 1 << 20
	return r.waiting.Load() >= int64(r.config.Memory) || !r.settled.Load() && r.held.Size(0, r.held.Len()) >= mostHeld
}

func (r *Relay) hold(result *query.Result) {
	if result.Findings != nil {
		r.found.Add(result.Findings)
	}
	if len(result.Rows) > 0 {
		r.config.MayVary = r.config.MayVary || result.MayVary()
		r.held.Append(new(key.Ranked).SetRecords(result.AppendRecords(nil, result.Rows)...), 0, len(result.Rows))
	}
}

// addFindings returns the first column that the rows which are written already do not fit.
func (r *Relay) addFindings(more *query.Findings) (label string, isChanged bool) {
	if more == nil || r.readsAgain.Load() {
		return "", false
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	var hasNews bool
	if r.found, hasNews = r.found.Merge(more); !hasNews {
		return "", false
	}
	return r.config.Form(r.found).ChangeFrom(r.form)
}

// tooLate waits for its turn, so that an earlier fault of the input comes first.
func tooLate(label string, result *query.Result, awaitTurn func() error) error {
	if err := awaitTurn(); err != nil {
		return err
	}
	late := &fault.Input{Field: "Columns", Reason: fmt.Sprintf("in this record or one soon after it, the column %.40q is new or needs another type, "+
		"and earlier rows are written already: score a file in place of a stream, or list that column in --columns with :text", label)}
	if len(result.Rows) > 0 {
		late.Position = result.Input.Position(result.Rows[0])
	}
	return late
}

// Write implements [ingest.Relay].
func (r *Relay) Write(batches []*sink.Rows) error {
	if !r.settled.Load() && r.held.Len() > 0 {
		return r.settle(r.config.MayVary && r.config.CanReadAgain && !r.config.CanWithdraw)
	}
	for _, rows := range batches {
		if !r.readsAgain.Load() {
			r.config.Meter.Written.Add(int64(rows.Count))
			if err := r.sink.Write(rows); err != nil {
				return err
			}
		}
		r.waiting.Add(-int64(rows.Size()))
		rows.Reset()
		r.spare.Put(rows)
	}
	return nil
}

// settle opens the sink and writes the rows that are held, unless the inputs are to be read again.
func (r *Relay) settle(readsAgain bool) (err error) {
	defer r.settled.Store(true)
	if r.readsAgain.Store(readsAgain); readsAgain {
		return nil
	}
	r.form = r.config.Form(r.found)
	flat, stored := r.form.Flatten()
	if r.sink, err = r.open(flat); err != nil {
		r.readsAgain.Store(true) // so that no worker encodes, while the error ends the job
		return err
	}
	r.stored, r.encoders = stored, make([]encoder, r.config.Workers)
	for i := range r.encoders {
		r.encoders[i].encode = r.sink.NewEncoder()
	}
	if r.held.Len() == 0 {
		return nil
	}
	var rows sink.Rows
	var flattener key.Flattener
	batch := key.NewUnpacker(stored).Unpack(&r.held)
	r.sink.NewEncoder()(&rows, flattener.Flatten(batch.Rows, r.held.Classes, batch.Columns))
	r.config.Meter.Written.Add(int64(r.held.Len()))
	r.held = key.Ranked{}
	return r.sink.Write(&rows)
}

// Close follows the reading, and closes the sink or returns [ErrReadAgain].
func (r *Relay) Close() error {
	if !r.settled.Load() {
		if r.held.Len() == 0 && len(r.found.Columns) == 0 {
			r.found.Add(&r.config.IfEmpty)
		}
		if err := r.settle(false); err != nil {
			return err
		}
	}
	if r.readsAgain.Load() {
		return ErrReadAgain
	}
	return r.sink.Close()
}

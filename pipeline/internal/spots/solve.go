package spots

import (
	"bufio"
	"context"
	"errors"
	"io"
	"slices"

	"golang.org/x/sync/semaphore"

	"github.com/showdown/showdown/engine/equity"
	"github.com/showdown/showdown/pipeline/internal/flow"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/meter"
	"github.com/showdown/showdown/pipeline/internal/sink"
)

// A task takes a worker a few milliseconds, and holds few enough bytes that many can wait.
const taskSteps, taskBytes = 4_000_000, 16 << 10

// roomSize lets two of the longest spots be on their way.
const roomSize = 2 << 20

// A task is some small spots, or one part of a large spot.
type task struct {
	small []string // as the spool holds them
	size  int64    // its share of the solver's room

	job  *equity.Job
	part int
	// large is set for the job's last part. The consumer takes tasks in order, so all parts are done when it gets there.
	large *Spot

	records []key.Record
}

// A solver is the second pass.
type solver struct {
	*Table
	cache   *equity.Cache
	parsers []parser
	room    *semaphore.Weighted // for the bytes of the tasks on their way

	open   func() (sink.Sink, error)
	sink   sink.Sink // It is opened only for the first rows, since a header would end the progress bar.
	encode sink.Encoder
	ranked key.Ranked
	rows   sink.Rows
}

// Write counts the deals of each spot, writes the rows in the order of the input, and closes the sink.
func (t *Table) Write(ctx context.Context, open sink.Opener, form sink.Form) error {
	s := &solver{Table: t, cache: equity.NewCache(t.config.Memory * 3 / 4), parsers: make([]parser, t.config.Workers)}
	s.room = semaphore.NewWeighted(roomSize)
	s.open = func() (sink.Sink, error) { return open(form) }
	return t.config.Meter.Measure(meter.Phase{Name: "equity", Total: t.parts}, func() error {
		err := flow.Stages[*task]{
			Workers: len(s.parsers), Produce: s.cutTasks, Work: s.work,
			Consume: func(_ context.Context, done *task) error {
				defer s.room.Release(done.size)
				if done.large != nil {
					done.records = t.appendRecords(nil, done.large, done.job.Result())
				}
				return s.write(done.records)
			},
		}.Run(ctx)
		if err == nil && s.sink == nil {
			s.sink, err = s.open()
		}
		if err != nil {
			return err
		}
		return s.sink.Close()
	})
}

func (s *solver) cutTasks(ctx context.Context, sendAtOnce func(*task) error) error {
	send := func(next *task) error {
		if next.size = min(next.size, roomSize); s.room.Acquire(ctx, next.size) != nil {
			return context.Cause(ctx)
		}
		return sendAtOnce(next)
	}
	spooled := bufio.NewReaderSize(io.NewSectionReader(&s.spool, 0, s.spool.Size()), 64<<10)
	var small []string
	var sum header
	flush := func() error {
		next := &task{small: small, size: int64(sum.size)}
		small, sum = nil, header{}
		return send(next)
	}
	for data := make([]byte, headerSize); ; {
		if _, err := io.ReadFull(spooled, data[:headerSize]); errors.Is(err, io.EOF) {
			return flush()
		} else if err != nil {
			return err
		}
		h := headerIn(data)
		data = slices.Grow(data[:0], int(h.size))[:h.size]
		_, err := io.ReadFull(spooled, data)
		switch {
		case err != nil:
		case h.steps > 2*taskSteps:
			if err = flush(); err == nil {
				err = s.sendParts(string(data), send)
			}
		default:
			if small, sum = append(small, string(data)), (header{sum.size + h.size, sum.steps + h.steps}); sum.steps >= taskSteps || sum.size >= taskBytes {
				err = flush()
			}
		}
		if err != nil {
			return err
		}
	}
}

func (s *solver) sendParts(stored string, send func(*task) error) error {
	spot := new(Spot)
	spot.load(stored)
	job, err := s.config.newJob(spot, new(parser), s.cache)
	for part := 0; err == nil && part < job.Parts(); part++ {
		next := &task{job: job, part: part}
		if part == job.Parts()-1 {
			next.large, next.size = spot, int64(len(stored))
		}
		err = send(next)
	}
	return err
}

func (s *solver) work(ctx context.Context, worker int, next *task) error {
	parts := 0
	defer func() { s.config.Meter.Done.Add(int64(parts)) }()
	if next.job != nil {
		parts++
		return next.job.Count(ctx, next.part)
	}
	var spot Spot
	for _, stored := range next.small {
		spot.load(stored)
		job, err := s.config.newJob(&spot, &s.parsers[worker], s.cache)
		for part := 0; err == nil && part < job.Parts(); part, parts = part+1, parts+1 {
			err = job.Count(ctx, part)
		}
		if err != nil {
			return err
		}
		next.records = s.appendRecords(next.records, &spot, job.Result())
	}
	return nil
}

func (s *solver) write(records []key.Record) (err error) {
	if len(records) == 0 {
		return nil
	}
	if s.sink == nil {
		if s.sink, err = s.open(); err != nil {
			return err
		}
		s.encode = s.sink.NewEncoder()
	}
	s.rows.Reset()
	s.encode(&s.rows, s.ranked.SetRecords(records...))
	s.config.Meter.Written.Add(int64(len(records)))
	return s.sink.Write(&s.rows)
}

package kafka

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/showdown/showdown/pipeline/internal/fault"
)

const (
	// lanesPerBroker lets one fetch travel while another is handled.
	lanesPerBroker = 2
	// watchEvery is how often a reader looks for new leaders and new partitions.
	watchEvery = 2 * time.Second
)

// A reader runs lanes for as long as the leaders stay the same and nothing fails.
// Then it stops them all, asks for the new layout, and starts others.
type reader struct {
	Reading
	topic      *Topic
	memory     workspaces
	partitions []*partition
	outage     outage
	// layoutErr is why the last request for the layout failed, if it did.
	layoutErr error
}

// Read fetches from all brokers in parallel. Its memory does not depend on the
// number of partitions.
func (t *Topic) Read(ctx context.Context, reading Reading) (err error) {
	if err := t.expect(reading.From.TopicID); err != nil {
		return t.asFault(err)
	}
	r := &reader{Reading: reading, topic: t, memory: newWorkspaces(reading.Memory)}
	r.add(reading.From.Ranges)
	defer func() {
		r.outage.end(t, err == nil)
		for _, p := range r.partitions {
			t.options.Health.Lag.Add(-p.lag)
		}
	}()
	hasID := t.knownID() != ""
	if t.layout.Load() == nil { // the ranges are from a checkpoint, or another process
		if _, err := t.countPartitions(ctx); err != nil {
			return t.asFault(err)
		}
	}
	for done := false; !done && err == nil; hasID = t.knownID() != "" {
		done, err = r.readOn(ctx, hasID)
	}
	if failed, ofHandle := errors.AsType[handleError](err); ofHandle {
		return t.asFault(failed.error)
	}
	// A fetch goes by the topic's name, so what it gave, or lacked, may come from a new topic of the same name.
	if err == nil && r.needsWitnesses() {
		return t.asFault(r.checkWitnesses(ctx))
	}
	if _, isData := errors.AsType[*fault.Input](t.asFault(err)); hasID && (err == nil || isData) {
		err = cmp.Or(r.refresh(ctx, watchEvery), err)
	}
	return t.asFault(err)
}

// readOn reads until the lanes must be assigned again. hasID means that a topic id vouches for the offsets so far.
func (r *reader) readOn(ctx context.Context, hasID bool) (done bool, err error) {
	if !hasID {
		if err := r.checkWitnesses(ctx); err != nil {
			return false, err
		}
	}
	if r.Found != nil {
		r.Found(r.topic.knownID())
	}
	if err := r.addNewPartitions(ctx); err != nil {
		return false, err
	}
	return r.runLanes(ctx, r.topic.layout.Load())
}

func (r *reader) add(ranges []Range) {
	for _, each := range ranges {
		p := &partition{Range: each, batchEpoch: noEpoch}
		p.reportLag(r.topic.options.Health)
		r.partitions = append(r.partitions, p)
	}
}

// assign also returns an error if some partition has no leader.
func (r *reader) assign(l *layout) (lanes []*lane, err error) {
	byBroker, assigned := make(map[string][]*lane), make(map[string]int)
	for _, p := range r.partitions {
		if p.backlog() == 0 && !r.Follow {
			p.failingSince.Store(0)
			continue
		}
		var leaderErr error
		if p.leader, leaderErr = l.leaderOf(p.Partition); leaderErr != nil {
			p.fail(time.Now())
			err = leaderErr
			continue
		}
		address := p.leader.address
		if len(byBroker[address]) < lanesPerBroker {
			lanes = append(lanes, &lane{Reading: &r.Reading, topic: r.topic, memory: r.memory, address: address})
			byBroker[address] = append(byBroker[address], lanes[len(lanes)-1])
		}
		to := byBroker[address][assigned[address]%lanesPerBroker]
		to.partitions = append(to.partitions, p)
		assigned[address]++
	}
	return lanes, err
}

var errRestart = errors.New("the lanes are being restarted")

// runLanes returns once all is read, or when the lanes must be assigned again.
func (r *reader) runLanes(ctx context.Context, l *layout) (done bool, err error) {
	lanes, failure := r.assign(l)
	fetching, stop := context.WithCancelCause(ctx)
	ended := make(chan error, len(lanes))
	var running sync.WaitGroup
	for _, lane := range lanes {
		running.Go(func() { ended <- lane.run(ctx, fetching) })
	}
	done, err = r.supervise(ctx, l, len(lanes), ended, failure)
	stop(errRestart)
	running.Wait()
	close(ended)
	for late := range ended { // a lane may have failed for good meanwhile
		err = cmp.Or(err, r.topic.finalError(late))
	}
	return done, err
}

// addNewPartitions is for a follower. A follower that resumes may also lack partitions between the partitions that it knows.
func (r *reader) addNewPartitions(ctx context.Context) error {
	if !r.Follow || len(r.topic.layout.Load().leaders) <= len(r.partitions) {
		return nil
	}
	return r.topic.retry(ctx, func(l *layout) error {
		ranges, err := r.topic.committedRanges(ctx, l, r.From.Window.Since)
		r.add(slices.DeleteFunc(ranges, func(each Range) bool {
			return slices.ContainsFunc(r.partitions, func(p *partition) bool { return p.Partition == each.Partition })
		}))
		return err
	})
}

// finalError returns nil if the reading can go on after an error of a lane.
func (t *Topic) finalError(err error) error {
	if _, ofHandle := errors.AsType[handleError](err); ofHandle {
		return err
	}
	return t.permanentError(err)
}

// supervise waits for the lanes. The lanes that work go on while it backs off for the failed lanes.
func (r *reader) supervise(ctx context.Context, l *layout, lanes int, ended <-chan error, failure error) (done bool, err error) {
	watch := time.NewTicker(watchEvery)
	defer watch.Stop()
	started := time.Now()
	for failure == nil {
		if lanes == 0 {
			return true, nil
		}
		select {
		case failure = <-ended:
			lanes--
		case <-watch.C:
			if _, failing := r.failingSince(); !failing {
				r.outage.end(r.topic, true)
			}
			if err := r.refresh(ctx, watchEvery); err != nil {
				return false, err
			}
			if !slices.Equal(r.topic.layout.Load().leaders, l.leaders) || time.Since(started) > witnessEvery && r.needsWitnesses() {
				return false, nil
			}
		}
	}
	if err := cmp.Or(r.topic.finalError(failure), r.topic.permanentError(r.layoutErr)); err != nil {
		return false, err
	}
	if errors.Is(r.layoutErr, errTopicUnknown) {
		failure = r.layoutErr
	}
	since, _ := r.failingSince()
	if err := r.outage.wait(ctx, r.topic, r.topic.options.Timeout, since, failure); err != nil {
		return false, err
	}
	return false, r.refresh(ctx, r.topic.options.Timeout-time.Since(since))
}

// refresh keeps the old layout if it gets no new layout, since the lanes will fail if that matters.
// Its only error is for a topic that was made anew.
func (r *reader) refresh(ctx context.Context, timeout time.Duration) error {
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, os.ErrDeadlineExceeded)
	defer cancel()
	if _, r.layoutErr = r.topic.refresh(ctx); errors.Is(r.layoutErr, errMadeAnew) {
		return errMadeAnew
	}
	return nil
}

// failingSince returns when the longest failure of a partition began, or else now.
func (r *reader) failingSince() (since time.Time, failing bool) {
	earliest := time.Now().UnixNano()
	for _, p := range r.partitions {
		if began := p.failingSince.Load(); began != 0 {
			earliest, failing = min(earliest, began), true
		}
	}
	return time.Unix(0, earliest), failing
}

package plan

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/showdown/showdown/pipeline/internal/checkpoint"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/live"
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/tail"
)

const (
	defaultInterval = 2 * time.Second
	defaultKeep     = 24
	// liveCheckpointInterval is short, since a file that was read may soon be gone.
	liveCheckpointInterval = time.Second
	// listenTimeout is how long a board on a wall waits for Kafka to come back.
	listenTimeout = 7 * 24 * time.Hour
)

// The parts of a live job's memory. The rest is for reading, and for the copies that are shown and saved.
const (
	boardShare = 8
	fileSize   = 4 << 10   // memory for each file that may be watched
	viewerSize = 256 << 10 // and for each viewer
	maxViewers = 2000
)

func (o *Options) checkFollow() error {
	switch {
	case len(o.AllowHost) > 0 && o.Listen == "":
		return fault.Usagef("AllowHost", "--allow-host needs --listen or --metrics-addr")
	case !o.Follow && o.Interval != 0:
		return fault.Usagef("Interval", "--interval needs --follow")
	case !o.Follow && o.Listen != "":
		return fault.Usagef("Listen", "--listen needs --follow")
	case o.Keep != 0 && (!o.Follow || o.Window == ""):
		return fault.Usagef("Keep", "--keep needs --follow and --window")
	case !o.Follow:
		return nil
	case o.Interval < 0 || o.Keep < 0:
		return fault.Usagef("Interval", "--interval and --keep must be positive")
	case o.Top == 0:
		return fault.Usagef("Follow", "--follow needs --top, which bounds its memory")
	case o.Top > o.Memory/2/live.RowSize:
		return fault.Usagef("Follow", "--follow can hold at most --top %d: raise --memory", o.Memory/2/live.RowSize)
	case o.PerBlock:
		return fault.Usagef("Follow", "--follow cannot be combined with --per-block: files that grow side by side have no order of blocks")
	case o.Kafka.Group != "":
		return fault.Usagef("Follow", "--follow cannot be combined with --kafka-group: a restart would lose the board's earlier rows, which --checkpoint keeps")
	case o.Kafka.Until != "":
		return fault.Usagef("Follow", "--follow cannot be combined with --until")
	case slices.ContainsFunc(o.Inputs, location.IsRemote):
		return fault.Usagef("Follow", "--follow reads files, folders, streams and topics, and not S3")
	}
	return nil
}

// keepsTime reports whether a live board needs each record's time, and also of input that is no topic.
func (o *Options) keepsTime() (keeps, inFiles bool) {
	if !o.Follow || o.Kafka.Since == "" {
		return false, false
	}
	_, slides := parseAgo(o.Kafka.Since)
	inFiles = len(o.Sources) > 0 || slices.ContainsFunc(o.Inputs, func(input string) bool { return !location.IsTopic(input) })
	return slides || inFiles, inFiles
}

// Board describes the live board.
func (p *Plan) Board() live.Config {
	o := p.options
	board := live.Config{
		Query: p.Query, Steps: p.Ranking.Steps, Placing: p.Ranking.Placing, Keep: cmp.Or(o.Keep, defaultKeep),
		MaxBytes: int(o.Memory / boardShare), Meter: p.Reading.Meter, Version1: o.begunIn == 1,
	}
	if ago, slides := parseAgo(o.Kafka.Since); slides {
		board.Slides, board.Since = true, func() time.Time { return time.Now().Add(-ago) }
	} else if keeps, _ := o.keepsTime(); keeps {
		board.Since = func() time.Time { return p.Env.Kafka.Window.Since }
	}
	return board
}

// Following says how to read the inputs as they grow, until stop ends.
func (o *Options) Following(stop context.Context, marks *tail.Marks) tail.Config {
	return tail.Config{
		Stop: stop, Marks: marks, Interval: cmp.Or(o.Interval, defaultInterval), MaxFiles: int(o.Memory / fileSize),
		DropsRepeats: len(o.Distinct) > 0, FailsOnError: o.OnError == "fail", Logger: o.Logger,
	}
}

// MaxViewers returns how many the memory has room for.
func (o *Options) MaxViewers() int { return int(min(maxViewers, o.Memory/viewerSize)) }

// OpenLiveCheckpoint also settles the rules, since the files that told them may be gone.
func (o *Options) OpenLiveCheckpoint() (*checkpoint.Live, error) {
	if err := o.checkCheckpoint(); err != nil {
		return nil, err
	}
	saved, err := checkpoint.OpenLive(o.checkpointOptions(liveCheckpointInterval), o.Inputs)
	switch {
	case err != nil || saved.Saved == nil || o.Rules != "":
	case saved.Saved.Rules == historyRules:
		o.hasHistories = true
	case saved.Saved.Tally.HasGood():
		o.rulesSettled = true
	default: // nothing rests on them
		if err = saved.Forget(); err != nil {
			return nil, errors.Join(err, saved.Close())
		}
	}
	return saved, err
}

// OnlyServes means that no output was asked for beside the page.
func (o *Options) OnlyServes() bool { return o.Listen != "" && !o.HasSink && o.unaskedOutput }

package pipeline

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/live"
	"github.com/showdown/showdown/pipeline/internal/location"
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

func (c *Config) checkFollow() error {
	switch {
	case len(c.AllowHost) > 0 && c.Listen == "":
		return usagef("--allow-host needs --listen or --metrics-addr")
	case !c.Follow && c.Interval != 0:
		return usagef("--interval needs --follow")
	case !c.Follow && c.Listen != "":
		return usagef("--listen needs --follow")
	case c.Keep != 0 && (!c.Follow || c.Window == ""):
		return usagef("--keep needs --follow and --window")
	case !c.Follow:
		return nil
	case c.Interval < 0 || c.Keep < 0:
		return usagef("--interval and --keep must be positive")
	case c.Top == 0:
		return usagef("--follow needs --top, which bounds its memory")
	case c.Top > c.Memory/2/live.RowSize:
		return usagef("--follow can hold at most --top %d: raise --memory", c.Memory/2/live.RowSize)
	case c.PerBlock:
		return usagef("--follow cannot be combined with --per-block: files that grow side by side have no order of blocks")
	case c.Kafka.Group != "":
		return usagef("--follow cannot be combined with --kafka-group: a restart would lose the board's earlier rows, which --checkpoint keeps")
	case c.Kafka.Until != "":
		return usagef("--follow cannot be combined with --until")
	case slices.ContainsFunc(c.Inputs, location.IsRemote):
		return usagef("--follow reads files, folders, streams and topics, and not S3")
	}
	return nil
}

// keepsTime reports whether a live board needs each record's time, and also of input that is no topic.
func (c *Config) keepsTime() (keeps, inFiles bool) {
	if !c.Follow || c.Kafka.Since == "" {
		return false, false
	}
	_, slides := parseAgo(c.Kafka.Since)
	inFiles = len(c.Sources) > 0 || slices.ContainsFunc(c.Inputs, func(input string) bool { return !location.IsTopic(input) })
	return slides || inFiles, inFiles
}

func (c *Config) board(p *plan) live.Config {
	board := live.Config{
		Schema: p.schema, Steps: p.ranking.Steps, Placing: p.ranking.Placing, Keep: cmp.Or(c.Keep, defaultKeep),
		MaxBytes: int(c.Memory / boardShare), Meter: p.reading.Meter, Version1: c.version1,
	}
	if ago, slides := parseAgo(c.Kafka.Since); slides {
		board.Slides, board.Since = true, func() time.Time { return time.Now().Add(-ago) }
	} else if keeps, _ := c.keepsTime(); keeps {
		board.Since = func() time.Time { return p.env.Kafka.Window.Since }
	}
	return board
}

func (c *Config) following(stop context.Context) *ingest.Following {
	return &ingest.Following{
		Stop: stop, Interval: cmp.Or(c.Interval, defaultInterval), MaxFiles: int(c.Memory / fileSize), DropsRepeats: len(c.Distinct) > 0, Logger: c.Logger,
	}
}

// onlyServes means that no output was asked for beside the page.
func (c *Config) onlyServes() bool { return c.Listen != "" && c.Sink == nil && c.unaskedOutput }

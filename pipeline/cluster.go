package pipeline

import (
	"bufio"
	"context"
	"encoding/json"
	"io"

	"github.com/showdown/showdown/pipeline/internal/compress"
	"github.com/showdown/showdown/pipeline/internal/kafka"
)

// RunTask does one step of a ranking that a cluster shares out. It serves the
// driver in cmd/showdown-spark: the steps, and what they read and write, are
// private to the driver of the same release.
func RunTask(ctx context.Context, config Config, step string, in io.Reader, out io.Writer) error {
	t := &task{job: job{config: config, meter: newMeter(nil)}, in: bufio.NewReaderSize(in, 256<<10), out: out}
	defer t.close()
	run, known := map[string]func(context.Context) (any, error){
		"plan":   t.plan,       // cuts the inputs into splits
		"map":    t.sortSplit,  // scores and sorts a split into blocks
		"divide": t.divide,     // chooses the parts' key ranges from the splits' samples
		"tail":   t.countTail,  // counts what the places of later parts depend on
		"reduce": t.encodePart, // sorts a part's blocks, and writes its file
	}[step]
	if !known {
		return usagef("unknown step %q: is the driver of another release?", step)
	}
	line, err := t.in.ReadBytes('\n')
	if err != nil {
		return err
	}
	if err := json.Unmarshal(line, &t.request); err != nil {
		return err
	}
	if err := t.config.checkCluster(); err != nil {
		return err
	}
	answer, err := run(ctx)
	if err != nil {
		return t.explainFullDisk(err)
	}
	return json.NewEncoder(out).Encode(answer)
}

type task struct {
	job
	in      *bufio.Reader
	out     io.Writer
	request struct {
		Cores, Parts int
		Plan         clusterPlan
		Split        split
		Reports      []splitReport
		Part         part
	}
}

// A clusterPlan is what all tasks of a job must agree on.
type clusterPlan struct {
	Rules         string // "" for the default, where that is suitless
	Parts, Splits int
}

func (c *Config) checkCluster() error {
	for _, refused := range []struct {
		flag string
		set  bool
	}{
		{"--best-per-player", c.BestPerPlayer}, {"--per-block", c.PerBlock}, {"--rejects", c.Rejects != ""},
		{"--checkpoint", c.Checkpoint != ""}, {"--summary", c.Summary != ""}, {"--follow", c.Follow},
		{"--kafka-group", c.Kafka.Group != ""}, {"--create-topic", c.Kafka.CreateTopic},
		{"an --output that is a topic, .gz or .zst", kafka.IsURL(c.Output) || compress.Named(c.Output)},
	} {
		if refused.set {
			return usagef("%s does not work on a cluster", refused.flag)
		}
	}
	return c.validate()
}

// adopt takes the plan's rules, so that no task needs to look at other inputs.
func (t *task) adopt(ctx context.Context) error {
	t.config.Rules = t.request.Plan.Rules
	return t.configure(ctx)
}

package pipeline

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/cluster"
	"github.com/showdown/showdown/pipeline/internal/shuffle"
)

// A testDriver carries out each order as it is written, with no cluster. It gives every
// block to every task, which must take only its own share.
type testDriver struct {
	bytes.Buffer // the replies
	flags        Config
	rounds       [][][]byte
	shuffled     [][]byte
	afterRound   func(step string) error
}

func (d *testDriver) Write(line []byte) (int, error) {
	var order cluster.Order
	err := json.Unmarshal(line, &order)
	switch {
	case order.Run != nil:
		err = d.run(order.Run)
	case order.Shuffle != nil:
		d.shuffled = d.rounds[order.Shuffle.Round]
	case order.Fetch != nil:
		err = shuffle.WriteFrames(&d.Buffer, append(d.rounds[*order.Fetch], nil)...)
	}
	return len(line), err
}

func (d *testDriver) run(round *cluster.Round) error {
	var blocks [][]byte
	results := make([]cluster.Result, len(round.Requests))
	for i, request := range round.Requests {
		var in, out bytes.Buffer
		_ = shuffle.WriteFrames(&in, round.Plan, request)
		if round.Shuffled {
			_ = shuffle.WriteFrames(&in, append(d.shuffled, nil)...)
		}
		taskErr := RunTask(context.Background(), d.flags, round.Step, &in, &out)
		for frames := 1; results[i].Answer == nil; frames++ {
			frame, err := shuffle.ReadFrame(&out, nil)
			switch {
			case err != nil:
				return errors.Join(taskErr, err)
			case len(frame) == 0:
				results[i].Answer, _ = shuffle.ReadFrame(&out, nil)
			case frames%3 == 0:
				blocks = append(blocks, frame)
			}
		}
	}
	d.rounds = append(d.rounds, blocks)
	if d.afterRound != nil {
		if err := d.afterRound(round.Step); err != nil {
			return err
		}
	}
	return json.NewEncoder(&d.Buffer).Encode(results)
}

// onCluster returns a Config for the given numbers of tasks and parts.
func onCluster(config Config, count int) (Config, *testDriver) {
	driver := &testDriver{flags: config}
	driver.flags.Aliases = "not/on/this/machine"
	_ = json.NewEncoder(&driver.Buffer).Encode(cluster.Greeting{Cores: count})
	config.Driver = driver
	return config, driver
}

func rankInParts(t failer, config Config, count int, dir string) (parts []string, summary Summary, err error) {
	return dealsJob(Rank).inParts(t, config, count, dir)
}

func (job dealsJob) inParts(t failer, config Config, count int, dir string) (parts []string, summary Summary, err error) {
	config.Output = filepath.Join(dir, "out")
	config, driver := onCluster(config, count)
	if !codec.FormatHas(config.Format, codec.Aligned) {
		driver.Reset()
		must(t, json.NewEncoder(&driver.Buffer).Encode(cluster.Greeting{Parts: count}))
	}
	summary, err = job(context.Background(), config)
	mustCarryItsField(err)
	files, _ := filepath.Glob(filepath.Join(config.Output, "part-*"))
	for _, file := range files {
		parts = append(parts, readFile(t, file))
	}
	return parts, summary, err
}

func checkLikeOneMachine(t failer, config Config, count int, dir string) (parts []string) {
	t.Helper()
	return dealsJob(Rank).checkLikeOneMachine(t, config, count, dir)
}

// checkLikeOneMachine compares the ranking, the counts, the rejects, the warnings and the error.
func (job dealsJob) checkLikeOneMachine(t failer, config Config, count int, dir string) (parts []string) {
	t.Helper()
	type result struct {
		ranking, rejects, log, err string
		summary                    Summary
	}
	run := func(rank func(Config) (string, Summary, error)) (r result) {
		var log logBuffer
		config.Logger = log.warnings()
		ranking, summary, err := rank(config)
		if r.err, r.log = fmt.Sprint(err), log.text.String(); err == nil {
			summary.Seconds, summary.RunsSpilled = nil, 0
			r.ranking, r.summary = ranking, summary
		}
		if rejects, err := os.ReadFile(config.Rejects); err == nil {
			r.rejects = string(rejects)
			must(t, os.Remove(config.Rejects))
		}
		return r
	}
	want := run(job.toString)
	got := run(func(config Config) (_ string, summary Summary, err error) {
		parts, summary, err = job.inParts(t, config, count, dir)
		return strings.Join(parts, ""), summary, err
	})
	if !reflect.DeepEqual(got, want) {
		t.Fatal(fmt.Sprintf("got\n%.600v\nwant\n%.600v", got, want))
	}
	return parts
}

func TestPartsJoinToTheRankingOfOneMachine(t *testing.T) {
	rules, err := engine.Lookup("suitless")
	must(t, err)
	dir := t.TempDir()
	check(t, 80, func(t *rapid.T) {
		entries, config := drawEntries(t, rules), drawConfig(t)
		config.Format, config.resize = rapid.SampledFrom([]string{"csv", "jsonl", "names"}).Draw(t, "format"), nil
		config.BestPerPlayer = rapid.Bool().Draw(t, "best per player")
		config.Distinct = rapid.SampledFrom([][]string{nil, nil, {"name"}, {"hand"}}).Draw(t, "distinct")
		config.Inputs = []string{writeFile(t, dir, "in.csv", asCSV(entries))}
		switch rapid.SampledFrom([]string{"text", "blocks", "groups", "ties"}).Draw(t, "input") {
		case "blocks":
			config.PerBlock = true
			fallthrough
		case "text":
			config.Inputs = []string{writeFile(t, dir, "in.txt", asText(entries, true)), writeFile(t, dir, "more.txt", "amy A2345\n")}
		case "groups":
			config.GroupBy = "deal"
		case "ties":
			config.TieBreak = []string{"deal:number:desc"}
		}
		count := rapid.IntRange(1, 5).Draw(t, "parts")
		parts := checkLikeOneMachine(t, config, count, dir)
		if len(parts) != count {
			t.Fatalf("%d parts, want %d", len(parts), count)
		}
		rows := strings.Count(strings.Join(parts, ""), "\n")
		for _, part := range parts {
			if config.Top == 0 && rows > 100 && strings.Count(part, "\n") > 3*rows/count/2 {
				t.Fatalf("a part of %d has %d of %d rows", count, strings.Count(part, "\n"), rows)
			}
		}
	})
}

func TestPartsOfHistoriesAndKafka(t *testing.T) {
	topic, dir := newTopic(t, 2), t.TempDir()
	topic.produce(messages(1, recordLines(t, 999)...))
	histories := []string{
		writeFile(t, dir, "in.txt", strings.Repeat(readFile(t, exampleHistory), 20)),
		writeFile(t, dir, "in.phhs", strings.Repeat(readFile(t, "../docs/examples/home-game.phhs"), 20)),
		"../docs/examples/club",
	}
	allIns := []string{writeFile(t, dir, "all-ins.phhs", fairAllIns(60, 9))}
	for _, c := range []struct {
		job dealsJob
		Config
	}{
		{Rank, Config{Inputs: []string{topic.url}}},
		{Rank, Config{Inputs: histories}},
		{Rank, Config{Inputs: histories, Rules: "auto", Distinct: []string{"site", "deal", "name"}, BestPerPlayer: true}},
		{Audit, Config{Inputs: histories, All: true}},
		{Audit, Config{Inputs: histories, Format: "table"}},
		{Standings, Config{Inputs: histories, Aliases: writeFile(t, dir, "aliases.csv", "Ada,Bo\n"), Ties: "dense", By: "deals"}},
		{Standings, Config{Inputs: append(allIns, histories...), By: "luck_sigma", Columns: strings.Fields("name ev_net luck luck_sigma")}},
		{Rank, Config{Inputs: allIns, Where: []string{"beaten and equity > 0.5"}, Columns: strings.Fields("name all_in equity luck")}},
		{Standings, Config{Inputs: histories, Window: "1d", Top: 2, Format: "jsonl", Columns: strings.Fields("name site tournaments net")}},
	} {
		config := c.Config
		config.Format = cmp.Or(config.Format, "csv")
		if parts := c.job.checkLikeOneMachine(t, config, 5, dir); len(parts) == 0 {
			t.Errorf("%+v has no parts", config)
		}
	}
}

func TestSplitsReportWhatOneMachineDoes(t *testing.T) {
	dir, good := t.TempDir(), strings.Repeat("amy A2345\n", 300)
	someBad := strings.Repeat(good[:500]+"bad \xff\n", 30)
	for _, text := range []string{
		good + good + "bad\n", "601\n" + good + good, good + "299\n" + good + "0\n", "300\n" + good + "9\n" + good, "9\n" + good + "1\n" + good + "bad\n",
		someBad, strings.Repeat("# a remark\n", 900) + good + "300\n" + good,
		strings.Repeat(readFile(t, exampleHistory), 9) + strings.Replace(readFile(t, exampleHistory), "calls", "cals", 1),
	} {
		rejects := filepath.Join(dir, "rejects")
		for _, config := range []Config{{}, {PerBlock: true}, {OnError: "skip"}, {Rejects: rejects}, {Rejects: rejects, MaxRejects: "17"}, {MaxRejects: "1%"}} {
			config.Inputs, config.Format = []string{writeFile(t, dir, "in.txt", text)}, "csv"
			checkLikeOneMachine(t, config, 5, dir)
		}
	}
}

func TestPartsReplaceEarlierOnesOnlyWhenAllAreWritten(t *testing.T) {
	dir := t.TempDir()
	config := Config{Inputs: []string{writeFile(t, dir, "in.txt", generated(t, Tournament{Records: 100}))}, Output: filepath.Join(dir, "out.gz")}
	check := func(config Config, count int, lost bool, want string) {
		t.Helper()
		config, driver := onCluster(config, count)
		driver.afterRound = func(step string) error {
			if lost && step == "reduce" {
				return io.ErrClosedPipe
			}
			return nil
		}
		_, err := Rank(t.Context(), config)
		files, _ := filepath.Glob(filepath.Join(config.Output, "*"))
		if got := strings.ReplaceAll(strings.Join(files, ""), config.Output+"/", " "); got != want || (err != nil) != lost {
			t.Errorf("got%s and %v", got, err)
		}
	}
	check(config, 1, false, " _SUCCESS _SUMMARY.json part-00000.gz")
	if got, want := mustRank(t, Config{Inputs: config.Inputs}), gunzip(t, filepath.Join(config.Output, "part-00000.gz")); got != want {
		t.Errorf("got %q", got)
	}
	config.Output, config.Format = filepath.Join(dir, "out"), "parquet"
	check(config, 2, false, " _SUCCESS _SUMMARY.json part-00000.parquet part-00001.parquet")
	config.Format = "csv"
	check(config, 1, true, " _SUCCESS _SUMMARY.json part-00000.parquet part-00001.parquet")
	check(config, 1, false, " _SUCCESS _SUMMARY.json part-00000")
}

func gunzip(t failer, path string) string {
	plain, err := gzip.NewReader(strings.NewReader(readFile(t, path)))
	must(t, err)
	text, err := io.ReadAll(plain)
	must(t, err)
	return string(text)
}

func TestClusterWritesAKafkaTopicAndCommitsItsGroup(t *testing.T) {
	in := newTopic(t, 2)
	in.produce(messages(1, recordLines(t, 999)...))
	config := Config{Inputs: []string{in.url}, Columns: []string{"name", "hand"}, Format: "jsonl", Top: 50, BestPerPlayer: true}
	want := mustRank(t, config)
	config.Output, config.Kafka = in.url+"-out", Kafka{Group: "cluster", CreateTopic: true}
	for _, read := range []int64{999, 0} {
		shared, _ := onCluster(config, 3)
		if summary, err := Rank(t.Context(), shared); err != nil || summary.Read != read {
			t.Fatalf("read %d, want %d: %v", summary.Read, read, err)
		}
	}
	if got := mustRank(t, Config{Inputs: []string{config.Output}, Columns: config.Columns, Format: "jsonl"}); got != want {
		t.Errorf("got %s", got)
	}
}

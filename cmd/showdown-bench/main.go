//go:build unix

// Showdown-bench times showdown and its peers on the same work, in turn, and
// checks that they write the same bytes. See docs/performance.md.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
)

// bench is the settings of one invocation.
type bench struct {
	dir      string
	records  int
	rounds   int
	showdown string
	duckdb   string
	broker   string
}

func main() {
	log.SetFlags(0)
	var b bench
	flag.StringVar(&b.dir, "dir", "", "folder for inputs, which are kept and reused (required)")
	flag.IntVar(&b.records, "records", 20_000_000, "records in a workload")
	flag.IntVar(&b.rounds, "rounds", 5, "runs of each program, of which the median counts")
	flag.StringVar(&b.duckdb, "duckdb", "duckdb", "the DuckDB command")
	flag.StringVar(&b.broker, "kafka", "", "HOST:PORT of a broker on which to create a topic and time reading it")
	only := flag.String("only", "", "run the workloads whose names match this expression")
	flag.Parse()
	chosen, err := regexp.Compile(*only)
	if err != nil || b.dir == "" || b.rounds < 1 {
		flag.Usage()
		os.Exit(64)
	}
	if err := b.run(chosen); err != nil {
		log.Fatal(err)
	}
}

func (b *bench) run(chosen *regexp.Regexp) error {
	if err := b.prepare(); err != nil {
		return err
	}
	for _, w := range b.workloads() {
		if !chosen.MatchString(w.name) {
			continue
		}
		results, err := b.race(w)
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
		for _, r := range results {
			fmt.Printf("%s\t%s\t%.2f s\t%d MiB\t%.1fx\n", w.name, r.Program, r.Seconds, r.PeakMiB, r.Seconds/results[0].Seconds)
		}
	}
	return nil
}

//go:build unix

// Showdown-bench times showdown and its peers on the same work, in turn, and
// checks that they write the same bytes. See docs/performance.md.
package main

import (
	"flag"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"time"
)

// bench is the settings of one invocation.
type bench struct {
	dir      string
	records  int
	rounds   int
	atLeast  time.Duration
	showdown string
	baseline string
	duckdb   string
	python   string
	broker   string
	bucket   string
}

func main() {
	log.SetFlags(0)
	var b bench
	flag.StringVar(&b.dir, "dir", "", "folder for inputs, which are kept and reused (required)")
	flag.IntVar(&b.records, "records", 20_000_000, "records in a workload")
	flag.IntVar(&b.rounds, "rounds", 5, "runs of each program, of which the median counts")
	flag.DurationVar(&b.atLeast, "at-least", 0, "give a workload further rounds until it has run this long")
	flag.StringVar(&b.duckdb, "duckdb", "duckdb", "the DuckDB command")
	flag.StringVar(&b.broker, "kafka", "", "HOST:PORT of a broker on which to create a topic and time reading it")
	flag.StringVar(&b.bucket, "s3", "", "a bucket, at AWS_ENDPOINT_URL, in which to time reading and writing")
	flag.StringVar(&b.python, "python", "python3", "a Python that has chdb, polars, pyarrow and pyspark")
	flag.StringVar(&b.baseline, "baseline", "", "race against this other showdown `binary`, and not against the peers")
	chart := flag.String("chart", "", "draw the results in this SVG file")
	only := flag.String("only", "", "run the workloads whose names match this expression")
	live := flag.Duration("live", 0, "in place of the workloads, put a live board under load for this long")
	equity := flag.Bool("equity", false, "in place of the workloads, time equities, and then standings on the histories that follow the flags")
	flag.Parse()
	chosen, err := regexp.Compile(*only)
	if err != nil || b.dir == "" || b.rounds < 1 {
		flag.Usage()
		os.Exit(64)
	}
	if err := b.prepare(); err != nil {
		log.Fatal(err)
	}
	switch {
	case *live > 0:
		err = b.live(*live)
	case *equity:
		err = b.equity(flag.Args())
	default:
		err = b.run(chosen, *chart)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// An outcome is the results of one workload. The result of showdown comes first.
type outcome struct {
	workload string
	results  []result
}

// run prints a Markdown table as the results come, and then draws the chart if it has a path.
func (b *bench) run(chosen *regexp.Regexp, chart string) error {
	var outcomes []outcome
	fmt.Println("| Workload | Program | Wall time | Peak memory | Against the first |\n| --- | --- | ---: | ---: | ---: |")
	registry := httptest.NewServer(http.HandlerFunc(serveSchema))
	defer registry.Close()
	workloads := b.workloads(registry.URL)
	if b.baseline != "" {
		workloads = b.againstBaseline(workloads)
	}
	for _, w := range workloads {
		if !chosen.MatchString(w.name) {
			continue
		}
		results, err := b.race(w)
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
		label := w.name
		for _, r := range results {
			if r.parquetSize > 0 {
				r.name += fmt.Sprintf("; a file of %d MB", r.parquetSize/1e6)
			}
			fmt.Printf("| %s | %s | %.3g s | %d MiB | %.2fx |\n", label, r.name, r.seconds, r.peakMiB, r.seconds/results[0].seconds)
			label = ""
		}
		outcomes = append(outcomes, outcome{w.name, results})
	}
	if chart == "" {
		return nil
	}
	return os.WriteFile(chart, drawChart(outcomes), 0o666)
}

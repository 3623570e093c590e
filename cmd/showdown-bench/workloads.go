//go:build unix

package main

import (
	"crypto/rand"
	"fmt"

	"github.com/dustin/go-humanize"
)

// A workload is some inputs and the programs that rank them, showdown first.
type workload struct {
	name     string
	inputs   []input
	programs []program
}

func newWorkload(name string, inputs []input, programs ...program) workload {
	return workload{name: name, inputs: inputs, programs: programs}
}

func apart(p program) program {
	p.apart = true
	return p
}

func (b *bench) workloads(registry string) []workload {
	short, tenfold := shortNames(b.records), shortNames(10*b.records)
	holdem := input{
		name:  fmt.Sprintf("holdem-%d.csv", b.records),
		shell: fmt.Sprintf("./showdown generate -n %d --rules holdem --format csv", b.records),
	}
	scored := forPeers(scoredHoldem(holdem))
	inLittleMemory := []string{"--rules", "holdem", "--format", "csv", "--memory", "64MiB", holdem.name}

	besideDuckDB := func(name string, in input) workload {
		return newWorkload(name, []input{short, in}, b.rank("showdown", in.name), b.duckDB("", in.name))
	}
	oneCore := b.rank("showdown, GOMAXPROCS=1", short.name)
	oneCore.command = append([]string{"env", "GOMAXPROCS=1"}, oneCore.command...)

	workloads := []workload{
		b.besideAll("Names of 4 to 10 letters", b.records),
		besideDuckDB("Long names with a shared prefix", longNames(short, b.records)),
		besideDuckDB("Everyone has the same hand", sameHand(short)),
		besideDuckDB("Input already in order", inOrder(short)),
		newWorkload("Little memory", []input{short},
			b.rank("showdown, 128MiB", "--memory", "128MiB", short.name),
			b.rank("showdown, 128MiB, checkpointed", "--memory", "128MiB", "--checkpoint", "checkpoint", short.name),
			b.duckDB("SET memory_limit='256MB';", short.name),
		),
		newWorkload("Hold'em CSV to CSV with places", []input{holdem, scored},
			b.rank("showdown", "--rules", "holdem", "--format", "csv", holdem.name), b.duckDBPlaces(scored.name),
		),
		newWorkload("Scores of hold'em CSV to CSV in 64MiB", []input{holdem},
			program{name: "showdown", command: append([]string{b.showdown, "score", "-o", outputName}, inLittleMemory...)},
			apart(b.rank("showdown, rank", inLittleMemory...)),
		),
		newWorkload("The top 100", []input{short},
			b.rank("showdown, 64MiB", "--top", "100", "--memory", "64MiB", short.name), apart(shell("wc -l", "exec wc -l "+short.name)),
		),
		newWorkload("Ten times the records", []input{short, tenfold},
			b.rank("showdown, 256MiB", "--memory", "256MiB", short.name),
			apart(b.rank("showdown, 256MiB, "+humanize.Comma(int64(10*b.records))+" records", "--memory", "256MiB", tenfold.name)),
		),
		b.besideAll("100,000 records", 100_000),
		newWorkload("One core", []input{short}, b.rank("showdown", short.name), oneCore),
	}
	if b.broker != "" {
		workloads = append(workloads, b.topicWorkload(), b.encodingsWorkload(registry))
	}
	if b.bucket != "" {
		workloads = append(workloads, b.s3Workloads(short, holdem)...)
	}
	return append(append(workloads, b.roomWorkloads()...), b.leagueWorkload())
}

func (b *bench) besideAll(name string, records int) workload {
	short := shortNames(records)
	scored, ranked := forPeers(scoredLines(short)), forPeers(derived("ranked", short, "./showdown rank $in"))
	tabbed := forPeers(derived("tabbed", short, `tail -n +2 $in | tr ' ' '\t'`))
	floor := shell("the floor: read, write and sync",
		fmt.Sprintf("cat %s >/dev/null; dd if=%s of=out bs=1M conv=fsync status=none", short.name, ranked.name))
	return newWorkload(name, []input{short, scored, ranked, tabbed},
		b.rank("showdown", short.name), b.duckDB("", short.name), b.clickHouse(tabbed.name), b.polars(short.name), gnuSort(scored.name), floor,
	)
}

// s3Workloads set an object store against the local disk.
func (b *bench) s3Workloads(short, holdem input) []workload {
	folder := "s3://" + b.bucket + "/showdown-bench/"
	beside := func(name string, in input, made string, flags ...string) workload {
		stored := input{name: "stored-" + rand.Text(), shell: fmt.Sprintf("./showdown generate -n %d %s -o %s", b.records, made, folder+in.name)}
		both := b.rank("showdown, from and to S3", append(flags, "-o", folder+outputName, folder+in.name)...)
		both.writesToStore = true
		return newWorkload(name, []input{in, stored},
			b.rank("showdown", append(flags, in.name)...), b.rank("showdown, from S3", append(flags, folder+in.name)...), both)
	}
	return []workload{
		beside("S3: names", short, ""),
		beside("S3: hold'em CSV to CSV", holdem, "--rules holdem", "--rules", "holdem", "--format", "csv"),
	}
}

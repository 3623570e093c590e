//go:build unix

package main

import (
	"fmt"
	"slices"
	"strings"
)

// A roomJob is a job that a card room runs. DuckDB cannot score cards, so its copy of
// the input has each hand's category and class.
type roomJob struct {
	name   string
	input  func(b *bench, v variant, records int, scored bool) []input // The job reads the last of these inputs.
	output string                                                      // This is the output's format.
	flags  []string
	query  string // In this SQL, %s stands for the input.
}

const fullRanking = `WITH hands AS MATERIALIZED (SELECT name, hand, board, category, class::USMALLINT AS class FROM '%s'),
	places AS (SELECT class, (sum(count(*)) OVER (ORDER BY class) - count(*) + 1)::BIGINT AS place FROM hands GROUP BY class)
	SELECT place, name, hand, board, category, class FROM hands JOIN places USING (class) ORDER BY class, name, hand, board`

var roomJobs = []roomJob{
	{"Parquet to Parquet", roomsAs("parquet"), "parquet", nil, fullRanking},
	{"JSON Lines to CSV", roomsAs("json"), "csv", nil, fullRanking},
	{
		"Winners of each deal, from CSV", roomsAs("csv"), "csv",
		strings.Fields("--group-by deal --top 1 --with-ties --columns deal,name,class"),
		`SELECT deal, name, class FROM '%s' QUALIFY class = min(class) OVER (PARTITION BY deal) ORDER BY deal, name`,
	},
	{
		"Top 10 of each table, from Parquet", roomsAs("parquet"), "csv",
		strings.Fields("--memory 64MiB --group-by room --top 10 --columns room,name,class"),
		`SELECT room, name, class FROM '%s' QUALIFY row_number() OVER (PARTITION BY room ORDER BY class, name) <= 10 ORDER BY room, class, name`,
	},
	{
		"Top 100 players, from Parquet", roomsAs("parquet"), "csv",
		strings.Fields("--memory 64MiB --best-per-player --top 100 --columns name,class"),
		`SELECT name, min(class) AS class FROM '%s' GROUP BY name ORDER BY 2, 1 LIMIT 100`,
	},
	{
		"Hourly top 3 of nested events", roomEvents, "csv",
		append(strings.Fields("--unnest players --window 1h --top 3 --columns window,name,class --where"), "stake >= 2"),
		`SELECT strftime(hour, '%%Y-%%m-%%dT%%H:%%M:%%SZ') AS window, name, class
		FROM (SELECT date_trunc('hour', time) AS hour, unnest(players, recursive := true) FROM '%s' WHERE stake >= 2)
		QUALIFY row_number() OVER (PARTITION BY hour ORDER BY class, name) <= 3 ORDER BY hour, class, name`,
	},
}

// ours returns the job's inputs, and the showdown command that does the job.
func (j roomJob) ours(b *bench, v variant, name string, records int, flags ...string) ([]input, program) {
	inputs := j.input(b, v, records, false)
	args := slices.Concat([]string{"--rules", "holdem", "--format", j.output}, j.flags, flags, []string{inputs[len(inputs)-1].name})
	return inputs, b.rank(name, args...)
}

func (j roomJob) besideDuckDB(b *bench, v variant, records int) workload {
	inputs, ours := j.ours(b, v, "showdown", records)
	scored := j.input(b, v, records, true)
	query := fmt.Sprintf(j.query, scored[len(scored)-1].name)
	w := workload{name: j.name, inputs: slices.Concat(inputs, scored), programs: []program{ours, {
		name: "DuckDB, scored input", peer: true, command: []string{b.duckdb, "-c", fmt.Sprintf("COPY (%s) TO 'out' (FORMAT %s)", query, j.output)},
	}}}
	if j.output == "parquet" {
		_, tight := j.ours(b, v, "showdown, 64MiB", records, "--memory", "64MiB")
		w.programs = append(w.programs, tight)
	}
	return w
}

// tenfold does the job on few records and on ten times as many, in the same memory.
func (j roomJob) tenfold(b *bench, records int) workload {
	var memory []string
	if !slices.Contains(j.flags, "--memory") {
		memory = []string{"--memory", "256MiB"}
	}
	few, small := j.ours(b, variant{}, "showdown", records, memory...)
	many, large := j.ours(b, variant{}, "showdown, ten times the records", 10*records, memory...)
	return workload{name: "Growth: " + j.name, inputs: slices.Concat(few, many), programs: []program{small, apart(large)}}
}

func (b *bench) roomWorkloads() (all []workload) {
	records := b.records / 2
	for _, job := range roomJobs {
		all = append(all, job.besideDuckDB(b, variant{}, records))
	}
	for _, job := range []roomJob{
		{name: "rows", input: roomsAs("csv"), output: "csv"},
		{name: "events", input: roomEvents, output: "csv", flags: []string{"--unnest", "players"}},
	} {
		inputs, plain := job.ours(b, variant{}, "showdown", records)
		_, filtered := job.ours(b, variant{}, "showdown, two comparisons", records, "--where", `deal > 0 and room != "none"`)
		all = append(all, workload{name: "A filter that keeps all " + job.name, inputs: inputs, programs: []program{plain, filtered}})
	}
	for _, job := range roomJobs {
		all = append(all, job.tenfold(b, records))
	}
	return slices.Concat(all, b.standingsWorkloads(), []workload{b.smallHistories()}, b.variantWorkloads())
}

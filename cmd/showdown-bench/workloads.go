//go:build unix

package main

import (
	"fmt"
	"strconv"
)

// A workload is an input and the programs that rank it, showdown first.
type workload struct {
	name     string
	prepare  func() error
	programs []program
}

const duckQuery = `COPY (SELECT name
FROM read_csv('%s', delim=' ', skip=1, header=false, auto_detect=false, quote='',
              columns={name:'VARCHAR', hand:'VARCHAR'})
JOIN read_csv('classes.csv', header=false, auto_detect=false,
              columns={hand:'VARCHAR', class:'USMALLINT'}) USING (hand)
ORDER BY class, name) TO 'out' (HEADER false, QUOTE '')`

func (b *bench) workloads() []workload {
	input := fmt.Sprintf("short-%d.txt", b.records)
	workloads := []workload{{
		name:    "short names",
		prepare: func() error { return b.generate(input, "-n", strconv.Itoa(b.records)) },
		programs: []program{
			{name: "showdown", command: []string{b.showdown, "rank", "-o", outputName, input}},
			{name: "DuckDB", command: []string{b.duckdb, "-c", fmt.Sprintf(duckQuery, input)}},
		},
	}}
	if b.broker != "" {
		workloads = append(workloads, b.topicWorkload())
	}
	return workloads
}

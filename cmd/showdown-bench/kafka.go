//go:build unix

package main

import (
	"crypto/rand"
	"fmt"
	"path/filepath"
	"strconv"
)

// topicWorkload sets a whole ranking against kcat merely dumping the topic.
func (b *bench) topicWorkload() workload {
	records, topic := b.records/4, "showdown-bench-"+rand.Text()
	input, url := fmt.Sprintf("short-%d.txt", records), "kafka://"+b.broker+"/"+topic
	return workload{
		name: "kafka",
		prepare: func() error {
			if err := b.generate(input, "-n", strconv.Itoa(records)); err != nil {
				return err
			}
			if err := run(b.showdown, "generate", "-n", "0", "--create-topic", "--partitions", "6", "-o", url); err != nil {
				return err
			}
			return run("kcat", "-P", "-b", b.broker, "-t", topic, "-l", filepath.Join(b.dir, input))
		},
		programs: []program{
			{name: "showdown", command: []string{b.showdown, "rank", "-o", outputName, url}},
			{name: "showdown from a file", command: []string{b.showdown, "rank", "-o", outputName, input}},
			// With its default queue, kcat pauses for a second whenever that fills.
			{name: "kcat dump", floor: true, command: []string{"sh", "-c", `exec "$@" >` + outputName, "-",
				"kcat", "-C", "-e", "-q", "-b", b.broker, "-t", topic, "-X", "fetch.wait.max.ms=10",
				"-X", "queued.min.messages=10000000", "-X", "queued.max.messages.kbytes=2000000"}},
		},
	}
}

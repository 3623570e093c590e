//go:build unix

package main

import (
	"slices"
	"strings"
	"testing"
)

func TestBaselineGetsTheSameArguments(t *testing.T) {
	b := bench{showdown: "/new", baseline: "/old", records: 10, bucket: "bucket"}
	var names []string
	for _, w := range b.againstBaseline(b.workloads("")) {
		if len(w.programs) != 2 {
			t.Fatalf("%s has %d programs", w.name, len(w.programs))
		}
		current, baseline := w.programs[0], w.programs[1]
		names = append(names, current.name)
		want := strings.Replace(strings.Join(current.command, " "), "/new ", "/old ", 1)
		if got := strings.Join(baseline.command, " "); got != want || !slices.Contains(current.command, "/new") {
			t.Errorf("%s: %v is raced against %v", w.name, current.command, baseline.command)
		}
		if current.apart || baseline.apart {
			t.Errorf("%s: the outputs are not compared", w.name)
		}
		if baseline.exitCode != current.exitCode {
			t.Errorf("%s: the baseline must exit %d, and showdown %d", w.name, baseline.exitCode, current.exitCode)
		}
		if toStore := strings.Contains(want, "-o s3://"); current.writesToStore != toStore || baseline.writesToStore != toStore {
			t.Errorf("%s: %v is taken to write to the wrong place", w.name, current.command)
		}
		for _, in := range w.inputs {
			if strings.HasPrefix(in.name, "scored-") {
				t.Errorf("%s makes %s, which only peers read", w.name, in.name)
			}
		}
	}
	for _, name := range []string{"showdown, GOMAXPROCS=1", "showdown, 128MiB, checkpointed", "showdown, 256MiB, 100 records"} {
		if !slices.Contains(names, name) {
			t.Errorf("%q is not raced", name)
		}
	}
}

//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// findBaseline makes the baseline's path absolute, since programs run in the folder of the inputs.
func (b *bench) findBaseline() error {
	if b.baseline == "" {
		return nil
	}
	path, err := exec.LookPath(b.baseline)
	if err != nil {
		return fmt.Errorf("-baseline: %w", err)
	}
	if sameFile(path, b.showdown) {
		return fmt.Errorf("-baseline: the build would overwrite %s; copy it out of -dir", path)
	}
	b.baseline, err = filepath.Abs(path)
	return err
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// againstBaseline returns one workload for each showdown program: that program,
// then the baseline with the same arguments.
func (b *bench) againstBaseline(workloads []workload) (pairs []workload) {
	for _, w := range workloads {
		inputs := slices.DeleteFunc(slices.Clone(w.inputs), func(in input) bool { return in.peerOnly })
		for _, p := range w.programs {
			binary := slices.Index(p.command, b.showdown)
			if binary < 0 {
				continue
			}
			p.apart = false // the two of a pair always do the same work
			baseline := p
			baseline.name, baseline.command, baseline.peer = "baseline", slices.Clone(p.command), true
			baseline.command[binary] = b.baseline
			pairs = append(pairs, newWorkload(w.name, inputs, p, baseline))
		}
	}
	return pairs
}

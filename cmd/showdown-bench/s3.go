//go:build unix

package main

import (
	"crypto/rand"
	"fmt"
)

// s3Workloads set an object store against the local disk.
func (b *bench) s3Workloads(short, holdem input) []workload {
	folder := "s3://" + b.bucket + "/showdown-bench/"
	beside := func(name string, in input, made string, flags ...string) workload {
		stored := input{name: "stored-" + rand.Text(), shell: fmt.Sprintf("./showdown generate -n %d %s -o %s", b.records, made, folder+in.name)}
		both := apart(b.rank("showdown, from and to S3", append(flags, "-o", folder+outputName, folder+in.name)...))
		return newWorkload(name, []input{in, stored},
			b.rank("showdown", append(flags, in.name)...), b.rank("showdown, from S3", append(flags, folder+in.name)...), both)
	}
	return []workload{
		beside("S3: names", short, ""),
		beside("S3: hold'em CSV to CSV", holdem, "--rules holdem", "--rules", "holdem", "--format", "csv"),
	}
}

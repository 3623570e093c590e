package pipeline

import (
	"cmp"
	"slices"

	"github.com/showdown/showdown/pipeline/internal/location"
)

// Scheme returns the start of an address, such as "s3://" or "gs://", or "" if it is a path on this machine.
func Scheme(address string) string { return location.SchemePrefix(address) }

// respellAddresses lets the job see that s3a://bucket/key and s3://bucket/key are one object.
func (c *Config) respellAddresses() {
	c.Inputs = slices.Clone(c.Inputs) // they are the caller's
	for i, input := range c.Inputs {
		c.Inputs[i] = location.Canonical(input)
	}
	for _, address := range []*string{&c.Output, &c.Rejects, &c.Summary, &c.Aliases} {
		*address = location.Canonical(*address)
	}
}

// checkAddresses keeps an address of a kind that is not known from being taken for a path.
func (c *Config) checkAddresses() error {
	err := cmp.Or(
		location.CheckOutput("--output", c.Output), location.CheckOutput("--rejects", c.Rejects), location.CheckOutput("--summary", c.Summary),
		checkOnDisk("--checkpoint", c.Checkpoint), checkOnDisk("--tmp-dir", c.TmpDir), location.CheckInput(c.Aliases),
	)
	for _, input := range c.Inputs {
		err = cmp.Or(err, location.CheckInput(input))
	}
	return err
}

func checkOnDisk(flag, folder string) error {
	if scheme := Scheme(folder); scheme != "" {
		return usagef("%s needs a folder on a disk, not %s…", flag, scheme)
	}
	return nil
}

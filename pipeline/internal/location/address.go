package location

import (
	"regexp"

	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/kafka"
	"github.com/showdown/showdown/pipeline/internal/s3"
)

// s3Spelling matches the start of an address in S3. Spark's users write s3a:// or s3n://.
var s3Spelling = regexp.MustCompile(`^(?i:s3[an]?)://`)

// Canonical spells an address as the names of objects do, so that the two can be compared.
func Canonical(address string) string { return s3Spelling.ReplaceAllLiteralString(address, s3.Scheme) }

// schemeLike also matches a scheme with only one slash. A single letter is a drive of Windows.
var schemeLike = regexp.MustCompile(`^\s*[A-Za-z][\w+.-]+:(?:\w+:)*[/\\]+`)

// SchemePrefix returns the start of an address up to its slashes, such as "gs://", or "" for a
// path. Messages quote no more than that, since the rest may hold a password.
func SchemePrefix(address string) string { return schemeLike.FindString(address) }

func unknownScheme(address string) string {
	if IsRemote(address) || kafka.IsURL(address) {
		return ""
	}
	return SchemePrefix(address)
}

const knownSchemes = "an address must begin with s3:// or kafka://, and a path that looks like one with ./"

// CheckInput refuses an address of a kind that cannot be read.
func CheckInput(address string) error {
	if start := unknownScheme(address); start != "" {
		return fault.Inputf(start+"…", "this kind of address is not read: %s", knownSchemes)
	}
	return nil
}

// CheckOutput refuses an address of a kind that cannot be written.
func CheckOutput(flag, address string) error {
	if start := unknownScheme(address); start != "" {
		return fault.Usagef(fault.FieldOf(flag), "%s %s…: this kind of address is not written: %s", flag, start, knownSchemes)
	}
	return nil
}

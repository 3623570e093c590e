package s3

import (
	"errors"
	"strings"
	"unicode/utf8"
)

// Scheme begins every address.
const Scheme = "s3://"

// A Path is where an object is, or a prefix of the keys of several objects.
type Path struct{ Bucket, Key string }

// Parse takes a key as it is written: an address is not a URL, and has no escapes.
// An error does not quote the address, which may hold a password.
func Parse(address string) (Path, error) {
	const inBucketName = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_"
	bucket, key, _ := strings.Cut(strings.TrimPrefix(address, Scheme), "/")
	switch {
	case strings.Trim(bucket, ".") == "" || strings.Trim(bucket, inBucketName) != "":
		return Path{}, errors.New("an S3 address is s3://BUCKET/KEY, and a bucket's name has only letters, digits, dots and hyphens; " +
			"a host goes in AWS_ENDPOINT_URL, and keys in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY")
	case !utf8.ValidString(key):
		return Path{}, errors.New("the key in an S3 address must be UTF-8")
	}
	return Path{bucket, key}, nil
}

func (p Path) String() string { return Scheme + p.Bucket + "/" + p.Key }

// Folder returns what the keys below a path begin with.
func (p Path) Folder() Path {
	if p.Key != "" && !strings.HasSuffix(p.Key, "/") {
		p.Key += "/"
	}
	return p
}

package location

import "slices"

// schemes are tried in order. The last owns every address.
var schemes = []*scheme{
	&stdioScheme,
	&kafkaScheme,
	&s3Scheme,
	&fileScheme,
}

func schemeOf(address string) *scheme {
	return schemes[slices.IndexFunc(schemes, func(s *scheme) bool { return s.owns(address) })]
}

// IsTopic reports whether an address holds messages.
func IsTopic(address string) bool { return schemeOf(address) == &kafkaScheme }

// IsRemote reports whether an address is in an object store.
func IsRemote(address string) bool { return s3Spelling.MatchString(address) }

// IsFile reports whether an address is a path on this machine.
func IsFile(address string) bool { return schemeOf(address) == &fileScheme }

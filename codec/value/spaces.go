package value

// wideSpaces are no-break spaces: in UTF-8, in Windows-1252, and converted to UTF-8 twice.
var wideSpaces = []string{"\u00a0", "\u202f", "\xa0", "Â\u00a0"}

// CutSpace takes one space of any kind from the start of some text.
func CutSpace(text []byte) []byte {
	switch {
	case len(text) == 0:
	case text[0] == ' ':
		return text[1:]
	case text[0] >= 0x80:
		for _, space := range wideSpaces {
			if HasPrefix(text, space) {
				return text[len(space):]
			}
		}
	}
	return text
}

// TrimSpaces takes spaces of any kind from the start of some text.
func TrimSpaces(text []byte) []byte {
	for len(text) > 0 && (text[0] == ' ' || text[0] >= 0x80) {
		rest := CutSpace(text)
		if len(rest) == len(text) {
			break
		}
		text = rest
	}
	return text
}

// HasPrefix is [bytes.HasPrefix] for a string.
func HasPrefix(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && string(text[:len(prefix)]) == prefix
}

// IsLetter reports whether a byte is a letter of ASCII.
func IsLetter(char byte) bool { return char|0x20-'a' < 26 }

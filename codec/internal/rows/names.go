package rows

import "github.com/showdown/showdown/codec/internal/record"

// Names encodes one name a line.
func Names(Output) AppendFunc { return appendNames }

func appendNames(dst []byte, records []record.Record) []byte {
	const short = 16
	for i := range records {
		name, at := records[i].Fields, len(dst)
		if len(name) < short && cap(name) >= short && cap(dst)-at >= short {
			// One fixed-width move has no branch on the length to mispredict.
			moved := [short]byte(name[:short])
			*(*[short]byte)(dst[at : at+short]) = moved
			dst = dst[:at+len(name)]
		} else {
			dst = append(dst, name...)
		}
		dst = append(dst, '\n')
	}
	return dst
}

package rows

import "github.com/showdown/showdown/codec/internal/record"

// Names encodes one name a line.
func Names(Output) AppendFunc { return appendNames }

func appendNames(dst []byte, records []record.Record) []byte {
	for i := range records {
		dst = append(appendShort(dst, records[i].Fields), '\n')
	}
	return dst
}

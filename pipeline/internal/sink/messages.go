package sink

import (
	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/key"
)

// ToMessages opens sinks that call send with each row, less its line feed. The key is
// nil if it is empty. Both are valid only during the call.
func ToMessages(send func(key, value []byte) error) Opener {
	return func(form Form) (Sink, error) { return messageSink{form, send}, nil }
}

type messageSink struct {
	form Form
	send func(key, value []byte) error
}

func (s messageSink) NewEncoder() Encoder {
	rows, encode := key.NewUnpacker(s.form.Columns), s.form.Format.NewEncoder()
	keys, encodeKey := key.NewUnpacker(s.form.Keys), codec.Output{Format: "csv", Columns: key.Headings(s.form.Keys)}.NewEncoder()
	one := new(key.Ranked)
	return func(to *Rows, records *key.Ranked) {
		for row := range records.Len() {
			one.SetRecords(records.Record(row))
			switch batch := keys.Unpack(one); {
			case len(batch.Columns) == 1:
				to.Data = append(to.Data, batch.Columns[0].Text(batch.Rows).At(0)...)
			case len(batch.Columns) > 1: // the key is then a row of CSV
				to.Data = encodeKey(to.Data, batch)
				to.Data = to.Data[:len(to.Data)-1]
			}
			keyEnd := len(to.Data)
			to.Data = encode(to.Data, rows.Unpack(one))
			to.ends = append(to.ends, keyEnd, len(to.Data))
		}
	}
}

func (s messageSink) Write(rows *Rows) error {
	for start, ends := 0, rows.ends; len(ends) > 0; start, ends = ends[1], ends[2:] {
		var key []byte
		if ends[0] > start {
			key = rows.Data[start:ends[0]]
		}
		if err := s.send(key, rows.Data[ends[0]:ends[1]-1]); err != nil {
			return err
		}
	}
	return nil
}

func (messageSink) Close() error { return nil }

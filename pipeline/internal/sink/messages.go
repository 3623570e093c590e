package sink

import "github.com/showdown/showdown/codec"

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
	encode := s.form.NewEncoder()
	var appendKey func([]byte, *codec.Record) []byte
	if s.form.NewKeyEncoder != nil {
		appendKey = s.form.NewKeyEncoder()
	}
	return func(to *Rows, records []codec.Record) {
		for i := range records {
			if appendKey != nil {
				to.Data = appendKey(to.Data, &records[i])
			}
			keyEnd := len(to.Data)
			to.Data = encode(to.Data, records[i:i+1])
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

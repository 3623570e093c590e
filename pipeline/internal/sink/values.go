package sink

import "github.com/showdown/showdown/codec"

// ToValues opens sinks that call take with each batch of rows as Go values, which it may
// keep. After the last, they call it with none.
func ToValues(take func([]codec.Row) error) Opener {
	return func(form Form) (Sink, error) { return valueSink{form, take}, nil }
}

type valueSink struct {
	form Form
	take func([]codec.Row) error
}

func (s valueSink) NewEncoder() Encoder {
	rowOf := s.form.NewRowMaker()
	return func(to *Rows, records []codec.Record) {
		for i := range records {
			to.values = append(to.values, rowOf(&records[i]))
		}
	}
}

func (s valueSink) Write(rows *Rows) error { return s.take(rows.values) }
func (s valueSink) Close() error           { return s.take(nil) }

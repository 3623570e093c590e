package rows

import (
	"bytes"
	"io"
	"regexp"

	"github.com/showdown/showdown/codec/internal/record"
)

// Delimited is CSV or TSV, by its separator. Both quote as RFC 4180 does.
type Delimited byte

// Rows returns an encoder of rows.
func (d Delimited) Rows(out Output) AppendFunc { return d.newEncoder(out).appendRows }

type delimitedEncoder struct {
	Delimited
	*cells
	plain []bool // by column
	frame frame
}

func (d Delimited) newEncoder(out Output) *delimitedEncoder {
	e := &delimitedEncoder{Delimited: d, cells: newCells(out)}
	for _, column := range out.Columns {
		e.plain = append(e.plain, isPlain(column))
	}
	e.frame = e.findFrame()
	return e
}

func (e *delimitedEncoder) appendRows(dst []byte, records []record.Record) []byte {
	for len(records) > 0 {
		tied := records[:countTied(records)]
		if len(tied) >= minTied && e.frame.to > 0 {
			dst = e.appendTied(dst, tied)
		} else {
			for i := range tied {
				dst = e.appendRecord(dst, &tied[i])
			}
		}
		records = records[len(tied):]
	}
	return dst
}

// appendRecord is the definition of the format.
func (e *delimitedEncoder) appendRecord(dst []byte, r *record.Record) []byte {
	return e.appendRow(dst, e.of(r), e.plain, e.FormulaGuard)
}

// Header writes the row of labels, and returns a writer for the rows below it.
func (d Delimited) Header(out Output, w io.Writer) (io.WriteCloser, error) {
	if out.NoHeader {
		return passThrough{w}, nil
	}
	_, err := w.Write(d.appendRow(nil, labels(out), make([]bool, len(out.Columns)), out.FormulaGuard))
	return passThrough{w}, err
}

func labels(out Output) (row [][]byte) {
	for _, column := range out.Columns {
		row = append(row, []byte(column.Label))
	}
	return row
}

func (d Delimited) appendRow(dst []byte, values [][]byte, plain []bool, guard bool) []byte {
	if len(values) == 1 && len(values[0]) == 0 {
		return append(dst, "\"\"\n"...) // a blank line would be taken for no row
	}
	dst = d.appendCells(dst, values, plain, guard)
	dst[len(dst)-1] = '\n'
	return dst
}

// appendCells puts a separator after each.
func (d Delimited) appendCells(dst []byte, values [][]byte, plain []bool, guard bool) []byte {
	for i, value := range values {
		if plain[i] {
			dst = append(appendShort(dst, value), byte(d))
		} else {
			dst = append(d.appendCell(dst, value, guard), byte(d))
		}
	}
	return dst
}

func (d Delimited) appendCell(dst, value []byte, guard bool) []byte {
	if guard && isFormula(value) {
		value = append([]byte{'\''}, value...)
	}
	for _, char := range value {
		if char <= ',' && (char == byte(d) || char == '"' || char == '\n' || char == '\r') {
			dst = append(append(dst, '"'), bytes.ReplaceAll(value, []byte(`"`), []byte(`""`))...)
			return append(dst, '"')
		}
	}
	return appendShort(dst, value)
}

var plainNumber = regexp.MustCompile(`^[+-](\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?$`)

var startsFormula = [256]bool{'=': true, '@': true, '\t': true, '\r': true, '+': true, '-': true}

// isFormula reports whether a spreadsheet would run the value.
func isFormula(value []byte) bool {
	return len(value) > 0 && startsFormula[value[0]] && !plainNumber.Match(value)
}

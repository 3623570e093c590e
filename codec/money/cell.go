package money

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"

	"github.com/showdown/showdown/engine/deal"
)

var pointOrThousands = regexp.MustCompile(`^\D*[1-9]\d{0,2}\.\d{3}\D*$`)

// ParseCell reads a whole cell of a table, which may be negative. The format may know the cell to be a number, so that a point in it is sure to be a decimal point.
func ParseCell(cell []byte, isNumber bool) (m Money, err error) {
	if !isNumber && bytes.IndexByte(cell, '.') >= 0 && pointOrThousands.Match(cell) {
		return m, fmt.Errorf("%.40q could have decimals or thousands: write it with two decimals, or with no point", cell)
	}
	text, isNegative := bytes.CutPrefix(cell, []byte{'-'})
	for _, notation := range [...]Notation{English, Local} {
		if m, rest, ok := notation.CutPrice(text); ok && len(rest) == 0 {
			if isNegative {
				m.Amount = -m.Amount
			}
			return m, nil
		}
	}
	number, err := strconv.ParseFloat(string(cell), 64) // A formula may have given it many decimals.
	amount, inRange := deal.FromFloat(number)
	if err != nil || !inRange {
		return m, fmt.Errorf("%.40q is not an amount", cell)
	}
	return Money{Amount: amount}, nil
}

package money

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"strconv"

	"github.com/showdown/showdown/engine/deal"
)

var threeDigitsAfterMark = regexp.MustCompile(`^\D*[1-9]\d{0,2}[.,]\d{3}\D*$`)

// checkMark refuses a cell whose only mark could set off decimals or thousands.
func checkMark(cell []byte, mark byte) error {
	if bytes.IndexByte(cell, mark) >= 0 && threeDigitsAfterMark.Match(cell) {
		return fmt.Errorf("%.40q could have decimals or thousands: write it with two decimals, or with no %q", cell, mark)
	}
	return nil
}

// ParseNumber is [ParseCell] for a cell that is no money, and so may well have three decimals after a comma.
func ParseNumber(cell []byte, isNumber bool) (deal.Amount, error) {
	m, err := ParseCell(cell, isNumber)
	return m.Amount, cmp.Or(err, checkMark(cell, ','))
}

// ParseCell reads a whole cell of a table, which may be negative. The format may know the cell to be a number, so that a point in it is sure to be a decimal point.
func ParseCell(cell []byte, isNumber bool) (m Money, err error) {
	if err := checkMark(cell, '.'); err != nil && !isNumber {
		return m, err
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

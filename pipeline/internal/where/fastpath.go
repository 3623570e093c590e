package where

import (
	"bytes"
	"cmp"
	"math/big"
	"slices"
	"time"

	"github.com/expr-lang/expr/ast"

	"github.com/showdown/showdown/codec/value"
)

// An order compares a cell that is not empty with a literal.
type order func(cell []byte) (int, error)

// plainTest returns nil unless a node is a column alone, or compares one with literals.
func (c *compiler) plainTest(node ast.Node) test {
	if alone := columnOf(node); alone != nil {
		return func(cells [][]byte) (bool, error) {
			if len(cells[alone.number]) == 0 {
				return false, nil
			}
			if isList(cells[alone.number]) {
				return false, notOneValue(alone.name)
			}
			truth, err := value.ParseBool(cells[alone.number])
			return truth, inColumn(alone.name, err)
		}
	}
	n, negated := comparisonOf(node)
	if n == nil {
		return nil
	}
	if list, ok := n.Right.(*ast.ArrayNode); ok && n.Operator == "in" && columnOf(n.Left) != nil {
		return c.listTest(columnOf(n.Left), list.Nodes, negated)
	}
	outcome, isComparison := outcomes[n.Operator]
	tested, literal := columnOf(n.Left), n.Right
	if tested == nil {
		tested, literal = columnOf(n.Right), n.Left
		slices.Reverse(outcome[:])
	}
	compare := c.orderBeside(literal, outcome[0] != outcome[2])
	if !isComparison || tested == nil || compare == nil {
		return nil
	}
	return func(cells [][]byte) (bool, error) {
		cell := cells[tested.number]
		if len(cell) == 0 {
			return false, nil
		}
		if isList(cell) {
			return false, notOneValue(tested.name)
		}
		result, err := compare(cell)
		if err != nil {
			return false, inColumn(tested.name, err)
		}
		return outcome[result+1], nil
	}
}

// listTest looks a cell up, if the list is all plain text or all numbers.
func (c *compiler) listTest(tested *column, items []ast.Node, negated bool) test {
	texts := make(map[string]bool)
	var numbers []value.Decimal
	for _, item := range items {
		if text, ok := item.(*ast.StringNode); ok && !c.isTime(text.Value) && !isDuration(text.Value) {
			texts[text.Value] = true
		} else if number := c.numberOf(item); number != nil {
			numbers = append(numbers, asDecimal(number))
		} else {
			return nil
		}
	}
	if len(texts) > 0 && len(numbers) > 0 {
		return nil
	}
	byValue := func(a, b value.Decimal) int { return a.Compare(&b) }
	slices.SortFunc(numbers, byValue)
	return func(cells [][]byte) (bool, error) {
		cell := cells[tested.number]
		if isList(cell) {
			return false, notOneValue(tested.name)
		}
		if len(cell) == 0 || numbers == nil {
			return len(cell) > 0 && texts[string(cell)] != negated, nil
		}
		number, err := value.ParseDecimal(cell)
		_, found := slices.BinarySearchFunc(numbers, number, byValue)
		return found != negated && err == nil, inColumn(tested.name, err)
	}
}

func (c *compiler) isTime(text string) bool {
	_, ok := c.Clock.Read([]byte(text))
	return ok
}

func isDuration(text string) bool {
	_, ok := value.ReadDuration([]byte(text))
	return ok
}

func asDecimal(number *big.Rat) value.Decimal {
	decimals, _ := number.FloatPrec() // a literal has an end
	exact, _ := value.ReadDecimal([]byte(number.FloatString(decimals)))
	return exact
}

// orderBeside returns nil unless a node is a number, or a string that is no duration.
func (c *compiler) orderBeside(node ast.Node, ordering bool) order {
	if number := c.numberOf(node); number != nil {
		return numberOrder(number)
	}
	literal, ok := node.(*ast.StringNode)
	if !ok || isDuration(literal.Value) {
		return nil
	}
	text := []byte(literal.Value)
	if at, isTime := c.Clock.Read(text); isTime {
		return c.timeOrder(at, ordering)
	}
	return func(cell []byte) (int, error) { return bytes.Compare(cell, text), nil }
}

func (c *compiler) timeOrder(literal time.Time, ordering bool) order {
	return func(cell []byte) (int, error) {
		at, err := c.Clock.Parse(cell)
		if err != nil && !ordering {
			return 1, nil
		}
		return at.Compare(literal), err
	}
}

// numberOrder compares in billionths where both numbers fit, and whole numbers by their digits.
func numberOrder(number *big.Rat) order {
	literal := asDecimal(number)
	digits := literal.Append(nil)
	small, literalFits := billionths(digits)
	literalIsWhole := isWhole(digits)
	return func(cell []byte) (int, error) {
		if scaled, fits := billionths(cell); fits && literalFits {
			return cmp.Compare(scaled, small), nil
		}
		if literalIsWhole && isWhole(cell) {
			return cmp.Or(cmp.Compare(len(cell), len(digits)), bytes.Compare(cell, digits)), nil
		}
		exact, err := value.ParseDecimal(cell)
		return exact.Compare(&literal), err
	}
}

// isWhole reports whether a text is at most 19 digits, with no zero before another.
func isWhole(text []byte) bool {
	for _, char := range text {
		if char-'0' > 9 {
			return false
		}
	}
	return len(text) == 1 || len(text) <= 19 && text[0] != '0'
}

var powersOfTen = [...]int64{1e9, 1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 1e2, 1e1, 1}

// billionths reads at most nine characters: digits, with perhaps a point between two.
func billionths(text []byte) (scaled int64, ok bool) {
	if len(text) > 9 {
		return 0, false
	}
	decimals := 0
	for i, char := range text {
		switch {
		case char-'0' <= 9:
			scaled = 10*scaled + int64(char-'0')
		case char == '.' && decimals == 0 && i < len(text)-1:
			decimals = len(text) - 1 - i
		default:
			return 0, false
		}
	}
	return scaled * powersOfTen[decimals], true
}

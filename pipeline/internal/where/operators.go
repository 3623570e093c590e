package where

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/showdown/showdown/codec/value"
)

// An operand is a cell, a list, a *big.Rat, null, nil for what is empty, or a value of the language.

// A cell is text that has no type yet. It is never empty.
type cell struct{ column, text string }

// null is the literal nil, with which an empty cell can be found.
type null struct{}

func cellOf(cells [][]byte, c column) any {
	if len(cells[c.number]) == 0 {
		return nil
	}
	if isList(cells[c.number]) {
		return list{c.name, gjson.Parse(string(cells[c.number][1:]))}
	}
	return cell{c.name, string(cells[c.number])}
}

// plain returns an operand as the rest of the language takes it.
func plain(operand any) any {
	switch v := operand.(type) {
	case nil, null:
		return ""
	case cell:
		return v.text
	case list:
		return plainJSON(v.array)
	case *big.Rat:
		if v.IsInt() && v.Num().IsInt64() {
			return int(v.Num().Int64())
		}
		rounded, _ := v.Float64()
		return rounded
	}
	return operand
}

// inColumn names the column in the error of a cell.
func inColumn(column string, err error) error {
	if err == nil || column == "" {
		return err
	}
	return fmt.Errorf("column %q: %w", column, err)
}

// asCell takes any text for a cell.
func asCell(operand any) (c cell, ok bool) {
	if text, ok := operand.(string); ok {
		return cell{text: text}, true
	}
	c, ok = operand.(cell)
	return c, ok
}

// read gives a cell, or any text, a type. An operand that has it already stays as it is.
func read[T any](operand any, what string, parse func([]byte) (T, error)) (result T, err error) {
	if result, ok := operand.(T); ok {
		return result, nil
	}
	if l, isList := operand.(list); isList {
		return result, notOneValue(l.column)
	}
	c, ok := asCell(operand)
	if !ok {
		return result, fmt.Errorf("%.40v is not %s", plain(operand), what)
	}
	result, err = parse([]byte(c.text))
	return result, inColumn(c.column, err)
}

func asBool(operand any) (bool, error) {
	if operand == nil {
		return false, nil
	}
	return read(operand, "true or false", value.ParseBool)
}

func asNumber(operand any) (*big.Rat, error) {
	switch v := operand.(type) {
	case int:
		return big.NewRat(int64(v), 1), nil
	case float64:
		operand = strconv.FormatFloat(v, 'g', -1, 64)
	case time.Month, time.Weekday, int64:
		return big.NewRat(reflect.ValueOf(v).Int(), 1), nil
	}
	return read(operand, "a number", func(text []byte) (*big.Rat, error) {
		number, err := value.ParseDecimal(text)
		return number.Rat(), err
	})
}

// asFloat makes an empty cell NaN, which is empty again to our operators. A list stays one, for min and max.
func asFloat(operand any) (any, error) {
	switch operand.(type) {
	case nil:
		return math.NaN(), nil
	case list:
		return plain(operand), nil
	}
	number, err := asNumber(operand)
	if err != nil {
		return 0, err
	}
	rounded, _ := number.Float64()
	return rounded, nil
}

func isEmpty(operand any) bool {
	number, isFloat := operand.(float64)
	return operand == nil || isFloat && math.IsNaN(number)
}

func orElse(operand, otherwise any) any {
	if isEmpty(operand) {
		return otherwise
	}
	return operand
}

func either[T any](a, b any) bool {
	_, first := a.(T)
	_, second := b.(T)
	return first || second
}

// both reads two operands in one way.
func both[T any](a, b any, as func(any) (T, error)) (x, y T, err error) {
	x, errA := as(a)
	y, errB := as(b)
	return x, y, cmp.Or(errA, errB)
}

type operators struct{ clock *value.Clock }

func (o operators) asTime(operand any) (time.Time, error) {
	return read(operand, "a time", o.clock.Parse)
}

// outcomes says whether each comparison holds if its left is less, equal or greater.
var outcomes = map[string][3]bool{
	"==": {false, true, false}, "!=": {true, false, true},
	"<": {true, false, false}, "<=": {true, true, false},
	">": {false, false, true}, ">=": {false, true, true},
}

func (o operators) holds(operator string, a, b any) (bool, error) {
	switch empty := isEmpty(a) || isEmpty(b); {
	case either[null](a, b):
		return operator == "==" && empty || operator == "!=" && !empty, nil
	case empty:
		return false, nil
	}
	order, err := o.compare(a, b, operator != "==" && operator != "!=")
	return err == nil && outcomes[operator][order+1], err
}

func (o operators) compare(a, b any, ordering bool) (int, error) {
	left, leftIsText := asCell(a)
	right, rightIsText := asCell(b)
	switch {
	case leftIsText && rightIsText:
		return o.compareTexts(left, right, ordering)
	case either[list](a, b):
		return o.compareList(a, b, ordering)
	case either[time.Time](a, b):
		x, y, err := both(a, b, o.asTime)
		return x.Compare(y), err
	case either[time.Duration](a, b):
		x, y, err := both(a, b, asDuration)
		return cmp.Compare(x, y), err
	case either[bool](a, b):
		x, y, err := both(a, b, asBool)
		return strings.Compare(strconv.FormatBool(x), strconv.FormatBool(y)), err
	}
	x, y, err := both(a, b, asNumber)
	if err != nil {
		return 0, err
	}
	return x.Cmp(y), nil
}

func asDuration(operand any) (time.Duration, error) {
	return read(operand, "a duration", func(text []byte) (time.Duration, error) {
		if length, ok := value.ReadDuration(text); ok {
			return length, nil
		}
		return time.ParseDuration(string(text))
	})
}

// compareTexts takes a string or a cell that spells a time for one, and a cell that
// spells a number for one beside another cell. A cell that cannot follow is merely
// unequal, but has no order. Two texts such as 26:30 are durations.
func (o operators) compareTexts(a, b cell, ordering bool) (int, error) {
	if a.column != "" && b.column != "" && (isNumber(a) || isNumber(b)) {
		if x, y, err := both(a, b, asNumber); err == nil || ordering {
			return x.Cmp(y), err
		}
	}
	if x, ok := value.ReadDuration([]byte(a.text)); ok {
		if y, ok := value.ReadDuration([]byte(b.text)); ok {
			return cmp.Compare(x, y), nil
		}
	}
	_, leftIsTime := o.clock.Read([]byte(a.text))
	_, rightIsTime := o.clock.Read([]byte(b.text))
	if leftIsTime && (a.column == "" || b.column != "") || rightIsTime && (b.column == "" || a.column != "") {
		if x, y, err := both(a, b, o.asTime); err == nil || ordering {
			return x.Compare(y), err
		}
	}
	return strings.Compare(a.text, b.text), nil
}

// isNumber also holds for one that cannot be read, such as 1,200.
func isNumber(c cell) bool {
	_, ok := value.ReadDecimal([]byte(c.text))
	return ok || value.LooksLikeAmount([]byte(c.text))
}

func (o operators) calculate(operator string, a, b any) (any, error) {
	left, leftIsText := asCell(a)
	right, rightIsText := asCell(b)
	_, leftIsTime := o.clock.Read([]byte(left.text))
	switch {
	case isEmpty(a) || isEmpty(b):
		return nil, nil
	case operator == "+" && leftIsText && rightIsText && either[string](a, b):
		return left.text + right.text, nil
	case leftIsTime || either[time.Time](a, b) || either[time.Duration](a, b):
		return o.calculateTime(operator, a, b)
	}
	x, y, err := both(a, b, asNumber)
	switch {
	case err != nil:
		return nil, err
	case operator == "+":
		return new(big.Rat).Add(x, y), nil
	case operator == "-":
		return new(big.Rat).Sub(x, y), nil
	case operator == "*":
		return new(big.Rat).Mul(x, y), nil
	case y.Sign() == 0:
		return nil, errors.New("division by zero")
	}
	quotient := new(big.Rat).Quo(x, y)
	if operator == "/" {
		return quotient, nil
	}
	whole := new(big.Rat).SetInt(new(big.Int).Quo(quotient.Num(), quotient.Denom()))
	return whole.Sub(x, whole.Mul(whole, y)), nil
}

func (o operators) calculateTime(operator string, a, b any) (any, error) {
	at, err := o.asTime(a)
	span, isSpan := b.(time.Duration)
	switch {
	case err != nil:
		return nil, err
	case operator == "+" && isSpan:
		return at.Add(span), nil
	case operator == "-" && isSpan:
		return at.Add(-span), nil
	case operator == "-":
		earlier, err := o.asTime(b)
		return at.Sub(earlier), err
	}
	return nil, errors.New(`a time takes only + or - a duration, such as duration("1h"), or - another time`)
}

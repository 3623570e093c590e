package where

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// listMark begins a cell that is a list. No UTF-8 holds this byte, so text that looks like a list stays text.
const listMark = 0xff

// AppendList appends the cell that [Filter.Holds] takes for a list, given as an array of JSON.
func AppendList(dst, array []byte) []byte { return append(append(dst, listMark), array...) }

func isList(cell []byte) bool { return len(cell) > 0 && cell[0] == listMark }

// A list is the operand for such a cell. Its items are cells too, or lists, or objects.
type list struct {
	column string
	array  gjson.Result
}

func notOneValue(column string) error {
	return fmt.Errorf("column %q is a list: test its items with in, contains or any(), or count them with len()", column)
}

// items returns them as operands.
func (l list) items() (operands []any) {
	for _, item := range l.array.Array() {
		var operand any
		switch {
		case item.IsArray():
			operand = list{l.column, item}
		case item.IsObject():
			operand = plainJSON(item)
		case item.Type == gjson.String && item.Str != "":
			operand = cell{l.column, item.Str}
		case item.Type != gjson.String && item.Type != gjson.Null:
			operand = cell{l.column, item.Raw}
		}
		operands = append(operands, operand)
	}
	return operands
}

// plainJSON returns a value as the rest of the language takes it.
func plainJSON(v gjson.Result) any {
	switch {
	case v.IsArray():
		items := []any{}
		for _, item := range v.Array() {
			items = append(items, plainJSON(item))
		}
		return items
	case v.IsObject():
		fields := make(map[string]any)
		for key, field := range v.Map() {
			fields[key] = plainJSON(field)
		}
		return fields
	}
	if whole, err := strconv.Atoi(v.Raw); err == nil {
		return whole
	}
	return v.Value()
}

// itemsOf takes a list, a list of the language, or an empty cell, which has no items.
func itemsOf(operand any) (operands []any, err error) {
	switch v := operand.(type) {
	case nil:
		return nil, nil
	case list:
		return v.items(), nil
	case cell:
		return nil, fmt.Errorf("column %q: %.40q is text, not a list: search it with contains, or divide it with split()", v.column, v.text)
	case []any:
		return v, nil
	}
	items := reflect.ValueOf(operand)
	if items.Kind() != reflect.Slice {
		return nil, fmt.Errorf("%.40v is not a list", plain(operand))
	}
	for i := range items.Len() {
		operands = append(operands, items.Index(i).Interface())
	}
	return operands, nil
}

// asPlainList is for the functions of the language, which would take text for a list of bytes.
func asPlainList(operand any) (any, error) {
	if _, isList := operand.(list); isList {
		return plain(operand), nil
	}
	items, err := itemsOf(operand)
	return append([]any{}, items...), err
}

func asText(operand any) (string, error) {
	if l, isList := operand.(list); isList {
		return "", notOneValue(l.column)
	}
	text, ok := plain(operand).(string)
	if !ok {
		return "", fmt.Errorf("%.40v is not text", plain(operand))
	}
	return text, nil
}

// itemAt counts from the end if the index is negative. An item that the list lacks is empty.
func itemAt(operand, index any) (any, error) {
	items, err := itemsOf(operand)
	at, isWhole := index.(int)
	if at < 0 {
		at += len(items)
	}
	switch {
	case !isWhole:
		return nil, errors.New("the index of an item must be a whole number")
	case at < 0 || at >= len(items):
		return nil, err
	}
	return items[at], nil
}

func (o operators) isIn(operand, among any) (bool, error) {
	items, err := itemsOf(among)
	if l, isList := operand.(list); isList {
		return false, notOneValue(l.column)
	}
	_, mayMixTypes := among.(list) // an item of another type is then merely unequal
	for _, item := range items {
		if equal, err := o.holds("==", operand, item); equal || err != nil && !mayMixTypes {
			return equal, err
		}
	}
	return false, err
}

// contains tests the items of a list, and searches a text.
func (o operators) contains(whole, part any) (bool, error) {
	if _, isList := whole.(list); isList {
		return o.isIn(part, whole)
	}
	if whole == nil && !either[string](part, nil) { // it may stand for a list of numbers
		return false, nil
	}
	text, sought, err := both(whole, part, asText)
	return err == nil && strings.Contains(text, sought), err
}

// compareList is compare for operands of which one is a list. Lists have no order, so it returns 1 if they differ.
func (o operators) compareList(a, b any, ordering bool) (int, error) {
	l, isList := a.(list)
	if !isList {
		l, b = b.(list), a
	}
	others, err := itemsOf(b)
	if ordering || err != nil {
		return 0, notOneValue(l.column)
	}
	isEqual := func(item, other any) bool {
		equal, _ := o.holds("==", item, other) // an item of another type is merely unequal
		return equal || item == nil && other == nil
	}
	if !slices.EqualFunc(l.items(), others, isEqual) {
		return 1, nil
	}
	return 0, nil
}

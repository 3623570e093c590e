package pipeline

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strconv"

	"github.com/showdown/showdown/engine/deal"
	"github.com/showdown/showdown/pipeline/internal/query"
	"github.com/showdown/showdown/pipeline/internal/sink"
)

// structsOf yields the rows of a report as structs. The tags of T name its default columns, and its field More takes any others.
func structsOf[T any](ctx context.Context, config Config, report *query.Report) iter.Seq2[T, error] {
	var fields []reflect.StructField
	extended := *report
	extended.Columns = nil
	for _, field := range reflect.VisibleFields(reflect.TypeFor[T]()) {
		if label := field.Tag.Get("column"); label != "" {
			fields, extended.Columns = append(fields, field), append(extended.Columns, label)
		}
	}
	extended.Columns, extended.ShowsAll, config.Columns = slices.Concat(extended.Columns, config.Columns), true, nil
	return rowsOf(ctx, config, &extended, func(row sink.Row) (filled T, _ error) {
		all := reflect.ValueOf(&filled).Elem()
		for _, field := range fields {
			label := field.Tag.Get("column")
			if err := setField(all.FieldByIndex(field.Index), row.Columns[label]); err != nil {
				return filled, &UsageError{Reason: fmt.Sprintf("the column %s does not fit the field %s: %v", label, field.Name, err)}
			}
			delete(row.Columns, label)
		}
		if len(row.Columns) > 0 {
			all.FieldByName("More").Set(reflect.ValueOf(row.Columns))
		}
		return filled, nil
	})
}

// setField takes a value of [Row.Columns].
func setField(field reflect.Value, cell any) (err error) {
	if cell == nil {
		return nil
	}
	if field.Kind() == reflect.Pointer {
		field.Set(reflect.New(field.Type().Elem()))
		field = field.Elem()
	}
	number, _ := cell.(json.Number)
	switch to := field.Addr().Interface().(type) {
	case *deal.Amount:
		*to, err = deal.ParseAmount(string(number))
	case *int:
		*to, err = strconv.Atoi(string(number))
	case *float64:
		*to, err = number.Float64()
	default:
		if reflect.TypeOf(cell) != field.Type() { // A folder such as time=evening has given the column.
			return fmt.Errorf("%.40q is no %s", fmt.Sprint(cell), field.Type())
		}
		field.Set(reflect.ValueOf(cell))
	}
	return err
}

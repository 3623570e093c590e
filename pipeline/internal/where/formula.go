package where

import (
	"math"
	"math/big"
	"reflect"
	"slices"

	"github.com/expr-lang/expr/ast"
)

// functions are ours, beside the language's own. Each takes a number.
var functions = map[string]func(float64) float64{"sqrt": math.Sqrt, "ln": math.Log, "log10": math.Log10, "log2": math.Log2}

// A Formula is an expression that gives a number. It is immutable.
type Formula struct {
	// Columns are those that the expression names. Cells are given in this order.
	Columns []string
	run     program
}

// CompileFormula checks the expression.
func CompileFormula(text string, options Options) (*Formula, error) {
	f := new(Formula)
	return f, options.compile(text, &f.Columns, func(c *compiler, root ast.Node) (err error) {
		c.numberColumns(root)
		var kind reflect.Kind
		if f.run, kind, err = c.program(root, c.exact); err == nil && (kind == reflect.Bool || kind == reflect.Invalid || isCondition(root)) {
			return errorAt(root, "this is not a number: a condition gives one as in finish == 1 ? 10 : 0")
		}
		return err
	})
}

func isCondition(node ast.Node) bool {
	n, _ := comparisonOf(node)
	return n != nil && slices.Contains(comparisons, n.Operator)
}

// Of takes cells as [Filter.Holds] does. It returns nil if the result is empty, as it is after arithmetic with an empty cell.
func (f *Formula) Of(cells [][]byte) (*big.Rat, error) {
	result, err := f.run(cells)
	if err != nil || isEmpty(result) || result == "" || result == (null{}) {
		return nil, err
	}
	return asNumber(result)
}

// Package where compiles the expressions of --where, --having and --points, which are written in the language of expr-lang/expr.
//
// A cell is text until it is compared, and then takes the type of what it is compared
// with. One that cannot is an error, and an empty one makes the comparison false.
// Numbers are exact, in arithmetic too. A list of the input is a list of such cells.
//
// Read where.go and columns.go first. interpret.go, operators.go and lists.go define the meaning
// of every expression, and fastpath.go does plain comparisons without the interpreter. formula.go is for an expression that gives a number.
package where

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"github.com/showdown/showdown/codec/value"
)

// maxSize limits an expression, in bytes. It leaves room for a list of some thousand names.
const maxSize = 64 << 10

// A Filter is expressions that must all hold. It is immutable.
type Filter struct {
	// Columns are those that the expressions name. Cells are given in this order.
	Columns []string
	root    *condition
}

// A condition is an operator of logic with its operands, or else a test.
type condition struct {
	operator operator
	operands []*condition

	test    test
	columns []int // that the test reads
}

type operator uint8

const (
	and operator = iota
	or
	not
)

type test func(cells [][]byte) (bool, error)

// Options are what expressions need to know of the job.
type Options struct {
	// Flag has the expressions, and begins each error.
	Flag  string
	Clock *value.Clock
	// Choices lists all values of the columns that have few, so that a mistyped one is refused.
	Choices map[string][]string

	interpretAll bool // for tests
}

type compiler struct {
	Options
	columns *[]string // that the expressions so far have named
	source  file.Source
}

// Compile checks the expressions.
func Compile(expressions []string, options Options) (*Filter, error) {
	f := &Filter{root: &condition{operator: and}}
	for _, text := range expressions {
		err := options.compile(text, &f.Columns, func(c *compiler, root ast.Node) error {
			compiled, err := c.condition(root)
			f.root.operands = append(f.root.operands, compiled)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	if len(expressions) == 1 {
		f.root = f.root.operands[0]
	}
	return f, nil
}

// compile parses an expression, finds its columns, and leaves the rest to a function.
func (o Options) compile(text string, columns *[]string, finish func(*compiler, ast.Node) error) error {
	if len(text) > maxSize {
		return fmt.Errorf("%s is %d bytes long, over the limit of %d", o.Flag, len(text), maxSize)
	}
	c := &compiler{o, columns, file.NewSource(text)}
	tree, err := parser.ParseWithConfig(text, c.config())
	if err == nil {
		err = c.findColumns(&tree.Node)
	}
	if err == nil {
		err = finish(c, tree.Node)
	}
	if err != nil {
		return fmt.Errorf("%s %.200q: %w", o.Flag, text, explain(err))
	}
	return nil
}

func (c *compiler) condition(node ast.Node) (_ *condition, err error) {
	operator, operands := logicOf(node)
	compiled := &condition{operator: operator, operands: make([]*condition, len(operands))}
	for i, operand := range operands {
		if compiled.operands[i], err = c.condition(operand); err != nil {
			return nil, err
		}
	}
	if len(operands) > 0 {
		return compiled, nil
	}
	if err := c.checkChoices(node); err != nil {
		return nil, err
	}
	compiled.columns = c.numberColumns(node)
	if compiled.test = c.plainTest(node); compiled.test == nil || c.interpretAll {
		compiled.test, err = c.interpret(node)
	}
	return compiled, err
}

// logicOf returns no operands unless a node is "and", "or" or "not".
func logicOf(node ast.Node) (operator, []ast.Node) {
	switch n := node.(type) {
	case *ast.BinaryNode:
		switch n.Operator {
		case "and", "&&":
			return and, []ast.Node{n.Left, n.Right}
		case "or", "||":
			return or, []ast.Node{n.Left, n.Right}
		}
	case *ast.UnaryNode:
		if _, negated := comparisonOf(n); !negated && (n.Operator == "not" || n.Operator == "!") {
			return not, []ast.Node{n.Node}
		}
	}
	return 0, nil
}

// comparisonOf returns a node with two operands, or nil. The parser makes "a not in b"
// a "not" around "a in b", but it is one comparison, which an empty cell makes false.
func comparisonOf(node ast.Node) (comparison *ast.BinaryNode, negated bool) {
	if outer, ok := node.(*ast.UnaryNode); ok && outer.Operator == "not" {
		if inner, ok := outer.Node.(*ast.BinaryNode); ok && inner.Location() == outer.Location() {
			return inner, true
		}
	}
	comparison, _ = node.(*ast.BinaryNode)
	return comparison, false
}

var capitalWord = regexp.MustCompile(`\b(AND|OR|NOT|IN)\b`)

// explain puts an error on one line, with the cure for a habit from SQL.
func explain(err error) error {
	located, ok := errors.AsType[*file.Error](err)
	if !ok {
		return err
	}
	cure := ""
	switch {
	case strings.Contains(located.Message, `Operator("=")`):
		cure = ": write == to compare"
	case capitalWord.MatchString(located.Message):
		cure = ": write and, or, not and in with small letters"
	}
	return fmt.Errorf("at character %d: %s%s", located.From+1, located.Message, cure)
}

func errorAt(node ast.Node, format string, args ...any) error {
	return &file.Error{Location: node.Location(), Message: fmt.Sprintf(format, args...)}
}

// Holds takes the cells of Columns, without spaces around them. A list comes from [AppendList].
func (f *Filter) Holds(cells [][]byte) (bool, error) { return f.root.holds(cells) }

func (c *condition) holds(cells [][]byte) (bool, error) {
	if c.test != nil {
		return c.test(cells)
	}
	for _, operand := range c.operands {
		holds, err := operand.holds(cells)
		if c.operator == not {
			return !holds, err
		}
		if err != nil || holds == (c.operator == or) {
			return holds, err
		}
	}
	return c.operator == and, nil
}

// Excludes reports whether the cells that are not nil keep the filter from holding,
// whatever the others are.
func (f *Filter) Excludes(cells [][]byte) bool {
	holds, decided := f.root.decide(cells)
	return decided && !holds
}

func (c *condition) decide(cells [][]byte) (holds, decided bool) {
	if c.test != nil {
		if slices.ContainsFunc(c.columns, func(column int) bool { return cells[column] == nil }) {
			return false, false
		}
		holds, err := c.test(cells)
		return holds, err == nil // reading will report the error
	}
	all := true
	for _, operand := range c.operands {
		holds, decided := operand.decide(cells)
		if c.operator == not {
			return !holds, decided
		}
		if decided && holds == (c.operator == or) {
			return holds, true
		}
		all = all && decided
	}
	return c.operator == and, all
}

package where

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/checker"
	bytecode "github.com/expr-lang/expr/compiler"
	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/patcher"
)

// The interpreter knows neither cells nor exact numbers, so the operators that take
// them are rewritten as calls of these functions. What they return is wrapped in
// $plain for the rest of the language, and an operator of ours unwraps it again.
//
//nolint:unparam // the library fixes the signature
func (c *compiler) config() *conf.Config {
	o, config := operators{c.Clock}, conf.CreateNew()
	for name, function := range map[string]func(...any) (any, error){
		"$cell":       func(a ...any) (any, error) { return cellOf(a[0].([][]byte), a[1].(column)), nil },
		"$plain":      func(a ...any) (any, error) { return plain(a[0]), nil },
		"$float":      func(a ...any) (any, error) { return asFloat(a[0]) },
		"$bool":       func(a ...any) (any, error) { return asBool(a[0]) },
		"$compare":    func(a ...any) (any, error) { return o.holds(a[0].(string), a[1], a[2]) },
		"$orElse":     func(a ...any) (any, error) { return orElse(a[0], a[1]), nil },
		"$in":         func(a ...any) (any, error) { return o.isIn(a[0], a[1]) },
		"$contains":   func(a ...any) (any, error) { return o.contains(a[0], a[1]) },
		"$list":       func(a ...any) (any, error) { return asPlainList(a[0]) },
		"$item":       func(a ...any) (any, error) { return itemAt(a[0], a[1]) },
		"$text":       func(a ...any) (any, error) { return asText(a[0]) },
		"$arithmetic": func(a ...any) (any, error) { return o.calculate(a[0].(string), a[1], a[2]) },
	} {
		expr.Function(name, function)(config)
	}
	for name, function := range functions {
		expr.Function("$"+name, func(a ...any) (any, error) {
			if a[0] == "" { // This is how the rest of the language has an empty result.
				return math.NaN(), nil
			}
			number, err := asFloat(a[0])
			if number, ok := number.(float64); ok || err != nil {
				return function(number), err
			}
			return nil, fmt.Errorf("%s takes a number, and not a list", name)
		})(config)
	}
	return config
}

func (c *compiler) interpret(node ast.Node) (test, error) {
	if n, _ := comparisonOf(node); n != nil && slices.Contains(arithmetic, n.Operator) {
		return nil, errorAt(node, "this is a number, not a condition: compare it with something")
	}
	run, kind, err := c.program(node, asCondition)
	if err == nil && kind != reflect.Bool && kind != reflect.Interface {
		return nil, errorAt(node, "this is not a condition: compare it with something")
	}
	return func(cells [][]byte) (bool, error) {
		result, err := run(cells)
		if err != nil {
			return false, err
		}
		return asBool(result)
	}, err
}

// A program takes the cells of a row, and returns an operand.
type program func(cells [][]byte) (any, error)

// program compiles a node, in the form that wrap gives it. It also returns the kind of the result, which is Interface if only a row can tell.
func (c *compiler) program(node ast.Node, wrap func(ast.Node) ast.Node) (program, reflect.Kind, error) {
	ast.Walk(&node, visitor(c.rewrite))
	ast.Walk(&node, patcher.WithTimezone{Location: c.Clock.Zone})
	tree, config := &parser.Tree{Node: wrap(node), Source: c.source}, c.config()
	result, err := checker.Check(tree, config)
	if err != nil || result == nil {
		return nil, reflect.Invalid, err
	}
	compiled, err := bytecode.Compile(tree, config)
	return func(cells [][]byte) (any, error) {
		result, err := expr.Run(compiled, cells)
		if located, ok := errors.AsType[*file.Error](err); ok {
			return nil, fmt.Errorf("%.200s", located.Message)
		}
		return result, err
	}, result.Kind(), err
}

var (
	arithmetic      = []string{"+", "-", "*", "/", "%"}
	comparisons     = []string{"==", "!=", "<", "<=", ">", ">="}
	numberFunctions = []string{"abs", "ceil", "floor", "round", "min", "max"}
	textOperators   = []string{"startsWith", "endsWith", "matches"}
	// listFunctions take a list as their first argument.
	listFunctions = []string{
		"all", "any", "one", "none", "count", "filter", "map", "find", "findIndex", "findLast", "findLastIndex", "groupBy", "reduce",
		"sum", "mean", "median", "first", "last", "take", "join", "sort", "sortBy", "reverse", "uniq", "flatten", "concat",
	}
)

func (c *compiler) rewrite(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.ConstantNode:
		if found := columnOf(n); found != nil { // a copy, which is not found again in a node that two comparisons share
			ast.Patch(node, call("$plain", call("$cell", &ast.IdentifierNode{Value: "$env"}, &ast.ConstantNode{Value: *found})))
		}
	case *ast.ConditionalNode:
		n.Cond = asCondition(n.Cond)
	case *ast.UnaryNode:
		c.rewriteUnary(node, n)
	case *ast.BinaryNode:
		c.rewriteBinary(node, n)
	case *ast.MemberNode:
		if _, isField := n.Property.(*ast.StringNode); !isField && unwrap(n.Node) != nil {
			ast.Patch(node, call("$plain", call("$item", unwrap(n.Node), n.Property)))
		}
	case *ast.BuiltinNode:
		for i := 0; i < len(n.Arguments) && slices.Contains(numberFunctions, n.Name); i++ {
			n.Arguments[i] = rewrap("$float", n.Arguments[i])
		}
		if len(n.Arguments) > 0 && slices.Contains(listFunctions, n.Name) {
			n.Arguments[0] = rewrap("$list", n.Arguments[0])
		}
	}
}

func (c *compiler) rewriteUnary(node *ast.Node, n *ast.UnaryNode) {
	switch {
	case n.Operator == "-" || n.Operator == "+":
		if unwrap(n.Node) != nil {
			ast.Patch(node, call("$plain", call("$arithmetic", &ast.StringNode{Value: n.Operator}, &ast.IntegerNode{}, c.exact(n.Node))))
		}
	case n.Location() == n.Node.Location() && mayBeEmpty(n.Node) != nil: // see comparisonOf
		for _, operand := range mayBeEmpty(n.Node) {
			present := call("$compare", &ast.StringNode{Value: "!="}, operand, &ast.ConstantNode{Value: null{}})
			ast.Patch(node, &ast.BinaryNode{Operator: "and", Left: present, Right: *node})
		}
	default:
		n.Node = asCondition(n.Node)
	}
}

// mayBeEmpty returns the operands of a rewritten test that make it false, negated too, if they are empty.
func mayBeEmpty(node ast.Node) []ast.Node {
	switch n := node.(type) {
	case *ast.BinaryNode:
		if left, ok := n.Left.(*ast.CallNode); ok && nameOf(left.Callee) == "$text" {
			return left.Arguments
		}
	case *ast.CallNode:
		switch nameOf(n.Callee) {
		case "$in":
			return n.Arguments
		case "$contains":
			return n.Arguments[:1]
		}
	}
	return nil
}

func (c *compiler) rewriteBinary(node *ast.Node, n *ast.BinaryNode) {
	operator := &ast.StringNode{Value: n.Operator}
	switch _, operands := logicOf(n); {
	case operands != nil:
		n.Left, n.Right = asCondition(n.Left), asCondition(n.Right)
	case slices.Contains(comparisons, n.Operator):
		ast.Patch(node, call("$compare", operator, c.exact(n.Left), c.exact(n.Right)))
	case slices.Contains(arithmetic, n.Operator):
		ast.Patch(node, call("$plain", call("$arithmetic", operator, c.exact(n.Left), c.exact(n.Right))))
	case n.Operator == "in":
		ast.Patch(node, call("$in", c.exact(n.Left), c.exact(n.Right)))
	case n.Operator == "contains" && unwrap(n.Left) != nil:
		ast.Patch(node, call("$contains", c.exact(n.Left), c.exact(n.Right)))
	case slices.Contains(textOperators, n.Operator):
		n.Left = rewrap("$text", n.Left)
	case n.Operator == "??":
		ast.Patch(node, call("$plain", call("$orElse", c.exact(n.Left), c.exact(n.Right))))
	case n.Operator == "**" || n.Operator == "^":
		n.Left, n.Right = rewrap("$float", n.Left), rewrap("$float", n.Right)
	}
}

// exact returns an operand as our operators take it.
func (c *compiler) exact(node ast.Node) ast.Node {
	if inner := unwrap(node); inner != nil {
		return inner
	}
	if number := c.numberOf(node); number != nil {
		return &ast.ConstantNode{Value: number}
	}
	switch n := node.(type) {
	case *ast.NilNode:
		return &ast.ConstantNode{Value: null{}}
	case *ast.ArrayNode:
		for i := range n.Nodes {
			n.Nodes[i] = c.exact(n.Nodes[i])
		}
	}
	return node
}

func call(function string, arguments ...ast.Node) ast.Node {
	return &ast.CallNode{Callee: &ast.IdentifierNode{Value: function}, Arguments: arguments}
}

// unwrap returns nil unless a node is a call of $plain.
func unwrap(node ast.Node) ast.Node {
	if n, ok := node.(*ast.CallNode); ok && nameOf(n.Callee) == "$plain" {
		return n.Arguments[0]
	}
	return nil
}

func rewrap(function string, node ast.Node) ast.Node {
	if inner := unwrap(node); inner != nil {
		return call(function, inner)
	}
	return node
}

func asCondition(node ast.Node) ast.Node { return rewrap("$bool", node) }

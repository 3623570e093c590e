package where

import (
	"math/big"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/showdown/showdown/codec/value"
)

// A column stands in the syntax tree as a constant.
type column struct {
	name   string
	number int // in Filter.Columns
}

func columnOf(node ast.Node) *column {
	constant, _ := node.(*ast.ConstantNode)
	if constant == nil {
		return nil
	}
	found, _ := constant.Value.(*column)
	return found
}

// visitor sees each node after those below it.
type visitor func(*ast.Node)

func (v visitor) Visit(node *ast.Node) { v(node) }

// findColumns replaces each name, such as stake, deal.id or $env["big blind"], by a column.
func (c *compiler) findColumns(root *ast.Node) (err error) {
	notColumns := []string{"$env"}
	ast.Walk(root, visitor(func(node *ast.Node) {
		switch n := (*node).(type) {
		case *ast.VariableDeclaratorNode:
			notColumns = append(notColumns, n.Name)
		case *ast.CallNode:
			if callee, ok := n.Callee.(*ast.IdentifierNode); ok && functions[callee.Value] == nil {
				err = errorAt(callee, "there is no function %s", callee.Value)
			} else if ok && len(n.Arguments) != 1 {
				err = errorAt(callee, "%s takes one number", callee.Value)
			} else if ok { // A column may have the name of a function.
				callee.Value = "$" + callee.Value
				notColumns = append(notColumns, callee.Value)
			}
		case *ast.BuiltinNode:
			if n.Name == "now" {
				err = errorAt(n, `now() would change while the job runs: write the time, as in "2026-03-01 20:00"`)
			}
		}
	}))
	ast.Walk(root, visitor(func(node *ast.Node) {
		if name := nameOf(*node); name != "" && !slices.Contains(notColumns, name) {
			ast.Patch(node, &ast.ConstantNode{Value: &column{name: strings.ToLower(strings.TrimSpace(name))}})
		} else if chain, ok := (*node).(*ast.ChainNode); ok && columnOf(chain.Node) != nil {
			*node = chain.Node // a field of a missing object is empty, with ?. or without
		}
	}))
	return err
}

// nameOf returns "" unless a node is a name, or a field of a column.
func nameOf(node ast.Node) string {
	if name, ok := node.(*ast.IdentifierNode); ok {
		return name.Value
	}
	member, ok := node.(*ast.MemberNode)
	if !ok || member.Method {
		return ""
	}
	switch field, ok := member.Property.(*ast.StringNode); {
	case ok && columnOf(member.Node) != nil:
		return columnOf(member.Node).name + "." + field.Value
	case ok && nameOf(member.Node) == "$env":
		return field.Value
	}
	return ""
}

// numberColumns adds those below a node to the filter's, and returns their numbers.
func (c *compiler) numberColumns(root ast.Node) (numbers []int) {
	ast.Walk(&root, visitor(func(node *ast.Node) {
		if found := columnOf(*node); found != nil {
			if !slices.Contains(*c.columns, found.name) {
				*c.columns = append(*c.columns, found.name)
			}
			found.number = slices.Index(*c.columns, found.name)
			numbers = append(numbers, found.number)
		}
	}))
	return numbers
}

// checkChoices refuses a test for a value that its column never has.
func (c *compiler) checkChoices(node ast.Node) error {
	n, _ := comparisonOf(node)
	if n == nil || columnOf(n.Left) == nil || n.Operator != "==" && n.Operator != "!=" && n.Operator != "in" {
		return nil
	}
	name, tested := columnOf(n.Left).name, []ast.Node{n.Right}
	if list, ok := n.Right.(*ast.ArrayNode); ok {
		tested = list.Nodes
	}
	for _, each := range tested {
		if text, ok := each.(*ast.StringNode); ok && c.Choices[name] != nil && !slices.Contains(c.Choices[name], text.Value) {
			return errorAt(each, "no %s is %q: choose from %s", name, text.Value, strings.Join(c.Choices[name], ", "))
		}
	}
	return nil
}

// numberOf returns nil unless a node is a literal number. It reads the source
// again, since the parser has rounded a fraction to binary.
func (c *compiler) numberOf(node ast.Node) *big.Rat {
	switch n := node.(type) {
	case *ast.IntegerNode:
		return big.NewRat(int64(n.Value), 1)
	case *ast.FloatNode:
		text := string([]rune(c.source.String())[n.Location().From:n.Location().To])
		if number, ok := value.ReadDecimal([]byte(strings.ReplaceAll(text, "_", ""))); ok {
			return number.Rat()
		}
	case *ast.UnaryNode:
		if number := c.numberOf(n.Node); number != nil && n.Operator == "-" {
			return number.Neg(number)
		}
	}
	return nil
}

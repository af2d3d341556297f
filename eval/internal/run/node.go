package run

import (
	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/lang"
)

// Small nodes that the compiler makes for itself, and tests of what a node is.

var noSpan lang.Span

func number(n int64) *ir.Node { return ir.Constant(value.NumberType, noSpan, value.Value{N: n}) }

func isSelf(n *ir.Node, field int) bool { return n.Op == ir.Self && n.Slot == field }

func self(field int) *ir.Node { return ir.New(ir.Self, value.NumberType, noSpan, nil).At(field) }

// isNatural reports whether a node is the natural roll of the check that is under way.
func isNatural(n *ir.Node) bool { return isSelf(n, value.RollField) }

// forks reports whether a node does no more than lead to one of its arguments, which gives its value.
func forks(n *ir.Node) bool {
	return n.Op == ir.If || n.Op == ir.Let || n.Op == ir.Switch && n.Table.Cells == nil
}

// isWhole reports whether a value of the type is just its N.
func isWhole(t *value.Type) bool {
	switch t.Kind {
	case value.Number, value.Flag, value.Outcome, value.Choice, value.Rung:
		return true
	}
	return false
}

// nodesIn measures a node's code. Size measures its work, in which a table counts only one row.
func nodesIn(n *ir.Node) int {
	if n == nil {
		return 0
	}
	nodes := 1
	for _, arg := range n.Args {
		nodes += nodesIn(arg)
	}
	return nodes
}

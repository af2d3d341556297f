package run

import (
	"slices"

	"github.com/houserule-lang/houserule/eval/internal/ir"
)

// This file compiles the lines of a check that is not being explained, and so can do less.

// valueOr returns a node that gives a line's value when its condition holds.
func valueOr(line ir.Line, otherwise *ir.Node) *ir.Node {
	return ir.New(ir.If, line.Value.Type, line.When.Span, nil, line.When, line.Value, otherwise)
}

// quietLine compiles a line for which no report is wanted, in which to add 0 is to add nothing.
func (c *compiler) quietLine(line ir.Line, next *step) *step {
	switch {
	case line.Kind == ir.SayLine && harmless(line.Value) && harmless(line.When):
		return next
	case line.Kind != ir.AddLine || line.When == nil:
	case line.Value.Op == ir.Const:
		return c.modifying(line, valueOr(line, number(0)), next)
	case isNonZero(line.When, line.Value):
		return c.modifying(line, line.Value, next)
	}
	return c.branch(line.When, c.action(line, next), next)
}

// isNonZero reports whether a flag is "n != 0", for a number that is simply read.
func isNonZero(flag, n *ir.Node) bool {
	holds, ok := spanOfCompare(flag)
	return ok && holds == nonZero && sameRead(flag.Args[0], n)
}

func sameRead(a, b *ir.Node) bool {
	reads := a.Op == ir.Const || a.Op == ir.Local || a.Op == ir.Actor || a.Op == ir.Field && a.Stored == b.Stored
	return reads && a.Op == b.Op && a.Slot == b.Slot && a.Value == b.Value && slices.EqualFunc(a.Args, b.Args, sameRead)
}

// harmless reports whether a node can neither fail nor roll, so that only its value matters.
func harmless(n *ir.Node) bool {
	if n == nil {
		return true
	}
	for _, arg := range n.Args {
		if !harmless(arg) {
			return false
		}
	}
	return n.Op == ir.Const || n.Op == ir.Local || n.Op == ir.Self || n.Op == ir.If || n.Op == ir.Not || n.Op == ir.Compare
}

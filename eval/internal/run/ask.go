package run

import (
	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/value"
)

// This file compiles what light code asks of its hand.

// handed sees that a roll is the one in the hand.
func (c *compiler) handed(roll *ir.Node, next *step) *step {
	switch {
	case isNatural(roll) || roll.Op == ir.Local && c.light.holds(roll.Slot):
		return next
	case c.light.inHand != nil || roll.Op == ir.Local:
		return giveUp
	}
	c.light.inHand = roll
	return c.dealt(roll, next)
}

func (c *compiler) question(n *ir.Node, e exit) *step {
	switch n.Question.Measure {
	case dice.Size:
		return &step{op: askSize, exit: e}
	case dice.Matches:
		return &step{op: askMatches, exit: e}
	case dice.FaceSum:
		return &step{op: askEnd, flag: n.Question.Lowest, exit: e}
	}
	count := &step{op: askCount, exit: e}
	switch faces := n.Args[1]; {
	case faces.Op == ir.Const && faces.Value.FaceSet().List == nil:
		count.a, count.b = operand{fromConstant, faces.Value.FaceSet().Low}, operand{fromConstant, faces.Value.FaceSet().High}
		return count
	case faces.Role == ir.FaceRange:
		start := c.operate(count, faces.Args...)
		if len(faces.Args) == 1 {
			count.b = count.a
		}
		return start
	}
	return giveUp
}

func (c *compiler) lightTotal(n *ir.Node, e exit) *step {
	switch of := n.Args[0]; {
	case of.Type.Kind == value.Roll:
		return c.handed(of, &step{op: askTotal, exit: e})
	case isSeveral(of):
		return c.apart(of, func(sum *ir.Node) *step { return c.into(totalOf(n, sum), e) })
	default:
		return c.drawn(of, false, e)
	}
}

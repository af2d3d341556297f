package run

import (
	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/value"
)

// fork compiles a node that forks, with end for each argument that it can lead to.
func (c *compiler) fork(n *ir.Node, end func(*ir.Node) *step) *step {
	switch n.Op {
	case ir.If:
		return c.branch(n.Args[0], end(n.Args[1]), end(n.Args[2]))
	case ir.Let:
		c.light.offer(n)
		return c.assign(n.Slot, n.Args[0], end(n.Args[1]))
	}
	rows := make([]*step, len(n.Args)-1)
	for i := range rows {
		rows[i] = end(n.Args[i+1])
	}
	return c.into(n.Args[0], to(&step{op: pickRow, node: n, detail: &detail{table: n.Table, rows: rows}}))
}

// forked compiles a node that forks, and whose value is not a whole number. Steps find the way
// through it and any forks within, and give the number of the end that they came to.
func (c *compiler) forked(n *ir.Node, last bool) valueFn {
	var ends []valueFn
	var lead func(*ir.Node) *step
	lead = func(end *ir.Node) *step {
		if forks(end) && !c.summarised(end) {
			return c.fork(end, lead)
		}
		ends = append(ends, c.result(end, last))
		return toEnd.giving(int64(len(ends) - 1))
	}
	way := c.fork(n, lead)
	return func(m *Machine) value.Value { return ends[m.follow(way)](m) }
}

// branch compiles a flag that chooses the next step. No flag is a true one.
func (c *compiler) branch(flag *ir.Node, then, otherwise *step) *step {
	if flag == nil {
		return then
	}
	return c.into(flag, testing(nonZero, then, otherwise))
}

// either compiles an if between two constants.
func (c *compiler) either(n *ir.Node, e exit) *step {
	tested, holds := n.Args[0], nonZero
	if s, ok := spanOfCompare(tested); ok && !c.summarised(tested) {
		tested, holds = tested.Args[0], s
	}
	then, otherwise := operand{fromConstant, n.Args[1].Value.N}, operand{fromConstant, n.Args[2].Value.N}
	return c.into(tested, to(&step{op: either, a: then, b: otherwise, detail: &detail{choice: holds}, exit: e}))
}

// assign compiles the storing of a value in a slot of the current frame.
func (c *compiler) assign(slot int, n *ir.Node, next *step) *step {
	switch {
	case isWhole(n.Type) && c.light != nil && !c.light.read[slot]:
		return c.into(n, to(next))
	case isWhole(n.Type):
		return c.into(n, past(next, operand{fromFrame, int64(slot)}).putting(intoFrame, slot))
	case c.light.holds(slot):
		return c.dealt(n, next)
	}
	made := c.value(n)
	return to(next).calling(func(m *Machine) int64 {
		v := made(m) // first, because working it out may move the stack
		m.stack[m.base+slot] = v
		return 0
	})
}

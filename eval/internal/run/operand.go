package run

import (
	"slices"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/value"
)

// An operand is a number that a step reads in place.
type operand struct {
	from origin
	n    int64 // the constant, the slot or the field
}

type origin uint8

const (
	fromHeld origin = iota
	fromConstant
	fromFrame
	fromCheck
)

func (o *operand) read(held int64, frame []value.Value, check *value.Numbers) int64 {
	switch o.from {
	case fromHeld:
		return held
	case fromConstant:
		return o.n
	case fromFrame:
		return frame[o.n].N
	}
	return check[o.n]
}

// leaf returns the operand for a node that can be read in place.
func (c *compiler) leaf(n *ir.Node) (leaf operand, ok bool) {
	switch {
	case n.Op == ir.Const:
		return operand{fromConstant, n.Value.N}, true
	case n.Op == ir.Local:
		if c.light != nil {
			c.light.read[n.Slot] = true
		}
		return operand{fromFrame, int64(n.Slot)}, true
	case n.Op == ir.Total && isNatural(n.Args[0]):
		return operand{fromCheck, value.RollField}, c.mode == forRoll
	case n.Op == ir.Self:
		tallied := n.Slot == value.TotalField || n.Slot == value.MarginField
		return operand{fromCheck, int64(n.Slot)}, n.Slot < value.SucceededField && (c.mode == forRoll || !tallied)
	}
	return operand{}, false
}

// operate gives a step its one or two operands, and returns where to start.
func (c *compiler) operate(s *step, nodes ...*ir.Node) *step {
	var found [2]operand
	start := c.operands(nodes, found[:], s)
	s.a, s.b = found[0], found[1]
	return start
}

// operands compiles nodes from left to right, and says where next will find each. Of those that must
// be worked out, the last is held, and the others wait in spare slots.
func (c *compiler) operands(nodes []*ir.Node, found []operand, next *step) *step {
	var worked []int
	for i, n := range nodes {
		leaf, ok := c.leaf(n)
		if found[i] = leaf; !ok {
			worked = append(worked, i)
		}
	}
	waiting := c.waiting
	for before, i := range slices.Backward(worked) {
		// While this one is worked out, those before it wait.
		c.waiting = waiting + before
		e := to(next)
		if found[i] = (operand{}); before < len(worked)-1 {
			slot := c.spare(c.waiting)
			found[i], e = operand{fromFrame, int64(slot)}, e.putting(intoFrame, slot)
		}
		next = c.into(nodes[i], e)
	}
	c.waiting = waiting
	return next
}

// spare returns the slot for a number that waits while so many others do.
func (c *compiler) spare(others int) int {
	for len(c.spares) <= others {
		c.spares = append(c.spares, c.newLocal(value.NumberType).Slot)
	}
	return c.spares[others]
}

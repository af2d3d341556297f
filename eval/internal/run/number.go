package run

import (
	"math"
	"slices"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/value"
)

// isWhole reports whether a value of the type is just its N.
func isWhole(t *value.Type) bool {
	switch t.Kind {
	case value.Number, value.Flag, value.Outcome, value.Choice, value.Rung:
		return true
	}
	return false
}

// number compiles a node to steps that end with the N of its value.
func (c *compiler) number(n *ir.Node) *step { return c.into(n, toEnd) }

// into compiles a node to steps that leave by an exit with the N of its value.
func (c *compiler) into(n *ir.Node, e exit) *step {
	if c.summarised(n) {
		return c.invoking(unboxed(c.value(n)), e)
	}
	return c.bareInto(n, e, false)
}

var arithmetic = map[ir.Op]operation{ir.Add: add, ir.Sub: subtract, ir.Mul: multiply}

// bareInto is into for the node's own operation, with no summary around it.
func (c *compiler) bareInto(n *ir.Node, e exit, last bool) *step {
	if leaf, ok := c.leaf(n); ok {
		return e.reading(leaf)
	}
	if n.Op == ir.If && !e.tests() && n.Args[1].Op == ir.Const && n.Args[2].Op == ir.Const {
		return c.either(n, e)
	}
	if forks(n) {
		return c.fork(n, func(end *ir.Node) *step { return c.into(end, e) })
	}
	if c.light != nil && (n.Op == ir.Total || n.Op == ir.Ask || n.Op == ir.Fail) {
		return c.lightInto(n, e)
	}
	enumerated := c.mode != forRoll && n.Rolls
	switch n.Op {
	case ir.Not:
		return c.branch(n.Args[0], e.giving(0), e.giving(1))
	case ir.Compare:
		return c.compare(n, e.giving(1), e.giving(0))
	case ir.Add, ir.Sub, ir.Mul:
		if enumerated && n.Op != ir.Mul {
			return c.invoking(c.convolve(n, last), e)
		}
		return c.operate(&step{op: arithmetic[n.Op], node: n, exit: e}, n.Args...)
	case ir.Fold:
		if list := n.Args[0]; list.Op == ir.List && len(list.Args) == 2 && !enumerated {
			return c.operate(&step{op: compute, whole: n.Fold.Step, node: n, exit: e}, list.Args...)
		}
		return c.invoking(c.fold(n, last), e)
	case ir.Switch:
		return c.into(n.Args[0], to(&step{op: lookUp, node: n, table: n.Table, exit: e}))
	case ir.Total:
		return c.invoking(c.total(n, last), e)
	case ir.Ask:
		return c.invoking(c.ask(n), e)
	case ir.Field:
		return c.numberField(n, e)
	case ir.Self:
		if c.light != nil && n.Slot == value.SucceededField {
			return c.into(c.light.succeeded(), e)
		}
	case ir.Apply:
		switch {
		case n.Whole != nil:
			return c.operate(&step{op: compute, whole: n.Whole, node: n, exit: e}, n.Args...)
		case n.Role == ir.Among:
			return c.among(n, e)
		case n.Role == ir.Between && n.Args[1].Op == ir.Const && n.Args[2].Op == ir.Const && n.Args[1].Value.N <= n.Args[2].Value.N:
			return c.into(n.Args[0], testing(spanFrom(n.Args[1].Value.N, n.Args[2].Value.N), e.giving(1), e.giving(0)))
		}
	}
	return c.invoking(unboxed(c.bare(n, last)), e)
}

// invoking returns a step that calls a closure, which needs a machine.
func (c *compiler) invoking(fn intFn, e exit) *step {
	c.invokes = true
	return e.calling(fn)
}

func unboxed(fn valueFn) intFn { return func(m *Machine) int64 { return fn(m).N } }

// boxed returns a closure for the number that some steps give.
func boxed(s *step) valueFn {
	if fn := s.fn; s.op == invoke && s.exit == toEnd {
		return func(m *Machine) value.Value { return value.Value{N: fn(m)} }
	}
	return func(m *Machine) value.Value { return value.Value{N: m.follow(s)} }
}

func (c *compiler) compare(n *ir.Node, then, otherwise *step) *step {
	if a, b := n.Args[0], n.Args[1]; c.mode != forRoll && a.Rolls && b.Rolls && a.Type.Kind == value.Number {
		// One convolution takes the place of every pair of results.
		n = n.With(ir.New(ir.Sub, a.Type, n.Span, nil, a, b), ir.Constant(a.Type, n.Span, value.Value{}))
	}
	if holds, ok := spanOfCompare(n); ok {
		return c.into(n.Args[0], testing(holds, then, otherwise))
	}
	return c.operate(&step{op: order, exit: testing(spanOf(n.Operator, 0), then, otherwise)}, n.Args...)
}

// spanOfCompare returns the numbers that pass a node, if it compares one with a constant.
func spanOfCompare(n *ir.Node) (holds span, ok bool) {
	if n.Op != ir.Compare || n.Args[1].Op != ir.Const {
		return span{}, false
	}
	edge := n.Args[1].Value.N
	return spanOf(n.Operator, edge), edge > math.MinInt64 && edge < math.MaxInt64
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

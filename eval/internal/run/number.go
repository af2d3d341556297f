package run

import (
	"math"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/value"
)

// number compiles a node to steps that end with the N of its value.
func (c *compiler) number(n *ir.Node) *step { return c.into(n, toEnd) }

// into compiles a node to steps that leave by an exit with the N of its value.
func (c *compiler) into(n *ir.Node, e exit) *step {
	if c.summarised(n) || c.shared[n] != nil {
		return e.calling(unboxed(c.value(n)))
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
	if s, own := c.lightInto(n, e); own {
		return s
	}
	enumerated := c.mode != forRoll && n.Rolls
	switch n.Op {
	case ir.Not:
		return c.branch(n.Args[0], e.giving(0), e.giving(1))
	case ir.Compare:
		return c.compare(n, e.giving(1), e.giving(0))
	case ir.Add, ir.Sub, ir.Mul:
		if enumerated && n.Op != ir.Mul {
			return e.calling(c.convolve(n, last))
		}
		return c.operate(&step{op: arithmetic[n.Op], node: n, exit: e}, n.Args...)
	case ir.Fold:
		if list := n.Args[0]; list.Op == ir.List && len(list.Args) == 2 && !enumerated {
			return c.operate(&step{op: compute, detail: &detail{whole: n.Fold.Step}, node: n, exit: e}, list.Args...)
		}
		return e.calling(c.fold(n, last))
	case ir.Switch:
		return c.into(n.Args[0], to(&step{op: lookUp, node: n, detail: &detail{table: n.Table}, exit: e}))
	case ir.Total:
		return e.calling(c.total(n, last))
	case ir.Ask:
		return e.calling(c.ask(n))
	case ir.Field:
		return c.numberField(n, e)
	case ir.Apply:
		switch {
		case n.Whole != nil:
			return c.operate(&step{op: compute, detail: &detail{whole: n.Whole}, node: n, exit: e}, n.Args...)
		case n.Role == ir.Among:
			return c.among(n, e)
		case n.Role == ir.Between && n.Args[1].Op == ir.Const && n.Args[2].Op == ir.Const && n.Args[1].Value.N <= n.Args[2].Value.N:
			return c.into(n.Args[0], testing(spanFrom(n.Args[1].Value.N, n.Args[2].Value.N), e.giving(1), e.giving(0)))
		}
	}
	return e.calling(unboxed(c.bare(n, last)))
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
		n = n.With(ir.New(ir.Sub, a.Type, n.Span, nil, a, b), number(0))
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

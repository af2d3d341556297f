package run

import (
	"slices"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/lang"
	"github.com/houserule-lang/houserule/stdlib"
)

// This file compiles the dice of light code, which are drawn a term at a time.

// dealt compiles a roll, or dice that are being rolled, to steps that add its parts to the hand.
func (c *compiler) dealt(n *ir.Node, next *step) *step {
	extra := func(amount *ir.Node, subtracted bool) *step {
		c.light.extras = true
		return c.operate(&step{op: addExtra, flag: subtracted, exit: to(next)}, amount)
	}
	total := func(of *ir.Node) *ir.Node { return totalOf(ir.New(ir.Total, value.NumberType, n.Span, nil, of), of) }
	switch {
	case forks(n):
		return c.fork(n, func(end *ir.Node) *step { return c.dealt(end, next) })
	case n.Op == ir.Roll:
		return c.dealt(n.Args[0], next)
	case n.Role == ir.Wrapped || isBareNumber(n):
		return extra(total(n), false)
	case addsInOrder(n) && subtracts(n):
		if n.Type.Kind == value.Dice && mayTakeAway(n.Args[1]) {
			return giveUp // since dice that are subtracted twice are a part of the roll
		}
		return c.dealt(n.Args[0], extra(total(n.Args[1]), true))
	case addsInOrder(n):
		return c.dealt(n.Args[0], c.dealt(n.Args[1], next))
	case isSeveral(n):
		return c.apart(n, func(sum *ir.Node) *step { return c.dealt(sum, next) })
	}
	return c.drawn(n, true, to(next))
}

// mayTakeAway reports whether some dice might have a term that is subtracted.
func mayTakeAway(n *ir.Node) bool {
	if n.Op == ir.Const {
		return slices.ContainsFunc(n.Value.Dice().Terms, func(t *dice.Term) bool { return t.Negative })
	}
	return n.Term == nil && n.Role != ir.Wrapped
}

// isSeveral reports whether a node is constant dice that are more or less than one term to draw.
func isSeveral(n *ir.Node) bool {
	if n.Op != ir.Const || n.Type.Kind != value.Dice {
		return false
	}
	d := n.Value.Dice()
	return len(d.Terms) != 1 || d.Flat != 0 || d.Terms[0].Negative || d.Terms[0].Kind == dice.Number
}

// apart compiles such dice as a sum of their terms and numbers, whose nodes have roles but no code.
func (c *compiler) apart(n *ir.Node, compile func(sum *ir.Node) *step) *step {
	d := n.Value.Dice()
	if len(d.Terms) > dice.HandSize || !c.light.grows(2*len(d.Terms)) {
		return giveUp
	}
	var sum *ir.Node
	apply := func(role ir.Role, args ...*ir.Node) *ir.Node {
		return ir.New(ir.Apply, n.Type, n.Span, &ir.Detail{Role: role}, args...)
	}
	if d.Flat != 0 || len(d.Terms) == 0 || d.Terms[0].Negative {
		sum = apply(ir.Wrapped, number(d.Flat))
	}
	for _, t := range d.Terms {
		added := *t
		added.Negative = false
		part := ir.Constant(n.Type, n.Span, value.Of(dice.Of(&added)))
		if t.Kind == dice.Number {
			part = apply(ir.Wrapped, number(t.N))
		}
		if sum == nil {
			sum = part
		} else {
			sum = apply(ir.Sum, sum, part, number(value.Bool(t.Negative).N))
		}
	}
	return compile(sum)
}

// drawn compiles the drawing of one term, whose dice the hand may keep.
func (c *compiler) drawn(n *ir.Node, kept bool, e exit) *step {
	if n.Term != nil {
		return c.drawnAsWritten(n, kept, e)
	}
	if n.Op != ir.Const || n.Type.Kind != value.Dice {
		return giveUp
	}
	t := n.Value.Dice().Terms[0]
	c.light.counted = c.light.counted || kept && t.Counted
	switch {
	case t.Kind == dice.Attribute:
		return &step{op: drawAttribute, index: int32(t.N), flag: kept, exit: e}
	case t.Count > dice.HandSize:
	case t.Light():
		return &step{op: drawTerm, detail: &detail{term: t}, flag: kept, exit: e}
	case t.Selective():
		return &step{op: drawSelective, detail: &detail{term: t}, flag: kept, exit: e}
	}
	return giveUp
}

// mostCounts is the number of suffixes that count a term's successes and failures.
const mostCounts = 2

// drawnAsWritten compiles a term with a part that is worked out, as in (n)d10cs>=(difficulty).
func (c *compiler) drawnAsWritten(n *ir.Node, kept bool, e exit) *step {
	written, parts, values := n.Term, slices.Clone(n.Args[:2]), n.Args[2]
	if written.Sides == nil || len(written.Suffixes) > mostCounts || slices.ContainsFunc(written.Suffixes, func(s lang.Suffix) bool {
		return s.Kind != lang.CountSuccesses && s.Kind != lang.CountFailures
	}) {
		return giveUp
	}
	if parts = append(parts, values.Args...); values.Op == ir.Const {
		for _, v := range values.Value.Items() {
			parts = append(parts, number(v.N))
		}
	}
	c.light.counted = c.light.counted || kept && len(written.Suffixes) > 0
	draw := &step{op: drawWritten, node: n, flag: kept, detail: &detail{parts: make([]operand, len(parts))}, exit: e}
	return c.operands(parts, draw.parts, draw)
}

// written fills in a term from the step's parts, which are its count, its sides and the values of its
// suffixes. It returns nil unless the term is light.
func (s *step) written(t *dice.Term, held int64, frame []value.Value, check *value.Numbers) *dice.Term {
	var parts [2 + mostCounts]value.Value
	for i := range s.parts {
		parts[i].N = s.parts[i].read(held, frame, check)
	}
	count, sides := parts[0].N, parts[1].N
	if count < 0 || count > dice.HandSize || sides < 1 || sides > dice.LightSides {
		return nil
	}
	t.Count, t.Die.Sides, t.Failure = int(count), int(sides), dice.Nothing
	stdlib.AddSuffixes(t, s.node.Term.Suffixes, parts[2:])
	return t
}

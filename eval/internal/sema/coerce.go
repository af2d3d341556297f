package sema

import (
	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/lang"
	"github.com/houserule-lang/houserule/stdlib"
)

// as checks an expression where a type is needed. What names the place in a message.
func (c *checker) as(e lang.Expr, t *value.Type, what string) *ir.Node {
	return c.convert(c.expr(e, t), t, what)
}

// asOrInferred is as, except that with no type the expression's own must be a full one.
func (c *checker) asOrInferred(e lang.Expr, t *value.Type, what string) *ir.Node {
	if t != nil {
		return c.as(e, t, what)
	}
	n := c.expr(e, nil)
	if n.Type.Innermost().Kind == value.Unknown {
		c.fail(n.Span, "%s is an empty list, so it needs a type", what).Fix("write it like name: list of number = []")
		return broken
	}
	return n
}

// convert is coerce for a value that may not fit.
func (c *checker) convert(n *ir.Node, t *value.Type, what string) *ir.Node {
	if !fits(n.Type, t) {
		c.mismatch(c.fail(n.Span, "%s must be %s, but this is %s", what, needed(n.Type, t), n.Type.Noun()), n, t)
		return broken
	}
	if t.Innermost().Kind == value.Dice && n.Rolls {
		c.fail(n.Span, "%s must be dice that are not yet rolled, but this has to roll something first", what).
			Fix("write the dice out, as in 2d6 or times(2, d6); or roll first with let, and use the number")
		return broken
	}
	n = c.coerce(n, t.Wide())
	switch {
	case t.Bounds != nil:
		return c.now(c.compute(stdlib.Bounded(*t.Bounds, what), n.Type, n.Span, n))
	case t.Narrow():
		return c.now(c.apply(stdlib.Narrow(t, what), n.Type, n.Span, n))
	}
	return n
}

// toInferred is convert for a type that was not declared, so that dice may roll something first.
func (c *checker) toInferred(n *ir.Node, t *value.Type, what string) *ir.Node {
	if t.Kind == value.Dice && n.Type.Kind == value.Roll {
		n = c.coerce(n, value.NumberType)
	}
	if fits(n.Type, t) {
		return c.coerce(n, t)
	}
	return c.convert(n, t, what)
}

func needed(from, to *value.Type) string {
	if from.Kind == value.Fraction && to.Kind == value.Number {
		return "a whole number"
	}
	return to.Noun()
}

// coerce converts a value to a type that it fits.
func (c *checker) coerce(n *ir.Node, t *value.Type) *ir.Node {
	switch {
	case isBroken(n) || t.Kind == value.Invalid:
		return broken
	case n.Type.Same(t):
		return n
	case n.Type.Kind == value.Unknown: // an item of a list that is always empty
		retyped := *n
		retyped.Type = t
		return &retyped
	}
	// Converting the parts and not the whole draws dice from left to right, and shows the odds
	// which parts are independent.
	switch n.Op {
	case ir.If:
		return c.node(ir.If, t, n.Span, nil, n.Args[0], c.coerce(n.Args[1], t), c.coerce(n.Args[2], t))
	case ir.Let:
		return c.node(ir.Let, t, n.Span, nil, n.Args[0], c.coerce(n.Args[1], t)).At(n.Slot)
	case ir.Fail:
		return c.node(ir.Fail, t, n.Span, nil, n.Args...)
	}
	switch t.Kind {
	case value.Sequence:
		return c.mapItems(n, func(item *ir.Node) *ir.Node { return c.coerce(item, t.Elem) }, t.Elem)
	case value.Number:
		return c.toNumber(n)
	case value.Fraction:
		return c.now(c.applyAs(ir.Wrapped, stdlib.AsFraction, t, n.Span, c.coerce(n, value.NumberType)))
	case value.FaceSet:
		return c.toFaces(n)
	case value.Dice:
		if n.Type.IsDie() && n.Op == ir.Const && n.Value.Ref == nil { // on most chat lines, so made directly
			return ir.Constant(t, n.Span, value.Of(dice.Of(stdlib.AttributeTerm(n.Type.Enum, n.Value.N))))
		}
		if n.Type.IsDie() {
			return c.now(c.apply(stdlib.AttributeAsDice(n.Type.Enum), t, n.Span, n))
		}
		return c.now(c.applyAs(ir.Wrapped, stdlib.AsDice, t, n.Span, c.coerce(n, value.NumberType)))
	}
	if !n.Type.IsDie() || n.Role == ir.Wrapped {
		return c.applyAs(ir.Wrapped, stdlib.AsRoll, t, n.Span, c.coerce(n, value.NumberType))
	}
	return c.node(ir.Roll, t, n.Span, nil, c.coerce(n, value.DiceType))
}

func (c *checker) toNumber(n *ir.Node) *ir.Node {
	t := value.NumberType
	switch {
	case n.Type.Kind == value.Rung:
		return c.now(c.compute(stdlib.RungValue(n.Type.Enum), t, n.Span, n))
	case n.Type.Kind == value.Attribute && !n.Type.IsDie():
		return c.readField(c.actor(n.Span), n, t, n.Span)
	case n.Type.Kind == value.Attribute:
		return c.coerce(c.coerce(n, value.DiceType), t)
	case n.Role == ir.Wrapped:
		return n.Args[0]
	case n.Role == ir.Sum:
		op := ir.Add
		if n.Args[2].Value.N != 0 {
			op = ir.Sub
		}
		return c.node(op, t, n.Span, nil, c.coerce(n.Args[0], t), c.coerce(n.Args[1], t))
	case n.Op == ir.Roll:
		return c.coerce(n.Args[0], t)
	case n.Op == ir.Rolling:
		return c.node(ir.Rolling, t, n.Span, n.Detail, c.coerce(n.Args[0], t))
	case n.Op == ir.Const && n.Type.Kind == value.Dice && len(n.Value.Dice().Terms) == 0:
		return number(n.Span, n.Value.Dice().Flat)
	}
	return c.node(ir.Total, t, n.Span, nil, n)
}

func (c *checker) toFaces(n *ir.Node) *ir.Node {
	t := value.FaceSetType
	switch {
	case n.Role == ir.Range:
		return c.now(c.applyAs(ir.FaceRange, stdlib.FaceRange, t, n.Span, n.Args...))
	case n.Type.Kind == value.Sequence:
		return c.now(c.apply(stdlib.FaceList, t, n.Span, c.coerce(n, value.ListType(value.NumberType))))
	}
	return c.now(c.applyAs(ir.FaceRange, stdlib.OneFace, t, n.Span, c.coerce(n, value.NumberType)))
}

// mapItems changes each item of a list into one of type elem.
func (c *checker) mapItems(list *ir.Node, change func(*ir.Node) *ir.Node, elem *value.Type) *ir.Node {
	const unrolled = 64 // the longest constant list that is converted at load
	t := value.ListType(elem)
	items := list.Args
	switch {
	case list.Op == ir.Each:
		return c.node(ir.Each, t, list.Span, nil, list.Args[0], list.Args[1], change(list.Args[2])).At(list.Slot)
	case list.Op == ir.Const && len(list.Value.Items()) <= unrolled:
		items = nil
		for _, item := range list.Value.Items() {
			items = append(items, ir.Constant(list.Type.Elem, list.Span, item))
		}
	case list.Op != ir.List:
		item := c.newSlot(list.Type.Elem, list.Span)
		return c.node(ir.Each, t, list.Span, nil, list, flag(list.Span, true), change(item)).At(item.Slot)
	}
	changed := make([]*ir.Node, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return c.listOf(t, list.Span, changed)
}

// listOf makes a list or a row, which is constant if its items are.
func (c *checker) listOf(t *value.Type, at lang.Span, items []*ir.Node) *ir.Node {
	values := make([]value.Value, len(items))
	for i, item := range items {
		if item.Op != ir.Const {
			return c.node(ir.List, t, at, nil, items...)
		}
		values[i] = item.Value
	}
	list := value.ListOf(values)
	if list.Size() > c.Limits.ListItems {
		c.report(at, c.Limits.LongList())
		return broken
	}
	return ir.Constant(t, at, list)
}

// kept returns what a plain let keeps of a value: dice are rolled, in lists too.
func (c *checker) kept(n *ir.Node) *ir.Node {
	return c.coerce(n, replaced(n.Type, func(t *value.Type) *value.Type {
		if t.IsDie() {
			return value.RollType
		}
		return t
	}))
}

// replaced returns t with its innermost type changed.
func replaced(t *value.Type, change func(*value.Type) *value.Type) *value.Type {
	if t.Kind == value.Sequence {
		return value.ListType(replaced(t.Elem, change))
	}
	return change(t)
}

// told returns a value as a result shows it. Dice are rolled. An attribute that is named outright
// gives its value, as in "{INT}"; one that a parameter or a list holds gives its name.
func (c *checker) told(e lang.Expr) *ir.Node {
	n := c.expr(e, nil)
	switch {
	case n.Type.Innermost().Kind != value.Attribute:
		return c.kept(n)
	case n.Type.Kind != value.Attribute || n.Op != ir.Const:
		return n
	case n.Type.IsDie():
		return c.coerce(n, value.RollType)
	}
	return c.coerce(n, value.NumberType)
}

// plain reduces a told value to what is printed: a roll to its number, and a check's result to its
// outcome or total.
func (c *checker) plain(n *ir.Node) *ir.Node {
	switch inner := n.Type.Innermost(); {
	case inner.Kind != value.Roll && inner.Kind != value.Result:
		return n
	case n.Type.Kind == value.Sequence:
		return c.mapItems(n, c.plain, replaced(n.Type.Elem, func(t *value.Type) *value.Type {
			if t.Kind == value.Roll {
				return value.NumberType
			}
			return t.Shape.FieldType(t.Shape.Headline())
		}))
	case inner.Kind == value.Roll:
		return c.coerce(n, value.NumberType)
	}
	return c.get(n, n.Type.Shape.Headline(), n.Span)
}

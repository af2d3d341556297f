package sema

import (
	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/internal/whole"
	"github.com/houserule-lang/houserule/lang"
	"github.com/houserule-lang/houserule/stdlib"
)

func (c *checker) sidesOf(e *lang.Binary) (x, y *ir.Node) {
	sides := c.alike([]lang.Expr{e.X, e.Y}, nil)
	return sides[0], sides[1]
}

var negations = map[lang.Operator]lang.Operator{lang.NotEqual: lang.Equal, lang.IsNot: lang.Is, lang.NotIn: lang.In}

func (c *checker) comparison(op lang.Operator, x, y *ir.Node, at lang.Span) *ir.Node {
	if isBroken(x) || isBroken(y) {
		return broken
	}
	if (op == lang.Equal || op == lang.NotEqual) && namesOrDice(x.Type, y.Type) {
		a, b, byName := fault.Short(x.Span.Written()), fault.Short(y.Span.Written()), lang.Is
		if op == lang.NotEqual {
			byName = lang.IsNot
		}
		c.fail(at, "this could ask whether %s and %s are the same thing, or whether their values are equal", a, b).
			Fix("write %s %s %s for the first, or +%[1]s %[4]s +%[3]s for the second", a, byName, b, op)
		return broken
	}
	if positive, negated := negations[op]; negated {
		return c.not(c.comparison(positive, x, y, at), at)
	}
	switch {
	case op == lang.In:
		return c.membership(x, y, at)
	case op == lang.Is:
		return c.identity(x, y, at)
	case op == lang.Equal && !fits(x.Type, value.FractionType):
		return c.identity(c.plainList(x), c.plainList(y), at)
	case op == lang.Equal && !fits(y.Type, value.FractionType):
		return c.identity(x, y, at)
	}
	return c.order(op, c.operand(x, op), c.operand(y, op), at)
}

// refuseHalfComparison explains "roll == 1 or 2", which a GM would say aloud.
func (c *checker) refuseHalfComparison(e *lang.Binary) bool {
	left, ok := e.X.(*lang.Binary)
	if !ok || e.Op != lang.Or || left.Op != lang.Equal && left.Op != lang.Is {
		return false
	}
	_, isNumber := e.Y.(*lang.Number)
	if s := c.declared(e.Y); !isNumber && (s == nil || s.Kind != Member && s.Kind != Outcome && s.Kind != Attribute) {
		return false
	}
	c.fail(e.Y.Place(), "each side of \"or\" needs its own comparison").
		Fix("write %s in [%s, %s]", oneLine(left.X.Place()), oneLine(left.Y.Place()), oneLine(e.Y.Place()))
	return true
}

func namesOrDice(a, b *value.Type) bool {
	named := func(t *value.Type) bool { return t.Kind == value.Attribute || t.Kind == value.Dice }
	return named(a) && named(b) && (a.Kind == value.Attribute || b.Kind == value.Attribute)
}

// plainList rolls the dice in a list that is compared by value.
func (c *checker) plainList(n *ir.Node) *ir.Node {
	if kind := n.Type.Innermost().Kind; n.Type.Kind == value.Sequence && (kind == value.Dice || kind == value.Roll) {
		return c.plain(c.kept(n))
	}
	return n
}

func (c *checker) order(op lang.Operator, x, y *ir.Node, at lang.Span) *ir.Node {
	if x.Type.Kind != value.Fraction && y.Type.Kind != value.Fraction {
		return c.compare(op, c.coerce(x, value.NumberType), c.coerce(y, value.NumberType), at)
	}
	if x.Type.Kind != value.Fraction && y.Role == ir.Quotient && y.Args[1].Op == ir.Const && y.Args[1].Value.N > 0 &&
		(op == lang.LessEqual || op == lang.Greater) {
		// As in roll <= skill / 5, where rounding down changes nothing and needs no fraction.
		return c.compare(op, c.coerce(x, value.NumberType), c.compute(whole.FloorDiv, value.NumberType, y.Span, y.Args...), at)
	}
	t := value.FractionType
	if x, y = c.coerce(x, t), c.coerce(y, t); op == lang.Equal {
		return c.apply(stdlib.Same(t), value.FlagType, at, x, y)
	}
	return c.compare(op, c.apply(stdlib.Order, value.NumberType, at, x, y), number(at, 0), at)
}

func (c *checker) compare(op lang.Operator, x, y *ir.Node, at lang.Span) *ir.Node {
	return c.node(ir.Compare, value.FlagType, at, &ir.Detail{Operator: op}, x, y)
}

// identityType returns the type in which "is" compares two values, or nil after reporting why it cannot.
func (c *checker) identityType(x *ir.Node, other *value.Type, at lang.Span) *value.Type {
	t := join(x.Type, other)
	switch {
	case t == nil || t.Innermost().Kind == value.Result || t.Innermost().Kind == value.Row:
		c.mismatch(c.fail(at, "%s cannot be compared with %s", x.Type.Noun(), other.Noun()), x, other)
		return nil
	case x.Type.Kind == value.Rung && other.Kind == value.Rung && t.Kind != value.Rung:
		c.fail(at, "%s cannot be compared by name with %s", x.Type.Noun(), other.Noun()).Fix("write == to compare their numbers")
		return nil
	case t.Kind != value.Attribute && x.Type.IsDie() != other.IsDie() && other.Kind != value.Unknown:
		c.fail(at, "\"is\" rolls nothing, so it cannot compare dice with a number").
			Fix("write == to roll the dice, or sides(…) for the size of a die")
		return nil
	}
	return replaced(t, func(t *value.Type) *value.Type {
		if t.Kind == value.Roll {
			return value.NumberType
		}
		return t
	})
}

// byNumber reports whether values of the type are the same just when their Ns are.
func byNumber(t *value.Type) bool {
	return t.Enum != nil || t.Kind == value.Number || t.Kind == value.Flag
}

func (c *checker) identity(x, y *ir.Node, at lang.Span) *ir.Node {
	if x.Type.Kind != value.Text && y.Type.Kind == value.Text && x.Type.Enum != nil {
		return c.convert(y, x.Type, "what this is compared with")
	}
	if y.Type.Kind == value.Sequence && x.Type.Kind != value.Sequence && join(x.Type, y.Type.Elem) != nil {
		c.fail(at, "%s cannot be compared with a whole list", x.Type.Noun()).
			Fix("write %s in %s", oneLine(x.Span), oneLine(y.Span))
		return broken
	}
	t := c.identityType(x, y.Type, at)
	if t == nil {
		return broken
	}
	if x, y = c.coerce(x, t), c.coerce(y, t); byNumber(t) {
		return c.compare(lang.Equal, x, y, at)
	}
	return c.apply(stdlib.Same(t), value.FlagType, at, x, y)
}

func (c *checker) membership(x, list *ir.Node, at lang.Span) *ir.Node {
	if list.Type.Kind != value.Sequence {
		c.mismatch(c.fail(list.Span, "\"in\" needs a list after it, but this is %s", list.Type.Noun()), list, value.ListType(x.Type))
		return broken
	}
	if elem := list.Type.Elem.Kind; elem == value.Number || elem == value.Roll || elem == value.Fraction {
		if x = c.operand(x, lang.In); x.Type.Kind != value.Fraction {
			x = c.coerce(x, value.NumberType)
		}
	}
	if list.Role == ir.Range {
		return c.applyAs(ir.Between, stdlib.Between, value.FlagType, at, c.convert(x, value.NumberType, "what is looked for in a range"), list.Args[0], list.Args[1])
	}
	t := c.identityType(x, list.Type.Elem, at)
	if t == nil {
		return broken
	}
	detail := &ir.Detail{Func: stdlib.Contains(t)}
	if byNumber(t) {
		detail.Role = ir.Among
	}
	return c.node(ir.Apply, value.FlagType, at, detail, c.coerce(x, t), c.coerce(list, value.ListType(t)))
}

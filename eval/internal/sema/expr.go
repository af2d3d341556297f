package sema

import (
	"cmp"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/lang"
	"github.com/houserule-lang/houserule/stdlib"
)

// expr checks an expression. Want, which may be nil, only settles names that two choices share.
func (c *checker) expr(e lang.Expr, want *value.Type) *ir.Node {
	c.descend(e.Place())
	n := c.lower(e, want)
	c.depth--
	return n
}

func (c *checker) lower(e lang.Expr, want *value.Type) *ir.Node {
	switch e := e.(type) {
	case *lang.Number:
		return number(e.Span, e.Value)
	case *lang.Decimal:
		return c.now(c.apply(func(*value.Env, value.Value, value.Value, value.Value) value.Value {
			return value.FromRat(e.Value, false)
		}, value.FractionType, e.Span))
	case *lang.Flag:
		return flag(e.Span, e.Value)
	case *lang.Text:
		return c.text(e)
	case *lang.Name:
		return c.name(e, want)
	case *lang.Group:
		return c.expr(e.X, want)
	case *lang.Unary:
		return c.unary(e)
	case *lang.Binary:
		return c.binary(e, want)
	case *lang.If:
		return c.ifElse(e, want)
	case *lang.Call:
		return c.call(e, want)
	case *lang.Member:
		return c.member(e)
	case *lang.Index:
		return c.index(c.expr(e.X, nil), e.Index, e.Span)
	case *lang.List:
		return c.list(e, want)
	case *lang.Comprehension:
		return c.comprehension(e, want)
	case *lang.Dice:
		return c.term(e)
	case *lang.Label:
		return c.label(e)
	}
	rolling := e.(*lang.Rolling)
	return c.rolling(rolling, func() *ir.Node { return c.told(rolling.X) })
}

func (c *checker) condition(e lang.Expr, what string) *ir.Node {
	if e == nil {
		return nil
	}
	return c.as(e, value.FlagType, what)
}

func (c *checker) text(e *lang.Text) *ir.Node {
	if len(e.Parts) == 0 {
		return text(e.Span, "")
	}
	if only := e.Parts[0]; len(e.Parts) == 1 && only.Expr == nil && len(only.Literal) <= c.Limits.TextBytes {
		return text(e.Span, only.Literal)
	}
	parts := make([]*ir.Node, len(e.Parts))
	for i, part := range e.Parts {
		if part.Expr == nil {
			parts[i] = text(e.Span, part.Literal)
		} else {
			parts[i] = c.plain(c.told(part.Expr))
		}
	}
	return c.node(ir.Text, value.TextType, e.Span, nil, parts...)
}

func (c *checker) ifElse(e *lang.If, want *value.Type) *ir.Node {
	cond := c.condition(e.Cond, "what follows \"if\"")
	branches := c.alike([]lang.Expr{e.Then, e.Else}, want)
	t := c.unify(branches, want, "the values after then and else")
	return c.node(ir.If, t, e.Span, nil, cond, branches[0], branches[1])
}

// alike checks expressions that will share a type, so that any of them can settle a shared name in
// the others.
func (c *checker) alike(exprs []lang.Expr, want *value.Type) []*ir.Node {
	nodes := make([]*ir.Node, len(exprs))
	var plain *value.Type
	for _, shared := range []bool{false, true} {
		if shared && want == nil {
			want = plain
		}
		for i, e := range exprs {
			if c.isSharedName(e) == shared {
				nodes[i] = c.expr(e, want)
				if want == nil && nodes[i].Type.Innermost().Enum != nil {
					want = nodes[i].Type
				}
				plain = cmp.Or(plain, nodes[i].Type)
			}
		}
	}
	return nodes
}

func elemOf(want *value.Type) *value.Type {
	if want != nil && want.Kind == value.Sequence {
		return want.Elem
	}
	return want
}

func (c *checker) list(e *lang.List, want *value.Type) *ir.Node {
	items := c.alike(e.Items, elemOf(want))
	if len(items) == 1 && items[0].Role == ir.Range && (want == nil || elemOf(want).Kind != value.Sequence) {
		c.fail(e.Span, "%s is a list already, so this is a list inside a list", items[0].Span.Written()).
			Fix("leave out the square brackets")
		return broken
	}
	elem := c.unify(items, elemOf(want), "the items of a list")
	if elem.Kind == value.Invalid {
		return broken
	}
	return c.listOf(value.ListType(elem), e.Span, items)
}

func (c *checker) comprehension(e *lang.Comprehension, want *value.Type) *ir.Node {
	from := c.expr(e.In, nil)
	if from.Type.Kind == value.Roll || from.Type.IsDie() {
		from = c.applyAs(ir.FaceList, stdlib.ListFaces, value.ListType(value.NumberType), from.Span, c.coerce(from, value.RollType))
	}
	elem := value.InvalidType
	if from.Type.Kind == value.Sequence {
		elem = from.Type.Elem
	} else if !isBroken(from) {
		mistake := c.fail(from.Span, "\"for\" goes through a list or a roll, but this is %s", from.Type.Noun()).Fix("write a list, as in [a, b]")
		if !c.askForType(mistake, from, "list of number") && numeric(from.Type) {
			mistake.Fix("to count up to it, write 1..%s", fault.Short(from.Span.Written()))
		}
		from = broken
	}
	outer := len(c.scope.locals)
	slot := c.bind(e.Var, elem)
	when := flag(e.Span, true)
	if e.When != nil {
		when = c.when(e.When)
	}
	item := c.expr(e.Item, elemOf(want))
	c.scope.locals = c.scope.locals[:outer]
	return c.node(ir.Each, value.ListType(item.Type), e.Span, nil, from, when, item).At(slot.Slot)
}

func (c *checker) term(e *lang.Dice) *ir.Node {
	count, die := number(e.Span, 1), number(e.Span, 0)
	if e.Count != nil {
		count = c.as(e.Count, value.NumberType, "the number of dice")
	}
	switch {
	case e.Sides != nil:
		die = c.sides(e.Sides)
	case e.Members != nil:
		members := make([]*ir.Node, len(e.Members))
		for i, member := range e.Members {
			members[i] = c.as(member, value.DiceType, "a member of a group")
		}
		die = c.listOf(value.ListType(value.DiceType), e.Span, members)
	case !e.Fate:
		die = c.listedFaces(e)
	}
	var values []*ir.Node
	for _, suffix := range e.Suffixes {
		if suffix.Value != nil {
			values = append(values, c.as(suffix.Value, value.NumberType, "the number in a suffix"))
		}
	}
	suffixes := c.listOf(value.ListType(value.NumberType), e.Span, values)
	return c.now(c.node(ir.Apply, value.DiceType, e.Span, &ir.Detail{Func: stdlib.Term(e), Term: e, Volatile: true}, count, die, suffixes))
}

func (c *checker) sides(e lang.Expr) *ir.Node {
	n := c.expr(e, nil)
	if n.Type.Kind == value.Attribute && n.Type.IsDie() {
		c.fail(n.Span, "%s is a die already, and this would roll it to get a number of sides", n.Span.Written()).
			Fix("write %s alone, or times(2, %[1]s) for two of them; to roll for the sides, d(+%[1]s)", n.Span.Written())
		return broken
	}
	return c.convert(n, value.NumberType, "the number of sides")
}

func (c *checker) listedFaces(e *lang.Dice) *ir.Node {
	numbers := value.ListType(value.NumberType)
	var all *ir.Node
	var run []*ir.Node
	add := func(list *ir.Node) {
		if all != nil {
			list = c.now(c.apply(stdlib.Concatenate, numbers, e.Span, all, list))
		}
		all, run = list, nil
	}
	for _, written := range e.Faces {
		face := c.expr(written, nil)
		if face.Type.Kind != value.Sequence {
			run = append(run, c.convert(face, value.NumberType, "a face"))
			continue
		}
		add(c.listOf(numbers, e.Span, run))
		add(c.now(c.convert(face, numbers, "the faces")))
	}
	add(c.listOf(numbers, e.Span, run))
	return all
}

func (c *checker) label(e *lang.Label) *ir.Node {
	n := c.expr(e.X, nil)
	switch {
	case isBroken(n) || n.Type.Kind == value.Roll:
		return n
	case !numeric(n.Type):
		// The parser cannot tell (xs)[i] from (x)[fire].
		index, mistake := lang.ParseExpr(e.Source.Name, e.Text, lang.Limits{})
		if name, isName := index.(*lang.Name); mistake == nil && isName {
			name.Span = e.Span
			return c.index(n, name, e.Span)
		}
		c.fail(e.Span, "only a number or dice can have a label, and this is %s", n.Type.Noun()).
			Fix("to take an item of a list, name the list with let first")
		return broken
	}
	return c.now(c.apply(stdlib.Label(e.Text), value.DiceType, e.Span, c.coerce(n, value.DiceType)))
}

func (c *checker) rolling(e *lang.Rolling, body func() *ir.Node) *ir.Node {
	if !c.live {
		c.fail(e.Span, "\"rolling\" fixes the dice, so it belongs only on an input line or in an example").
			Fix("leave it out here, and add it where this is used")
		return broken
	}
	n := body()
	return c.node(ir.Rolling, n.Type, e.Span, &ir.Detail{Faces: e.Faces}, n)
}

package sema

import (
	"slices"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/lang"
	"github.com/houserule-lang/houserule/stdlib"
)

// placed returns a leaf with the span of this mention of it.
func placed(n *ir.Node, at lang.Span) *ir.Node {
	here := *n
	here.Span = at
	return &here
}

// nearby returns what a name means short of the ruleset's declarations, or nil.
func (c *checker) nearby(name *lang.Name) *ir.Node {
	if l := c.local(name); l != nil {
		if l.modified && c.current != nil {
			c.current.modified = true
		}
		return placed(l.node, name.Span)
	}
	if c.current != nil {
		if n := c.selfField(name); n != nil {
			return n
		}
	}
	if c.outside != nil {
		if n := c.outside.Lookup(name.Key, c.names[name.Key]); n != nil {
			return placed(n, name.Span)
		}
	}
	return nil
}

// declared returns the symbol that a bare name stands for, or nil if it is something nearer.
func (c *checker) declared(e lang.Expr) *Symbol {
	name, ok := e.(*lang.Name)
	if !ok {
		return nil
	}
	s := c.global(name)
	if s == nil || c.local(name) != nil || c.current != nil && c.current.has(name.Key) ||
		c.outside != nil && c.outside.Lookup(name.Key, s) != nil {
		return nil
	}
	return s
}

// isSharedName reports whether e is a name that two choices or ladders have, or a list of such names.
func (c *checker) isSharedName(e lang.Expr) bool {
	if list, ok := e.(*lang.List); ok {
		return len(list.Items) > 0 && !slices.ContainsFunc(list.Items, func(item lang.Expr) bool { return !c.isSharedName(item) })
	}
	s := c.declared(ungrouped(e))
	return s != nil && len(s.Owners) > 1
}

func (c *checker) name(name *lang.Name, want *value.Type) *ir.Node {
	if n := c.nearby(name); n != nil {
		return n
	}
	s := c.global(name)
	if s == nil {
		if builtin := stdlib.Lookup(name.Key); builtin != nil {
			c.fail(name.Span, "%s is a function, so it needs brackets", name.Text).Fix("write it like %s", builtin.Signatures()[0])
			return broken
		}
		if name.Key == "name" && c.current != nil {
			return c.node(ir.Text, value.TextType, name.Span, nil, c.actor(name.Span))
		}
		return c.unknownName(name, want)
	}
	switch s.Kind {
	case Rule, Table, Check, Function:
		return c.callSymbol(&callSite{symbol: s, at: name.Span, bare: true})
	case Member:
		return c.sharedMember(s, name, want)
	case Attribute:
		return c.attributeName(s, name.Span)
	case Field:
		return c.fieldOf(c.actor(name.Span), s, name.Span)
	}
	if s.Kind != Character && !c.need(s, name.Span) {
		return broken
	}
	if s.Kind == Choice || s.Kind == Ladder {
		return ir.Constant(value.ListType(s.Type), name.Span, s.Value)
	}
	return ir.Constant(s.Type.Wide(), name.Span, s.Value)
}

func (c *checker) attributeName(s *Symbol, at lang.Span) *ir.Node {
	t := c.attributeType(at)
	if t.Kind == value.Invalid {
		return broken
	}
	return ir.Constant(t, at, value.Value{N: int64(s.Index)})
}

func (c *checker) sharedMember(s *Symbol, name *lang.Name, want *value.Type) *ir.Node {
	owner := s.Owners[0]
	if len(s.Owners) > 1 {
		i := slices.IndexFunc(s.Owners, func(o *Symbol) bool {
			return want != nil && o.Type != nil && want.Innermost().Enum != nil && o.Type.Enum == want.Innermost().Enum
		})
		if i < 0 && want != nil && numeric(want.Innermost()) { // only a ladder's rung is a number
			ladders := slices.DeleteFunc(slices.Clone(s.Owners), func(o *Symbol) bool { return o.Kind != Ladder })
			if len(ladders) == 1 {
				i = slices.Index(s.Owners, ladders[0])
			}
		}
		if i < 0 {
			c.fail(name.Span, "%s is in both %s and %s", name.Text, owner.Name.Text, s.Owners[1].Name.Text).
				Fix("write %s.%s or %s.%[2]s", owner.Name.Text, name.Text, s.Owners[1].Name.Text)
			return broken
		}
		owner = s.Owners[i]
	}
	return c.memberOf(owner, name, name.Span)
}

func (c *checker) memberOf(owner *Symbol, name *lang.Name, at lang.Span) *ir.Node {
	if !c.need(owner, at) {
		return broken
	}
	place, ok := owner.Type.Enum.Find(name.Key)
	if !ok {
		suggestAmong(c.fail(name.Span, "%s has nothing called %q", owner.Name.Text, fault.Short(name.Text)), name.Text, owner.Type.Enum.Names())
		return broken
	}
	return ir.Constant(owner.Type, at, value.Value{N: int64(place)})
}

func (c *checker) actor(at lang.Span) *ir.Node { return ir.New(ir.Actor, value.CharacterType, at, nil) }

func (c *checker) readField(owner, which *ir.Node, t *value.Type, at lang.Span) *ir.Node {
	return c.node(ir.Field, t.Wide(), at, nil, owner, which)
}

// fieldOf reads an attribute or another field from a character.
func (c *checker) fieldOf(owner *ir.Node, s *Symbol, at lang.Span) *ir.Node {
	if !c.need(s, at) {
		return broken
	}
	read := func(owner *ir.Node) *ir.Node { return c.readField(owner, number(at, int64(s.Index)), s.Type, at) }
	if s.Kind == Attribute {
		return read(owner)
	}
	return c.pinned(owner, s.Type, read)
}

// pinned makes what comes back from another character read that character's sheet.
func (c *checker) pinned(owner *ir.Node, t *value.Type, read func(owner *ir.Node) *ir.Node) *ir.Node {
	if owner.Op == ir.Actor || !readsSheet(t) {
		return read(owner)
	}
	return c.share(owner, func(owner *ir.Node) *ir.Node {
		n := read(owner)
		return c.node(ir.Pin, n.Type, n.Span, nil, owner, n)
	})
}

func readsSheet(t *value.Type) bool {
	t = t.Innermost()
	return t.Kind == value.Attribute || t.Kind == value.Dice || t.Kind == value.Row
}

func (c *checker) member(e *lang.Member) *ir.Node {
	if s := c.declared(e.X); s != nil && (s.Kind == Choice || s.Kind == Ladder) {
		return c.memberOf(s, e.Name, e.Span)
	}
	x := c.expr(e.X, nil)
	switch x.Type.Kind {
	case value.Invalid:
		return broken
	case value.Person:
		return c.characterMember(x, e)
	case value.Result:
		return c.resultMember(x, e)
	case value.Row:
		if place := x.Type.Shape.Find(e.Name.Key); place >= 0 {
			return c.cell(x, place, e.Span)
		}
		suggestAmong(c.fail(e.Name.Span, "%s has no column called %q", x.Type.Shape.Name, fault.Short(e.Name.Text)), e.Name.Text, columnNames(x.Type.Shape))
		return broken
	case value.Choice:
		return c.choiceData(x, e)
	case value.Outcome:
		if e.Name.Key == "succeeded" {
			return c.compute(stdlib.Succeeds(c.Outcome.Enum), value.FlagType, e.Span, x)
		}
	}
	mistake := c.fail(e.Name.Span, "%s has no part called %q", x.Type.Noun(), fault.Short(e.Name.Text)).
		Fix("a dot follows a character, a check's result, a table's row or a choice")
	switch written := fault.Short(e.X.Place().Written()); {
	case stdlib.Lookup(e.Name.Key) == nil && c.askForType(mistake, x, "character"):
	case stdlib.Lookup(e.Name.Key) != nil || c.isCallable(c.global(e.Name)):
		mistake.Fix("write %s(%s)", e.Name.Text, written)
	case x.Type.Kind == value.Sequence:
		mistake.Fix("count(%s) is its length, and %[1]s[1] its first item", written)
	case numeric(x.Type):
		mistake.Fix("it can be used as a number just as it is")
	}
	return broken
}

func (c *checker) characterMember(x *ir.Node, e *lang.Member) *ir.Node {
	switch s := c.global(e.Name); {
	case s == nil && e.Name.Key == "name":
		return c.node(ir.Text, value.TextType, e.Span, nil, x)
	case s == nil:
		c.missing(e.Name, c.visible(), "a character has no field, rule or check called", declareField(e.Name))
	case s.Kind == Attribute || s.Kind == Field:
		return c.fieldOf(x, s, e.Span)
	case c.isCallable(s):
		return c.callSymbol(&callSite{symbol: s, actor: x, at: e.Span, bare: true})
	case s.Kind != unknown:
		c.fail(e.Name.Span, "%s is %s, which is the same for every character", e.Name.Text, s.Kind.noun()).
			Fix("write %s alone", e.Name.Text)
	}
	return broken
}

func columnNames(shape *value.Shape) (names []string) {
	for _, column := range shape.Columns {
		names = append(names, column.Name)
	}
	return names
}

func resultField(key string) int { return slices.Index(value.ResultFields[:], key) }

func (c *checker) resultMember(x *ir.Node, e *lang.Member) *ir.Node {
	shape := x.Type.Shape
	field := resultField(e.Name.Key)
	if show := shape.Find(e.Name.Key); show >= 0 {
		field = value.FirstShow + show
	}
	switch {
	case field < 0:
		mistake := c.fail(e.Name.Span, "the result of %s has no part called %q", shape.Name, fault.Short(e.Name.Text))
		suggestAmong(mistake, e.Name.Text, append(columnNames(shape), value.ResultFields[:]...))
	case shape.FieldType(field) != nil:
		return c.get(x, field, e.Span)
	case field >= value.OutcomeField:
		c.fail(e.Name.Span, "%s has no outcomes", shape.Name).Fix("read its total, or give it outcome lines")
	default:
		c.fail(e.Name.Span, "%s has no target, so it has no %s", shape.Name, e.Name.Key).Fix("read its total, or give it a target line")
	}
	return broken
}

func (c *checker) get(result *ir.Node, field int, at lang.Span) *ir.Node {
	return c.node(ir.Get, result.Type.Shape.FieldType(field), at, nil, result).At(field)
}

func (c *checker) cell(row *ir.Node, place int, at lang.Span) *ir.Node {
	return c.apply(stdlib.ItemAt, row.Type.Shape.Columns[place].Type, at, row, number(at, int64(place)+1))
}

func (c *checker) index(x *ir.Node, index lang.Expr, at lang.Span) *ir.Node {
	switch x.Type.Kind {
	case value.Invalid:
		return broken
	case value.Sequence:
		i := c.as(index, value.NumberType, "the place in a list")
		if i.Op == ir.Const && i.Value.N < 1 {
			c.fail(i.Span, "there is no item %d in a list", i.Value.N).Fix("the first item is [1], and the last is [count(list)]")
			return broken
		}
		return c.applyAs(ir.Item, stdlib.ItemAt, x.Type.Elem, at, x, i)
	case value.Person:
		t := c.attributeType(at)
		which := c.as(index, t, "what a character is asked for")
		if isBroken(which) {
			return broken
		}
		return c.readField(x, which, t.Elem, at)
	case value.Row:
		return c.columnByMember(x, c.expr(index, nil), at)
	}
	mistake := c.fail(at, "%s has no items to pick from with […]", x.Type.Noun()).Fix("square brackets follow a list, and a part is named after a dot")
	switch written := fault.Short(x.Span.Written()); {
	case c.askForType(mistake, x, "list of number"):
	case x.Type.Kind == value.Roll:
		mistake.Fix("for one of its faces, write faces(%s)[…]; for a label, (%[1]s)[…]", written)
	case numeric(x.Type):
		mistake.Fix("for a label, put it in brackets first: (%s)[%s]", written, fault.Short(index.Place().Written()))
	}
	return broken
}

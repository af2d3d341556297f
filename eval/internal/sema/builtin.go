package sema

import (
	"slices"
	"strings"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/internal/whole"
	"github.com/houserule-lang/houserule/lang"
	"github.com/houserule-lang/houserule/stdlib"
)

func (c *checker) builtin(b *stdlib.Builtin, e *lang.Call, want *value.Type) *ir.Node {
	exprs := make([]lang.Expr, len(e.Args))
	for i, arg := range e.Args {
		if exprs[i] = arg.Value; arg.Name != nil && !inPlace(b, arg.Name.Key, i) {
			c.fail(arg.Name.Span, "%s takes its values in order", b.Name).Fix("write it like %s", usage(b))
			return broken
		}
	}
	if b.Forms[0].Result != stdlib.Item {
		want = nil
	}
	args := c.alike(exprs, want)
	if slices.ContainsFunc(args, isBroken) {
		return broken
	}
	for i := range b.Forms {
		form := &b.Forms[i]
		if params, item := match(form, args); params != nil {
			if form.Refusal != "" {
				c.fail(e.Span, "%s of %s could mean two things", b.Name, args[0].Type.Noun()).Fix("%s", form.Refusal)
				return broken
			}
			return c.callForm(b, form, params, item, args, e.Span)
		}
	}
	c.reportNoForm(b, args, e.Span)
	return broken
}

func inPlace(b *stdlib.Builtin, key string, place int) bool {
	return slices.ContainsFunc(b.Forms, func(form stdlib.Form) bool { return place < len(form.Params) && form.Params[place].Name == key })
}

func usage(b *stdlib.Builtin) string { return strings.Join(b.Signatures(), " or ") }

// match returns the type that each argument must take, and what the form's Item stands for. The
// types are nil if the form does not fit.
func match(form *stdlib.Form, args []*ir.Node) (params []*value.Type, item *value.Type) {
	spread := form.Spread && len(args) > 1
	if !spread && len(args) != len(form.Params) {
		return nil, nil
	}
	item = value.UnknownType
	params = make([]*value.Type, len(args))
	for i, arg := range args {
		if spread {
			params[i] = form.Params[0].Type.Elem
			continue
		}
		params[i] = form.Params[i].Type
		switch given := arg.Type; {
		case params[i].Elem == stdlib.Item && given.Kind == value.Sequence:
			item = join(item, given.Elem)
		case params[i] == stdlib.Item && item.Kind == value.Number && numeric(given):
			// What is looked for among numbers is rolled.
		case params[i] == stdlib.Item || params[i] == stdlib.AnyResult && given.Kind == value.Result:
			item = join(item, given)
		case params[i] == stdlib.AnyResult || form.Refusal != "" && !given.Same(params[i]):
			return nil, nil
		case params[i].Kind == value.Roll && !given.IsDie() && given.Kind != value.Roll && (len(args) > 1 || arg.Op != ir.Const):
			return nil, nil // a number has no faces, so highest(a, b) or count(r.total, 6) is a slip
		}
		if item == nil {
			return nil, nil
		}
	}
	for i, arg := range args {
		if params[i] = substitute(params[i], item); !fits(arg.Type, params[i]) {
			return nil, nil
		}
	}
	return params, item
}

func substitute(t, item *value.Type) *value.Type {
	return replaced(t, func(t *value.Type) *value.Type {
		if t == stdlib.Item || t == stdlib.AnyResult {
			return item
		}
		return t
	})
}

func (c *checker) reportNoForm(b *stdlib.Builtin, args []*ir.Node, at lang.Span) {
	given := make([]string, len(args))
	for i, arg := range args {
		given[i] = arg.Type.Noun()
	}
	if len(args) == 0 {
		given = []string{"empty brackets"}
	}
	mistake := c.fail(at, "%s cannot take %s", b.Name, fault.Series(given, "and")).Fix("write it like %s", usage(b))
	if b.Hint != "" {
		mistake.Fix("%s; %s", mistake.Hint, b.Hint)
	}
	if first := b.Forms[0].Params[0].Type; len(args) == 1 && first == value.RollType && c.askForType(mistake, args[0], "roll") {
		return
	}
	if i := slices.IndexFunc(args, func(n *ir.Node) bool { return n.Type.Kind == value.Fraction || n.Type.Kind == value.Result }); i >= 0 && b.Hint == "" {
		c.mismatch(mistake, args[i], value.NumberType)
	}
}

func (c *checker) callForm(b *stdlib.Builtin, form *stdlib.Form, params []*value.Type, item *value.Type, args []*ir.Node, at lang.Span) *ir.Node {
	if form.Special == stdlib.Base {
		return c.stored(args[0], at)
	}
	for i, arg := range args {
		if args[i] = c.coerce(arg, params[i]); form.Params[min(i, len(form.Params)-1)].Type.Kind == value.Dice {
			args[i] = c.convert(args[i], params[i], "what is given to "+b.Name)
		}
	}
	if form.Spread && len(args) > 1 {
		args = []*ir.Node{c.listOf(form.Params[0].Type, at, args)}
	}
	t, first := substitute(form.Result, item), args[0]
	detail := &ir.Detail{Func: form.Run, Draws: form.Rolls, Fold: form.Fold, Question: form.Ask}
	switch {
	case form.Whole != nil:
		return c.compute(form.Whole, t, at, args...)
	case form.For != nil:
		detail.Func = form.For(item)
	case form.Fold != 0:
		return c.node(ir.Fold, t, at, detail, first)
	case form.Ask != nil:
		return c.node(ir.Ask, t, at, detail, args...)
	case form.Special == stdlib.Identity:
		return first
	case form.Special == stdlib.Reroll:
		detail.Role = ir.Reroll
	case form.Special == stdlib.Faces:
		detail.Role = ir.FaceList
	case form.Special == stdlib.Floor && first.Role == ir.Quotient:
		return c.compute(whole.FloorDiv, t, at, first.Args...)
	case form.Special == stdlib.Length && first.Role == ir.FaceList:
		return c.node(ir.Ask, t, at, &ir.Detail{Question: dice.SizeOf}, first.Args...)
	case form.Special == stdlib.Length && first.Op == ir.Each && !first.Args[2].Rolls && first.Args[2].Size == 1:
		ones := c.mapItems(first, func(*ir.Node) *ir.Node { return number(at, 1) }, t)
		return c.node(ir.Fold, t, at, &ir.Detail{Fold: stdlib.Sum}, ones)
	case form.Special == stdlib.Expected && !c.live:
		c.fail(at, "%s belongs only on an input line or in an example", b.Name).
			Fix("work the number out at the prompt, and write it here")
		return broken
	case form.Special == stdlib.Expected:
		return c.node(ir.Expected, t, at, nil, first)
	}
	return c.node(ir.Apply, t, at, detail, args...)
}

// stored is base(field).
func (c *checker) stored(field *ir.Node, at lang.Span) *ir.Node {
	detail := &ir.Detail{Stored: true}
	switch {
	case field.Op == ir.Field:
		return c.node(ir.Field, field.Type, at, detail, field.Args...)
	case field.Op == ir.Let || field.Op == ir.Pin:
		if inner := c.stored(field.Args[1], at); !isBroken(inner) {
			return c.node(field.Op, inner.Type, at, nil, field.Args[0], inner).At(field.Slot)
		}
	case field.Type.Kind == value.Attribute:
		return c.node(ir.Field, field.Type.Elem.Wide(), at, detail, c.actor(at), field)
	default:
		c.fail(field.Span, "base needs the name of an attribute or a field").Fix("write it like base(DEX)")
	}
	return broken
}

package sema

import (
	"cmp"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/lang"
)

// turnSettings notes the values that a host gives to settings.
func (c *checker) turnSettings(settings []Given) {
	for i, given := range settings {
		s := c.names[lang.Fold(given.Name)]
		if s != nil && s.Kind == Setting {
			s.turned = &settings[i]
			continue
		}
		suggestAmong(c.fail(lang.Span{}, "there is no setting called %q", fault.Short(given.Name)), given.Name, c.namesOf(Setting))
	}
}

func (c *checker) setting(s *Symbol) {
	what := "the setting " + s.Name.Text
	var t *value.Type
	read := func(part *Part) *ir.Node {
		decl := part.Decl.(*lang.Setting)
		if decl.Type != nil {
			t = c.keptType(t, c.typeOf(decl.Type), decl.Type.Span, what)
		}
		n := c.constant(what, func() *ir.Node { return c.asOrInferred(decl.Value, t, what) })
		t = cmp.Or(t, n.Type)
		return n
	}
	if s.Type = value.InvalidType; s.original != nil {
		c.replacedBy(s, func() { read(s.original) })
		t = known(t)
	}
	n := read(&s.Parts[0])
	if s.turned != nil {
		n = c.given(*s.turned, t, what)
	}
	if !isBroken(n) {
		s.Type, s.Value = t, n.Value
	}
}

// given works out a value of a known type.
func (c *checker) given(given Given, t *value.Type, what string) *ir.Node {
	switch {
	case given.Expr != nil:
		return c.constant(what, func() *ir.Node { return c.as(given.Expr, t, what) })
	case t.Kind == value.Invalid:
		return broken
	}
	var v value.Value
	if mistake := fault.Catch(func() { v = given.Convert(t) }); mistake != nil {
		c.report(lang.Span{}, mistake)
		return broken
	}
	return ir.Constant(t, lang.Span{}, v)
}

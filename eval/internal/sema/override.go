package sema

import (
	"cmp"
	"slices"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/lang"
)

// replacedBy reads the declaration that an override replaces. Its mistakes do not count, since it may
// name what other overrides have taken away, and so the types that it gives may be invalid.
func (c *checker) replacedBy(s *Symbol, read func()) {
	c.retiring(s.original.Decl.Head().Span, func() { c.apart(read) })
}

func (c *checker) retiring(text lang.Span, read func()) {
	outer := c.retired
	c.retired = text
	read()
	c.retired = outer
}

func (c *checker) isRetired(at lang.Span) bool {
	return at.Source != nil && at.Source == c.retired.Source && c.retired.Start <= at.Start && at.Start < c.retired.End
}

// known returns a type that an override must keep, or nil if there is none.
func known(t *value.Type) *value.Type {
	if t == nil || t.Kind == value.Invalid || t.Kind == value.Unknown {
		return nil
	}
	return t
}

// keptType returns the type that an override declares, which may narrow or widen the old one.
func (c *checker) keptType(old, declared *value.Type, at lang.Span, what string) *value.Type {
	if old == nil || declared.Kind == value.Invalid || old.Same(declared) {
		return declared
	}
	c.fail(at, "%s is %s, and an override keeps that type", what, old.Noun()).Fix("leave the type out, or use a new name")
	return value.InvalidType
}

// keepsParams refuses an override that the calls of the original would not fit.
func (c *checker) keepsParams(s *Symbol, params, old []ir.Param, at lang.Span) bool {
	var names []string
	keeps := len(params) >= len(old)
	for i, param := range params {
		keeps = keeps && (i < len(old) && old[i].Key != "" || param.Default != nil)
	}
	for _, param := range old {
		if param.Key != "" {
			names = append(names, param.Name)
		}
	}
	if keeps {
		return true
	}
	if len(names) == 0 {
		names = []string{"nothing"}
	}
	c.fail(at, "%s takes %s, and an override keeps that", s.Name.Text, fault.Series(names, "and")).
		Fix("take the same things in the same order; anything more needs a default")
	return false
}

// originalRule returns the types of the rule that an override replaces. Its body is looked at only
// when nothing else says what it gives, and then it cannot have called itself.
func (c *checker) originalRule(s *Symbol) (params []ir.Param, result *value.Type) {
	decl := s.original.Decl.(*lang.Rule)
	c.replacedBy(s, func() {
		params = c.params(decl.Params, nil)
		switch {
		case decl.Result != nil:
			result = c.typeOf(decl.Result)
		case decl.Value != nil:
			result = c.expr(decl.Value, nil).Type
		default:
			result = c.cases(decl, nil).Type
		}
	})
	if result.Kind == value.Rung {
		result = value.NumberType
	}
	return params, known(result)
}

// originalTypes returns the types that the columns of an overriding table must keep; for any other
// table, types still to be found.
func (c *checker) originalTypes(s *Symbol, names []*lang.Name) []*value.Type {
	types := slices.Repeat([]*value.Type{value.UnknownType}, max(1, len(names)))
	if s.original == nil {
		return types
	}
	old := s.original.Decl.(*lang.Table)
	if !slices.EqualFunc(old.Columns, names, sameName) {
		c.fail(s.Parts[0].Decl.(*lang.Table).Name.Span, "an override keeps the columns of %s%s", s.Name.Text, where(old.Span, s.Parts[0].Decl.Head().Span)).
			Fix("give it the same columns in the same order, or use a new name")
		return slices.Repeat([]*value.Type{value.InvalidType}, len(types))
	}
	c.replacedBy(s, func() {
		for _, row := range old.Rows {
			if c.reach(row.Cells, s) == callsItself {
				continue
			}
			for i := range min(len(types), len(row.Cells)) {
				types[i] = cmp.Or(known(join(types[i], c.expr(row.Cells[i], types[i]).Type)), types[i])
			}
		}
	})
	return types
}

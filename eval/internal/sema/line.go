package sema

import (
	"slices"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/lang"
)

// This file checks text against a program that is already loaded, and changes nothing in it.

// Input is an input line.
type Input struct {
	Expr   lang.Expr
	Params []*lang.Param
	// Let, when set, makes the line give what that let would keep.
	Let *lang.Let
	// Added holds more modifiers for the line's check, or more terms for its value.
	Added   []lang.Expr
	Outside Outside
}

// Line checks an input line. For the odds, it gives only what would be printed.
func (p *Program) Line(config Config, in *Input, forOdds bool) (*ir.Func, []*fault.Fault) {
	c := p.checker(config, in.Outside)
	c.live = true
	fn := c.fn
	return fn, c.guard(func() {
		fn.Name, fn.Params = "the line", c.params(in.Params, nil)
		switch {
		case in.Let != nil:
			c.free(in.Let.Name)
			fn.Body = c.letValue(in.Let)
		case in.Added != nil:
			fn.Body = c.withAdded(in.Expr, in.Added)
		default:
			fn.Body = c.told(c.withScoresNamed(in.Expr))
		}
		fn.Result = fn.Body.Type
		if forOdds {
			fn.Body = c.plain(fn.Body)
		}
	})
}

// withScoresNamed labels the attributes that a line adds to its dice. d20 + DEX adds the whole score,
// where a GM may expect its modifier, so the explanation shows it.
func (c *checker) withScoresNamed(e lang.Expr) lang.Expr {
	switch e := e.(type) {
	case *lang.Rolling:
		return &lang.Rolling{Span: e.Span, X: c.withScoresNamed(e.X), Faces: e.Faces}
	case *lang.Binary:
		parts := terms(e)
		isScore := func(t term) bool {
			s := c.declared(t.Expr)
			return s != nil && s.Kind == Attribute && s.Type.Kind == value.Number
		}
		if _, isDice := parts[0].Expr.(*lang.Dice); !isDice || !slices.ContainsFunc(parts, isScore) {
			return e
		}
		sum := parts[0].Expr
		for _, part := range parts[1:] {
			if isScore(part) {
				part.Expr = &lang.Label{Span: part.Place(), X: part.Expr, Text: c.declared(part.Expr).Name.Text}
			}
			sum = &lang.Binary{Span: e.Span, Op: part.op, X: sum, Y: part.Expr}
		}
		return sum
	}
	return e
}

// withAdded checks a line as if each added expression had been written at the end of its sum.
func (c *checker) withAdded(e lang.Expr, added []lang.Expr) *ir.Node {
	if rolling, ok := ungrouped(e).(*lang.Rolling); ok {
		e = rolling.X
	}
	e = ungrouped(e)
	versus, _ := e.(*lang.Binary)
	if versus != nil && versus.Op == lang.Versus {
		e = ungrouped(versus.X)
	} else if versus = nil; c.namedCheck(terms(e)[0].Expr) == nil {
		e = &lang.Group{Span: e.Place(), X: c.withScoresNamed(e)}
	}
	for _, more := range added {
		for _, part := range terms(more) {
			// A label keeps an added die out of the check's own dice, and says that it is no extra die.
			part = part.signed()
			if _, labelled := part.Expr.(*lang.Label); !labelled {
				part.Expr = &lang.Label{Span: part.Place(), X: part.Expr, Text: "added"}
			}
			e = &lang.Binary{Span: e.Place(), Op: part.op, X: e, Y: part.Expr}
		}
	}
	if versus != nil {
		e = &lang.Binary{Span: versus.Span, Op: lang.Versus, X: e, Y: versus.Y}
	}
	return c.told(e)
}

// Constant works out an expression that rolls nothing. With no type it keeps its own.
func (p *Program) Constant(config Config, e lang.Expr, t *value.Type, what string, outside Outside) (n *ir.Node, mistakes []*fault.Fault) {
	c := p.checker(config, outside)
	mistakes = c.guard(func() { n = c.constant(what, func() *ir.Node { return c.asOrInferred(e, t, what) }) })
	return n, mistakes
}

// CharacterFile checks a file of character blocks. The characters are not yet settled.
func (p *Program) CharacterFile(config Config, file *lang.File, outside Outside) (characters []*value.Character, mistakes []*fault.Fault) {
	cast := &castList{Outside: outside, byKey: map[string]*value.Character{}}
	c := p.checker(config, cast)
	mistakes = c.guard(func() {
		var decls []*lang.Character
		for _, decl := range file.Decls {
			d, ok := decl.(*lang.Character)
			switch {
			case !ok:
				c.fail(decl.Head().Span, "a character file holds only character blocks").Fix("load this file as a ruleset, or move this to one")
			case cast.byKey[d.Name.Key] != nil:
				c.fail(d.Name.Span, "%s is in this file twice", fault.Short(d.Name.Text)).Fix("keep one of the two, or give each its own name")
			default:
				c.charge(d.Span, len(c.Fields))
				cast.byKey[d.Name.Key] = value.NewCharacter(d.Name.Text, len(c.Fields))
				decls, characters = append(decls, d), append(characters, cast.byKey[d.Name.Key])
			}
		}
		for i, decl := range decls {
			c.fill(characters[i], decl)
		}
	})
	return characters, mistakes
}

// castList lets the characters of one file name each other.
type castList struct {
	Outside
	byKey map[string]*value.Character
}

func (l *castList) Lookup(key string, declared *Symbol) *ir.Node {
	if character := l.byKey[key]; character != nil && (declared == nil || declared.Kind == Character) {
		return ir.Constant(value.CharacterType, lang.Span{}, value.Of(character))
	}
	return l.Outside.Lookup(key, declared)
}

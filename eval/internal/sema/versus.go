package sema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/lang"
)

// checkedTerm is a part of a sum, and what it comes to without its label.
type checkedTerm struct {
	term
	node  *ir.Node
	label string
}

func (c *checker) checked(parts []term) []checkedTerm {
	all := make([]checkedTerm, len(parts))
	for i, part := range parts {
		e := part.Expr
		if label, ok := e.(*lang.Label); ok {
			e, all[i].label = label.X, label.Text
		}
		all[i].term, all[i].node = part, c.expr(e, value.NumberType)
	}
	return all
}

func ungrouped(e lang.Expr) lang.Expr {
	for {
		group, ok := e.(*lang.Group)
		if !ok {
			return e
		}
		e = group.X
	}
}

// namedCheck returns the call that e is, if it calls a check by name.
func (c *checker) namedCheck(e lang.Expr) *callSite {
	site := &callSite{at: e.Place(), bare: true}
	if call, ok := e.(*lang.Call); ok {
		e, site.args, site.bare = call.Fun, written(call.Args), false
	}
	member, isMember := e.(*lang.Member)
	switch name, isName := e.(*lang.Name); {
	case isMember:
		site.symbol = c.global(member.Name)
	case isName && site.bare:
		site.symbol = c.declared(name)
	case isName:
		site.symbol = c.callable(name)
	}
	if site.symbol == nil || site.symbol.Kind != Check {
		return nil
	}
	if isMember {
		if s := c.declared(member.X); s != nil && (s.Kind == Choice || s.Kind == Ladder) {
			return nil
		}
		// A result may have a show with a check's name. Its owner is then checked twice, which is
		// charged like any other work.
		if site.actor = c.expr(member.X, nil); site.actor.Type.Kind != value.Person && !isBroken(site.actor) {
			return nil
		}
	}
	return site
}

func (c *checker) versus(e *lang.Binary) *ir.Node {
	if c.refuseLateModifier(e) {
		return broken
	}
	parts := checkTerms(ungrouped(e.X))
	right := &argument{Argument: lang.Argument{Value: e.Y}}
	if site := c.namedCheck(parts[0].Expr); site != nil {
		site.versus, site.situational, site.at = right, c.checked(parts[1:]), e.Span
		return c.callSymbol(site)
	}
	right.node = c.against(e.Y)
	site := &callSite{symbol: c.defaultCheck(right.node.Type), at: e.Span, versus: right}
	var first *value.Type
	if site.symbol != nil {
		first = site.symbol.Func.Params[0].Type
		if first.Kind != value.Attribute && first.Kind != value.Dice && first.Kind != value.Roll {
			site.args = written([]lang.Argument{{Value: e.X}})
			return c.callSymbol(site)
		}
	}
	left := c.checked(parts)
	switch {
	case isBroken(right.node) || slices.ContainsFunc(left, func(t checkedTerm) bool { return isBroken(t.node) }):
		return broken
	case first != nil && first.Kind != value.Attribute:
		c.takeDice(site, left)
	case first != nil && left[0].node.Type.Kind == value.Attribute:
		site.args, site.situational = []argument{{node: left[0].node}}, left[1:]
	case c.suitsMeetOrBeat(e, site, left):
		site.symbol = c.library[meetOrBeat]
		c.takeDice(site, left)
	default:
		return broken
	}
	return c.callSymbol(site)
}

// refuseLateModifier refuses STR vs 15 - 1[fog]. The fog may be meant to hinder, and would help.
func (c *checker) refuseLateModifier(e *lang.Binary) bool {
	parts := checkTerms(e.Y)
	if _, opposed := parts[0].Expr.(*lang.Dice); opposed {
		return false
	}
	for _, part := range parts[1:] {
		if _, labelled := part.Expr.(*lang.Label); labelled {
			c.fail(part.Place(), "a modifier after vs could be meant for the roll, or for what it is against").
				Fix("for the roll, put %s %s before vs; otherwise write vs (%s)", part.op, oneLine(part.Place()), oneLine(e.Y.Place()))
			return true
		}
	}
	return false
}

// against checks what follows vs. An unknown name there is most often another game's difficulty.
func (c *checker) against(e lang.Expr) *ir.Node {
	name, bare := e.(*lang.Name)
	if bare && c.outside != nil && c.global(name) == nil && c.nearby(name) == nil {
		for _, s := range c.Symbols {
			if s.Kind == Ladder && s.Type != nil && s.Type.Enum != nil {
				c.missing(name, c.visible(), nothingIsCalled, "give a number, or "+fault.Series(s.Type.Enum.Names(), "or"))
				return broken
			}
		}
	}
	return c.expr(e, c.versusHint())
}

// usableDefaults returns the default checks that have something on each side of vs.
func (c *checker) usableDefaults() []*Symbol {
	unusable := func(s *Symbol) bool {
		c.signature(s)
		return s.Func == nil || s.versus < 1
	}
	if !slices.ContainsFunc(c.defaults, unusable) {
		return c.defaults
	}
	return slices.DeleteFunc(slices.Clone(c.defaults), unusable)
}

// versusHint returns the type that settles a shared name after vs.
func (c *checker) versusHint() *value.Type {
	for _, s := range c.usableDefaults() {
		if t := s.Func.Params[s.versus].Type; t.Enum != nil {
			return t
		}
	}
	return value.NumberType
}

// defaultCheck returns the default check whose vs takes a type: exactly, or else after converting.
func (c *checker) defaultCheck(t *value.Type) *Symbol {
	defaults := c.usableDefaults()
	for _, takes := range []func(from, to *value.Type) bool{(*value.Type).Same, fits} {
		for _, s := range defaults {
			if takes(t, s.Func.Params[s.versus].Type) {
				return s
			}
		}
	}
	return nil
}

func (c *checker) checkDefaultChecks() {
	for i, s := range c.defaults {
		if s.Func == nil {
			continue
		}
		params := s.Func.Params
		if s.versus < 0 {
			c.fail(s.Name.Span, "a default check is called as LEFT vs RIGHT, and %s takes nothing after vs", s.Name.Text).
				Fix("leave out \"default\" and call it as %s, or put vs tn before the \"{\"", s.Signature())
			continue
		}
		if s.versus < 1 || slices.ContainsFunc(params[1:s.versus], func(p ir.Param) bool { return p.Default == nil }) {
			c.fail(s.Name.Span, "a default check is called as LEFT vs RIGHT, so it needs one thing in brackets and one after vs").
				Fix("write it like default check %s(dice: dice) vs tn, and give any other parameter a default", s.Name.Text)
			continue
		}
		for _, other := range c.defaults[:i] {
			if other.Func != nil && other.versus >= 0 && params[s.versus].Type.Kind != value.Invalid &&
				other.Func.Params[other.versus].Type.Same(params[s.versus].Type) {
				c.fail(s.Name.Span, "%s is already the default check against %s%s", other.Name.Text,
					params[s.versus].Type.Noun(), where(other.Name.Span, s.Name.Span)).
					Fix("leave out \"default\" here, or override %s", other.Name.Text)
			}
		}
	}
}

// takeDice gives a check the leading run of attributes and unlabelled dice, or else the first term.
func (c *checker) takeDice(site *callSite, left []checkedTerm) {
	inRun := func(t checkedTerm) bool {
		return t.op == lang.Plus && t.label == "" && (t.node.Type.IsDie() || t.node.Type.Kind == value.Roll)
	}
	// To the standard check a roll that was kept earlier is a bonus, which the explanation can name.
	isBonus := func(t checkedTerm) bool {
		return site.symbol == c.library[meetOrBeat] && t.node.Op == ir.Const && t.node.Type.Kind == value.Roll
	}
	rolled, taken := left[0].node, 1
	for ; taken < len(left) && inRun(left[0]) && inRun(left[taken]) && !isBonus(left[taken]); taken++ {
		rolled = c.add(rolled, left[taken].node, lang.Plus, left[0].Place().To(left[taken].Place()))
	}
	if left[0].label != "" {
		rolled = c.expr(left[0].Expr, nil)
	}
	site.args, site.situational = []argument{{node: rolled}}, left[taken:]
}

// suitsMeetOrBeat reports whether "left vs right" may use the standard library's check.
func (c *checker) suitsMeetOrBeat(e *lang.Binary, site *callSite, left []checkedTerm) bool {
	right := site.versus.node
	switch {
	case fits(right.Type, value.FractionType):
	case site.symbol != nil:
		c.fail(left[0].Place(), "a check against %s must start with an attribute", right.Type.Noun()).
			Fix("put the attribute first, and the modifiers after it; or put a number after vs")
		return false
	default:
		mistake := c.fail(right.Span, "no default check here takes %s after vs", right.Type.Noun())
		c.mismatch(mistake, right, value.NumberType)
		return false
	}
	if site.symbol == nil && left[0].node.Type.Kind == value.Attribute && c.offerNamedCheck(left[0]) {
		return false
	}
	for _, part := range left {
		if attribute := c.attributeIn(part); attribute != "" {
			c.refuseAttribute(part, attribute, site)
			return false
		}
	}
	if !slices.ContainsFunc(left, func(t checkedTerm) bool {
		return t.node.Rolls || t.node.Type.IsDie() || t.node.Type.Kind == value.Roll
	}) {
		mistake := c.fail(e.X.Place(), "there are no dice to roll before vs").Fix("write it like d20 + 5 vs 15; to compare two numbers, use >=")
		if site.symbol != nil {
			mistake.Fix("start with an attribute or with dice, as in d20 + 5 vs 15")
		}
		return false
	}
	return true
}

// offerNamedCheck answers DEX vs 12 in rules whose check of an attribute is not a default one.
func (c *checker) offerNamedCheck(first checkedTerm) bool {
	for _, s := range c.Symbols {
		if s.Kind == Check && s.Func != nil && len(s.Func.Params) > 0 && s.Func.Params[0].Type.Kind == value.Attribute {
			c.fail(first.Place(), "these rules have no default check that starts with an attribute").
				Fix("name the check, as in %s", s.Signature())
			return true
		}
	}
	return false
}

// attributeIn returns the attribute that a term adds as it is, or "".
func (c *checker) attributeIn(part checkedTerm) string {
	if part.node.Type.Kind == value.Attribute {
		return part.node.Span.Written()
	}
	if index, ok := part.Expr.(*lang.Index); ok && part.node.Op == ir.Field {
		return index.Written()
	}
	return c.attributeAmong(part.Expr)
}

func (c *checker) attributeAmong(e lang.Expr) string {
	switch e := e.(type) {
	case *lang.Group:
		for _, part := range terms(e.X) {
			if attribute := c.attributeAmong(part.Expr); attribute != "" {
				return attribute
			}
		}
	case *lang.If:
		return cmp.Or(c.attributeAmong(e.Then), c.attributeAmong(e.Else))
	case *lang.Label:
		return c.attributeAmong(e.X)
	case *lang.Unary:
		if e.Op == lang.Minus {
			return c.attributeAmong(e.X)
		}
	case *lang.Member:
		if s := c.global(e.Name); s != nil && s.Kind == Attribute {
			return e.Written()
		}
	case *lang.Name:
		if s, l := c.declared(e), c.local(e); s != nil && s.Kind == Attribute || l != nil && l.node.Type.Kind == value.Attribute {
			return e.Text
		}
	}
	return ""
}

func (c *checker) refuseAttribute(part checkedTerm, attribute string, site *callSite) {
	attribute = fault.Short(attribute)
	mistake := c.fail(part.Place(), "this would add all of %s, which is seldom what is meant", attribute).
		Fix("to add it all the same, write + (+%s)", attribute)
	if s := site.symbol; s != nil && s.versus == 1 && s.Func.Params[0].Type.Kind == value.Attribute {
		afterDot := strings.LastIndex(attribute, ".") + 1 // another character's check is called on that character
		mistake.Fix("for a check of %s, write %s%s(%s) vs …; %s", attribute, attribute[:afterDot], s.Name.Text, attribute[afterDot:], mistake.Hint)
	}
}

// situational checks a modifier that is written after a check's call.
func (c *checker) situational(site *callSite, part checkedTerm) (*ir.Node, ir.Label) {
	label := ir.Label{Text: part.label, Span: part.Place(), Written: part.label != ""}
	if !label.Written {
		label.Text = sourceLabel(part.Expr)
	}
	s := site.symbol
	switch attribute := c.attributeIn(part); {
	case isBroken(part.node):
		return broken, label
	case attribute != "" && (!c.attributeType(part.Place()).IsDie() || len(s.Func.Params) > 0 && s.Func.Params[0].Type.Kind == value.Attribute && !label.Written):
		c.refuseAttribute(part, attribute, site)
		return broken, label
	case s.deaf && s.Type.Shape.HasTarget:
		c.fail(part.Place(), "no modifier can change the outcome of %s, which never compares its total with its target", s.Name.Text).
			Fix("give it an outcome line such as: success when %s", comparisonFor(s.Type.Shape))
		return broken, label
	case s.deaf:
		c.fail(part.Place(), "no modifier can change the outcome of %s, which never looks at its total", s.Name.Text).
			Fix("for more dice or fewer, change what is in the brackets: %s", s.Signature())
		return broken, label
	}
	n := c.convert(part.node, value.NumberType, "a modifier")
	if part.op == lang.Minus {
		n = c.node(ir.Sub, value.NumberType, n.Span, nil, number(n.Span, 0), n)
	}
	return n, label
}

// withoutOwnLabel turns -1[fog] into -1, for a modifier whose line in the explanation names it already.
func withoutOwnLabel(e lang.Expr) lang.Expr {
	switch e := e.(type) {
	case *lang.Unary:
		return &lang.Unary{Span: e.Span, Op: e.Op, X: withoutOwnLabel(e.X)}
	case *lang.Label:
		if _, plain := e.X.(*lang.Number); plain {
			return e.X
		}
	}
	return e
}

// sourceLabel names a modifier that has no label.
func sourceLabel(e lang.Expr) string {
	if unary, ok := e.(*lang.Unary); ok {
		e = unary.X
	}
	switch e := ungrouped(e).(type) {
	case *lang.Label:
		return e.Text
	case *lang.Number:
		return ir.Unlabelled
	}
	return oneLine(ungrouped(e).Place())
}

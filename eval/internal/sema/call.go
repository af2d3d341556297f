package sema

import (
	"slices"
	"strings"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/lang"
	"github.com/houserule-lang/houserule/stdlib"
)

// A callSite is a call of a declared rule, table or check, in any of its spellings.
type callSite struct {
	symbol *Symbol
	at     lang.Span
	actor  *ir.Node // nil when the caller goes on acting
	args   []argument
	// bare is set when the call has no brackets.
	bare        bool
	versus      *argument
	situational []checkedTerm
}

// An argument is written, or has been checked already.
type argument struct {
	lang.Argument
	node *ir.Node
}

func (a *argument) place() lang.Span {
	if a.Value != nil {
		return a.Value.Place()
	}
	return a.node.Span
}

func written(args []lang.Argument) []argument {
	all := make([]argument, len(args))
	for i, arg := range args {
		all[i].Argument = arg
	}
	return all
}

func (c *checker) isCallable(s *Symbol) bool {
	return s != nil && (s.Kind == Rule || s.Kind == Table || s.Kind == Check || s.Kind == Ladder || s.Kind == Function)
}

// callable returns the symbol that a called name means, passing over those that cannot be called.
func (c *checker) callable(name *lang.Name) *Symbol {
	for _, s := range []*Symbol{c.global(name), c.library[name.Key]} {
		if c.isCallable(s) || s != nil && s.Kind == unknown {
			return s
		}
	}
	return nil
}

func (c *checker) call(e *lang.Call, want *value.Type) *ir.Node {
	site := &callSite{at: e.Span, args: written(e.Args)}
	name, isName := e.Fun.(*lang.Name)
	if member, isMember := e.Fun.(*lang.Member); isMember {
		name = member.Name
		site.actor = c.as(member.X, value.CharacterType, "what comes before ."+name.Text+"(…)")
	} else if !isName {
		if fun := c.expr(e.Fun, nil); !isBroken(fun) {
			c.fail(e.Span, "%s cannot take anything in brackets", fun.Type.Noun()).Fix("to multiply, write * before the bracket")
		}
		return broken
	}
	if site.symbol = c.callable(name); site.symbol != nil {
		return c.callSymbol(site)
	}
	if builtin := stdlib.Lookup(name.Key); builtin != nil && site.actor == nil {
		return c.builtin(builtin, e, want)
	}
	switch s := c.global(name); {
	case site.actor != nil && isBroken(site.actor):
	case s == nil && c.local(name) == nil:
		c.unknownFunction(name)
	case s != nil && s.Kind == Choice:
		c.fail(e.Span, "%s is a choice, so it takes nothing in brackets", name.Text).Fix("write a member's name alone")
	default:
		c.fail(e.Span, "%s is a value, so it takes nothing in brackets", name.Text).
			Fix("to multiply, write %s * (…); for an item of a list, %[1]s[1]", name.Text)
	}
	return broken
}

func (c *checker) callSymbol(site *callSite) *ir.Node {
	s := site.symbol
	complete := c.resolve(s)
	switch {
	case s.Kind == Function:
		return c.callHost(site)
	case s.Kind == unknown || complete && s.Func == nil:
		return broken
	case s.Func == nil || s.Func.Result == nil:
		c.reportUntypedRecursion(s, site.at)
		return broken
	case s.Kind == Table && len(site.args) == 0:
		if !c.rollOnTable(site) {
			return broken
		}
	}
	args, params, ok := c.arguments(site)
	callee := &ir.Callee{Func: s.Func, Params: params, Acting: site.actor != nil}
	for _, modifier := range site.situational {
		n, label := c.situational(site, modifier)
		args, callee.Situational = append(args, n), append(callee.Situational, label)
	}
	if !ok {
		return broken
	}
	// Until a function has been checked, it is taken to roll, unless it is declared to give dice.
	draws := s.Func.Rolls || !complete && (s.Kind != Rule || s.Func.Result.Innermost().Kind != value.Dice)
	for i, param := range s.Func.Params {
		draws = draws || param.Default != nil && param.Default.Rolls && !slices.Contains(params, i)
	}
	detail := &ir.Detail{Callee: callee, Draws: draws}
	if site.actor == nil {
		return c.node(ir.Call, s.Func.Result, site.at, detail, args...)
	}
	return c.pinned(site.actor, s.Func.Result, func(actor *ir.Node) *ir.Node {
		return c.node(ir.Call, s.Func.Result, site.at, detail, append([]*ir.Node{actor}, args...)...)
	})
}

// arguments matches a call's arguments to the parameters, and checks them in the order written.
func (c *checker) arguments(site *callSite) (nodes []*ir.Node, params []int, ok bool) {
	s, all := site.symbol, site.args
	if site.versus != nil {
		all = append(slices.Clip(all), *site.versus)
	}
	nodes, params = make([]*ir.Node, 0, len(all)+len(site.situational)), make([]int, 0, len(all))
	for i := range all {
		arg := &all[i]
		place := c.parameterFor(site, arg, i, params)
		if place < 0 {
			return nil, nil, false
		}
		param := s.Func.Params[place]
		what := param.Name + " in " + s.Name.Text
		if s.Kind == Table || s.Kind == Ladder {
			what = "what is looked up in " + s.Name.Text
		}
		if arg.node == nil {
			arg.node = c.expr(arg.Value, param.Type)
		}
		nodes, params = append(nodes, c.convert(arg.node, param.Type, what)), append(params, place)
	}
	c.charge(site.at, len(params)*len(s.Func.Params)/16)
	for place, param := range s.Func.Params {
		if param.Default == nil && !slices.Contains(params, place) {
			c.fail(site.at, "%s needs a value for %s", s.Name.Text, param.Name).Fix("write it like %s", s.Signature())
			return nil, nil, false
		}
	}
	return nodes, params, true
}

// parameterFor returns the place of the parameter that an argument is for, or -1 after a mistake.
func (c *checker) parameterFor(site *callSite, arg *argument, position int, taken []int) int {
	s, place := site.symbol, position
	params := s.Func.Params
	switch {
	case position == len(site.args):
		if place = s.Versus(); place < 0 {
			c.fail(arg.place(), "%s takes nothing after vs", s.Name.Text).Fix("write it like %s", s.Signature())
			return -1
		}
	case arg.Name != nil:
		if place = slices.IndexFunc(params, func(p ir.Param) bool { return p.Key == arg.Name.Key }); place < 0 {
			mistake := c.fail(arg.Name.Span, "%s takes nothing called %q", s.Name.Text, fault.Short(arg.Name.Text)).
				Fix("write it like %s", s.Signature())
			names := make([]string, len(params))
			for i, param := range params {
				names[i] = param.Name
			}
			suggest(mistake, arg.Name.Text, names)
			return -1
		}
	case position >= len(params):
		c.fail(arg.place(), "%s takes %s, and this is one more", s.Name.Text, fault.Plural(len(params), "value")).
			Fix("write it like %s", s.Signature())
		return -1
	}
	if slices.Contains(taken, place) {
		c.fail(arg.place(), "%s is given to %s twice", params[place].Name, s.Name.Text).Fix("write it like %s", s.Signature())
		return -1
	}
	return place
}

// Signature writes how a rule, table, ladder, check or host function is called.
func (s *Symbol) Signature() string {
	var names []string
	versus := ""
	if s.host != nil {
		for _, t := range s.host.Params {
			names = append(names, t.String())
		}
	} else {
		for place, param := range s.Func.Params {
			if place == s.Versus() {
				versus = " vs " + param.Name
			} else {
				names = append(names, param.Name)
			}
		}
	}
	switch {
	case s.On != nil:
		return s.Name.Text + "() or " + s.Name.Text + "(key)"
	case len(names) == 0:
		return s.Name.Text + versus
	}
	return s.Name.Text + "(" + fault.Short(strings.Join(names, ", ")) + ")" + versus
}

// Versus returns the place of a check's "vs" parameter, or -1.
func (s *Symbol) Versus() int {
	if s.Kind != Check {
		return -1
	}
	return s.versus
}

func (c *checker) callHost(site *callSite) *ir.Node {
	host := site.symbol.host
	if len(site.args) != len(host.Params) || slices.ContainsFunc(site.args, func(a argument) bool { return a.Name != nil }) {
		c.fail(site.at, "%s takes %s, in order", host.Name, fault.Plural(len(host.Params), "value")).
			Fix("write it like %s", site.symbol.Signature())
		return broken
	}
	args := make([]*ir.Node, len(site.args))
	for i, arg := range site.args {
		args[i] = c.as(arg.Value, host.Params[i], "what is given to "+host.Name)
	}
	call := func(e *value.Env, list, _, _ value.Value) value.Value {
		result := host.Call(list.Items())
		e.Charge(8 + list.Size() + result.Size())
		return result
	}
	packed := c.node(ir.List, value.ListType(value.UnknownType), site.at, nil, args...)
	return c.node(ir.Apply, host.Result, site.at, &ir.Detail{Func: call, Volatile: true}, packed)
}

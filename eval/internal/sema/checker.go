package sema

import (
	"cmp"
	"slices"
	"sync"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/budget"
	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/lang"
	"github.com/houserule-lang/houserule/stdlib"
)

const (
	mostMistakes = 100
	// deepest bounds how far expressions and the declarations that they need can nest, all told.
	deepest = 70_000
	// nodeSteps is what one node costs of the load budget, which so bounds memory too.
	nodeSteps = 4
)

// A checker holds the state of one load, or of one input line.
type checker struct {
	Config
	*Program
	body
	outside Outside

	mistakes []*fault.Fault
	changes  []change
	late     []*Symbol // the columns of choices, which have no names of their own
	// hasBrokenNames is set when a declaration did not parse, so that anything may be missing.
	hasBrokenNames bool
	// undeclared holds the names that were reported as missing.
	undeclared []string
	// dropped maps each rung that an override took away to the name in that override.
	dropped map[string]*lang.Name
	// halted is set by a mistake after which every other message would mislead.
	halted bool
	// retired is text that later files have overtaken, whose mistakes do not count.
	retired lang.Span
	offered int // names, for spelling hints
	steps   int
	depth   int
}

// body is the state that belongs to the function being checked.
type body struct {
	fn      *ir.Func
	scope   *scope
	current *checkState // nil outside a check
	// live is set on input lines and in examples, where "rolling" and "chance" are allowed.
	live bool
}

func (p *Program) checker(config Config, outside Outside) *checker {
	return &checker{Config: config, Program: p, body: body{fn: &ir.Func{}, scope: &scope{}}, outside: outside}
}

// apart checks something that sees none of the current function.
func (c *checker) apart(check func()) {
	saved := c.body
	c.body = body{fn: &ir.Func{}, scope: &scope{}}
	check()
	c.body = saved
}

// guard runs a check to its end or to a limit, and returns the mistakes in source order.
func (c *checker) guard(check func()) []*fault.Fault {
	last := fault.Catch(check)
	order := map[*lang.Source]int{}
	for _, mistake := range c.mistakes {
		if _, seen := order[mistake.Source]; !seen {
			order[mistake.Source] = len(order)
		}
	}
	slices.SortStableFunc(c.mistakes, func(a, b *fault.Fault) int {
		return cmp.Or(cmp.Compare(order[a.Source], order[b.Source]), cmp.Compare(a.Start, b.Start))
	})
	if last != nil {
		return append(c.mistakes, last)
	}
	return c.mistakes
}

// broken stands for an expression whose mistake has been reported. Whatever is made of it is
// broken too, and says nothing more.
var broken = ir.New(ir.Broken, value.InvalidType, lang.Span{}, nil)

func isBroken(n *ir.Node) bool { return n.Type.Kind == value.Invalid }

func (c *checker) fail(at lang.Span, format string, args ...any) *fault.Fault {
	return c.report(at, fault.New(format, args...))
}

// report records a mistake, unless its place already has one: a check's lines are checked again
// in each check that builds on it.
func (c *checker) report(at lang.Span, mistake *fault.Fault) *fault.Fault {
	if mistake.Cause != nil {
		panic(mistake)
	}
	if mistake == fault.Reported {
		return &fault.Fault{}
	}
	if mistake.Source == nil {
		mistake.Span = at
	}
	if c.isRetired(mistake.Span) {
		return &fault.Fault{}
	}
	if slices.ContainsFunc(c.mistakes, func(other *fault.Fault) bool {
		return other.Span == mistake.Span && (other.Source != nil || other.Message == mistake.Message)
	}) {
		return &fault.Fault{}
	}
	if len(c.mistakes) == mostMistakes {
		c.stop(mistake.Span, fault.New("there are more than %d mistakes, which is the limit; mend these first", mostMistakes))
	}
	c.mistakes = append(c.mistakes, mistake)
	return mistake
}

func (c *checker) stop(at lang.Span, last *fault.Fault) {
	last.Span = at
	panic(last)
}

func (c *checker) charge(at lang.Span, steps int) {
	const stride = 1 << 12
	before := c.steps
	c.steps += steps
	if c.steps > c.Limits.LoadSteps {
		c.stop(at, fault.New("loading this takes more than %s steps, which is the limit", fault.Count(c.Limits.LoadSteps)).
			Fix("look for very large lists, or long chains of like or amend"))
	}
	if before/stride != c.steps/stride {
		if err := c.Context.Err(); err != nil {
			c.stop(at, budget.Stopped(err))
		}
	}
}

// descend counts one more level of nesting, which the caller takes off again.
func (c *checker) descend(at lang.Span) {
	c.charge(at, nodeSteps)
	if c.depth++; c.depth > deepest {
		c.stop(at, fault.New("declarations that each need a later one are nested more than %s deep, which is the limit", fault.Count(deepest)).
			Fix("put each declaration above those that use it"))
	}
}

// node makes a node, which is broken if any of its arguments is.
func (c *checker) node(op ir.Op, t *value.Type, at lang.Span, detail *ir.Detail, args ...*ir.Node) *ir.Node {
	if t.Kind == value.Invalid || slices.ContainsFunc(args, isBroken) {
		return ir.New(ir.Broken, value.InvalidType, at, nil)
	}
	c.charge(at, nodeSteps/2)
	return ir.New(op, t, at, detail, args...)
}

func (c *checker) apply(fn stdlib.Func, t *value.Type, at lang.Span, args ...*ir.Node) *ir.Node {
	return c.node(ir.Apply, t, at, &ir.Detail{Func: fn}, args...)
}

func (c *checker) applyAs(role ir.Role, fn stdlib.Func, t *value.Type, at lang.Span, args ...*ir.Node) *ir.Node {
	return c.node(ir.Apply, t, at, &ir.Detail{Func: fn, Role: role}, args...)
}

func (c *checker) compute(fn stdlib.Whole, t *value.Type, at lang.Span, args ...*ir.Node) *ir.Node {
	return c.node(ir.Apply, t, at, &ir.Detail{Func: fn.Func(), Whole: fn}, args...)
}

func number(at lang.Span, n int64) *ir.Node {
	return ir.Constant(value.NumberType, at, value.Value{N: n})
}

func flag(at lang.Span, b bool) *ir.Node { return ir.Constant(value.FlagType, at, value.Bool(b)) }

func text(at lang.Span, s string) *ir.Node { return ir.Constant(value.TextType, at, value.Of(s)) }

var scratch = sync.Pool{New: func() any { return &value.Env{Roller: dice.Roller{Sheet: noSheet{}}, Sheets: noSheet{}} }}

// noSheet stops work at load that turns out to need a character.
type noSheet struct{}

var needsSheet = fault.New("this needs a character")

func (noSheet) AttributeDice(int) *dice.Dice           { panic(needsSheet) }
func (noSheet) Read(*value.Character, int) value.Value { panic(needsSheet) }

// now works out an Apply whose arguments are all constant, and reports its mistake if it has one.
// Any other node comes back as it is.
func (c *checker) now(n *ir.Node) *ir.Node {
	if n.Op != ir.Apply || slices.ContainsFunc(n.Args, func(arg *ir.Node) bool { return arg.Op != ir.Const }) {
		return n
	}
	var args [3]value.Value
	for i, arg := range n.Args {
		args[i] = arg.Value
	}
	env := scratch.Get().(*value.Env)
	defer scratch.Put(env)
	env.Limits, env.Context = c.Limits, c.Context
	env.Rewind(0, 0)
	env.Release(&value.Mark{})
	var v value.Value
	mistake := fault.Catch(func() { v = n.Func(env, args[0], args[1], args[2]).Keep() })
	c.charge(n.Span, env.Steps+nodeSteps*v.Size())
	switch mistake {
	case nil:
		return ir.Constant(n.Type, n.Span, v)
	case needsSheet:
		return n
	}
	c.report(n.Span, mistake)
	return broken
}

// constant evaluates what build makes, as a function of its own. What names it in a message.
func (c *checker) constant(what string, build func() *ir.Node) (result *ir.Node) {
	c.apart(func() {
		result = build()
		if isBroken(result) || result.Op == ir.Const {
			return
		}
		if result.Rolls {
			c.fail(result.Span, "%s must be the same every time, so it cannot roll dice", what).
				Fix("keep the dice unrolled, as in 2d6 + 3, or make it a rule")
			result = broken
			return
		}
		c.fn.Name, c.fn.Body, c.fn.Result = what, result, result.Type
		at := result.Span
		v, steps, mistake := c.Evaluator.Constant(c.fn)
		if result = ir.Constant(result.Type, at, v); mistake != nil {
			c.report(at, mistake)
			result = broken
		}
		c.charge(at, steps+nodeSteps*v.Size())
	})
	return result
}

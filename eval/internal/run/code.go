package run

import (
	"slices"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/lang"
)

// The closures. Whole numbers, names and flags stay unboxed.
type (
	intFn   func(m *Machine) int64
	valueFn func(m *Machine) value.Value
)

// Code is a compiled function.
type Code struct {
	// Run runs the function in the frame that [Machine.Enter] made for it.
	Run func(m *Machine) value.Value

	slots    int
	cost     int
	defaults []valueFn
	number   *step
	check    *checkCode
	site     *Site
}

// Site returns the whole function as something to enumerate. The code must come from [ForOdds].
func (c *Code) Site() *Site { return c.site }

// mode says what code is compiled for. It is the same code, but for the odds each part that
// rolls is wrapped so that it can be summarised.
type mode uint8

const (
	forRoll mode = iota
	forOdds
	// forScriptedOdds draws dice in the order that a roll does, which "rolling" depends on.
	forScriptedOdds
)

// For returns the code that rolls a function, compiling it on first use.
func For(fn *ir.Func) *Code { return codeFor(fn, forRoll) }

// ForOdds returns the code that the odds run.
func ForOdds(fn *ir.Func) *Code { return codeFor(fn, oddsMode(fn.Body)) }

func oddsMode(n *ir.Node) mode {
	if n.Op == ir.Rolling || slices.ContainsFunc(n.Args, func(arg *ir.Node) bool { return oddsMode(arg) == forScriptedOdds }) {
		return forScriptedOdds
	}
	return forOdds
}

func codeFor(fn *ir.Func, mode mode) *Code {
	if code, compiled := fn.Code[mode].Load().(*Code); compiled {
		return code
	}
	if fn.Body == nil && fn.Check == nil {
		panic(fault.New("this needs %s, which in turn needs this", fn.Name).
			Fix("break the circle: give one of them a plain value"))
	}
	fn.Code[mode].CompareAndSwap(nil, compile(fn, &compiler{simplifier: simplifier{mode: mode}}))
	return fn.Code[mode].Load().(*Code)
}

// Scripted returns a function like fn whose first dice show the faces.
func Scripted(fn *ir.Func, faces []*lang.Number) *ir.Func {
	body := ir.New(ir.Rolling, fn.Body.Type, fn.Body.Span, &ir.Detail{Faces: faces}, fn.Body)
	return &ir.Func{Name: fn.Name, Params: fn.Params, Slots: fn.Slots, Result: fn.Result, Body: body}
}

// A compiler makes the steps and closures of one function.
type compiler struct {
	simplifier
	uses map[*ir.Node][]input
	// shared holds the code for the large parts of a check, which its quiet and explained lines both run.
	shared map[*ir.Node]valueFn
	// outermost is the node that gives the function's result, inside any "rolling".
	outermost *ir.Node
	// spares are slots for numbers that wait for another to be worked out, of which so many do now.
	spares  []int
	waiting int
	light   *lightLine // nil unless the code is to be light
}

func compile(fn *ir.Func, c *compiler) *Code {
	env := c.params(fn)
	code := &Code{defaults: make([]valueFn, len(fn.Params))}
	size := fn.Slots
	for i, param := range fn.Params {
		if param.Default != nil {
			code.defaults[i] = c.value(c.node(param.Default, env))
			size += int(param.Default.Size)
		}
	}
	if fn.Check != nil {
		code.check = c.check(fn.Check, env)
		size += code.check.size
	} else {
		body := c.narrowed(c.node(fn.Body, env))
		size += int(body.Size)
		if c.outermost = body; body.Op == ir.Rolling {
			c.outermost = body.Args[0]
		}
		switch {
		case c.mode != forRoll:
			code.site = c.site(body)
			code.Run = code.site.run
		case isWhole(body.Type):
			code.number = c.number(body)
			code.Run = boxed(code.number)
		default:
			code.Run = c.value(body)
		}
	}
	code.slots, code.cost = c.slots, cost(size)
	return code
}

// cost turns the size of some code into the steps that one pass through it is charged.
func cost(size int) int { return 1 + size/8 }

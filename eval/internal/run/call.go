package run

import (
	"slices"
	"sync/atomic"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
)

// call is one place where a rule, a table or a check is called.
type call struct {
	node  *ir.Node
	fn    *ir.Func
	mode  mode
	actor func(*Machine) *value.Character // nil when the caller goes on acting
	args  []argument
	// omitted lists the parameters that take their defaults.
	omitted []int
	// code is compiled on the first call, so that compiling never follows a long chain of calls.
	code atomic.Pointer[Code]
}

// An argument is a constant, a local of the caller, or what fn gives.
type argument struct {
	slot     int
	fn       valueFn
	local    int // or -1
	constant value.Value
}

func (c *compiler) argument(slot int, n *ir.Node) argument {
	switch n.Op {
	case ir.Const:
		return argument{slot: slot, local: -1, constant: n.Value}
	case ir.Local:
		return argument{slot: slot, local: n.Slot}
	}
	return argument{slot: slot, fn: c.value(n)}
}

func (c *compiler) call(n *ir.Node, last bool) valueFn {
	callee, args := n.Callee, n.Args
	call := &call{node: n, fn: callee.Func, mode: c.mode, args: make([]argument, 0, len(callee.Params))}
	if c.tailored && n == c.outermost && tailorable(n) {
		return c.tailoredCheck(c.checkCallOf(call, args[len(callee.Params):]))
	}
	if callee.Acting {
		call.actor, args = c.character(args[0]), args[1:]
	}
	for i, slot := range callee.Params {
		call.args = append(call.args, c.argument(slot, args[i]))
	}
	for slot := range callee.Func.Params {
		if !slices.Contains(callee.Params, slot) {
			call.omitted = append(call.omitted, slot)
		}
	}
	if callee.Func.IsCheck {
		return c.checkCall(call, args[len(callee.Params):], last)
	}
	return func(m *Machine) (result value.Value) {
		var caller frame
		m.note(&caller)
		code := call.enter(m)
		call.fillDefaults(m, code)
		switch {
		case code.number != nil:
			result.N = m.follow(code.number)
		case code.site != nil && call.fn.Rolls:
			result = m.summary(code.site, last)
		default:
			m.whole = false
			result = code.Run(m)
		}
		m.leave(&caller)
		return result
	}
}

// enter evaluates the arguments for the caller, and makes the callee's frame the current one.
func (call *call) enter(m *Machine) *Code {
	code := call.code.Load()
	if code == nil {
		code = codeFor(call.fn, call.mode)
		call.code.Store(code)
	}
	actor := m.Actor
	if call.actor != nil {
		actor = call.actor(m)
	}
	base := m.push(code.slots)
	for i := range call.args {
		arg := &call.args[i]
		v := arg.constant
		if arg.fn != nil {
			v = arg.fn(m)
		} else if arg.local >= 0 {
			v = m.stack[m.base+arg.local]
		}
		m.stack[base+arg.slot] = v
	}
	m.base, m.Actor, m.at = base, actor, call.node
	if m.depth++; m.depth > m.Limits.Calls {
		m.tooDeep(call.fn)
	}
	m.Charge(code.cost)
	return code
}

func (call *call) fillDefaults(m *Machine, code *Code) {
	for _, slot := range call.omitted {
		v := code.defaults[slot](m)
		m.stack[m.base+slot] = v
	}
}

func (m *Machine) tooDeep(fn *ir.Func) {
	if m.Odds != nil {
		m.Odds.TooDeep()
	}
	panic(fault.New("%s is more than %s calls deep, which is the limit", fn.Name, fault.Count(m.Limits.Calls)).
		Fix("a rule or table that calls itself needs a case where it stops"))
}

package run

import (
	"slices"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
)

// checkCall is one place where a check is called.
type checkCall struct {
	*call
	situational []*step
	// outermost is set when the result is that of the whole function.
	outermost bool
}

func (c *compiler) checkCall(common *call, situational []*ir.Node, last bool) valueFn {
	call := &checkCall{call: common, outermost: c.outermost == common.node}
	for _, modifier := range situational {
		call.situational = append(call.situational, c.number(modifier))
	}
	switch {
	case c.mode != forRoll:
		return c.summarisedCheck(call, situational, last)
	case c.tailored && call.outermost && tailorable(call.node):
		return c.tailoredCheck(call)
	}
	return func(m *Machine) value.Value {
		var caller frame
		m.note(&caller)
		code := call.enter(m)
		for !call.attempt(m, code, &caller) {
			m.Charge(code.cost)
		}
		result := m.check
		m.leave(&caller)
		return value.Of(result)
	}
}

// tailorable reports whether a node calls a check that can run in its caller's frame.
func tailorable(n *ir.Node) bool {
	if n.Op != ir.Call || !n.Callee.Func.IsCheck || n.Callee.Acting {
		return false
	}
	for slot, param := range n.Callee.Func.Params {
		if !slices.Contains(n.Callee.Params, slot) && param.Default.Rolls {
			return false
		}
	}
	return true
}

// arguments returns the lets that give a tailored check its arguments and defaults, and what then
// stands for each.
func (s *simplifier) arguments(call *ir.Node) (lets []ir.Line, env bindings) {
	callee := call.Callee
	env = make(bindings, callee.Func.Slots)
	give := func(slot int, v *ir.Node) {
		stored := false
		if env[slot], stored = s.bind(v); stored {
			lets = append(lets, ir.Line{Kind: ir.LetLine, Value: v, Slot: env[slot].Slot})
		}
	}
	for i, slot := range callee.Params {
		give(slot, call.Args[i])
	}
	for slot, param := range callee.Func.Params {
		if env[slot] == nil {
			give(slot, s.node(param.Default, env))
		}
	}
	return lets, env
}

// tailoredCheck compiles the check afresh with its arguments in place, in the line's own frame.
func (c *compiler) tailoredCheck(call *checkCall) valueFn {
	lets, env := c.arguments(call.node)
	bind, code := inOrder(lets, c.quietLine, nil), &Code{check: c.check(call.fn.Check, env)}
	call.omitted, code.cost = nil, cost(code.check.size)
	return func(m *Machine) value.Value {
		if bind != nil {
			m.follow(bind)
		}
		m.depth++
		for !call.attempt(m, code, nil) {
			m.Charge(code.cost)
		}
		return value.Of(m.check)
	}
}

// attempt runs the check once, into m.check. It returns false when the check must start over.
// Caller is nil when the check runs in its caller's frame.
func (call *checkCall) attempt(m *Machine, code *Code, caller *frame) bool {
	check := code.check
	record, steps := m.NewRecord(check.shape, m.Actor), &check.quiet
	if m.check = record; m.Trace != nil {
		steps = &check.explained
		startReport(record, caller)
	}
	if call.omitted != nil {
		call.fillDefaults(m, code)
	}
	m.follow(steps.setup)
	if call.situational != nil {
		call.addSituational(m, caller)
	}
	if m.follow(steps.decide); record.Outcome() == startOver {
		return false
	}
	if record.Report != nil {
		record.Report.Abandoned, record.Report.Decided = false, m.Dice
	}
	if steps.report != nil && (!m.Deciding || m.depth > 1 || !call.outermost) {
		m.follow(steps.report)
	}
	return true
}

// addSituational evaluates the modifiers written after the call, as the caller would.
func (call *checkCall) addSituational(m *Machine, caller *frame) {
	var callee frame
	m.note(&callee)
	record := m.check
	if caller != nil {
		m.Actor, m.check, m.base = caller.Actor, caller.check, caller.base
	}
	for i, modifier := range call.situational {
		label := call.node.Callee.Situational[i]
		if record.Roll.Counted && !label.Written {
			unclear := fault.New("this check counts successes, so this modifier could mean more dice or more successes").
				Fix("for successes, give it a label, as in + 2[edge]; for dice, add them to the pool")
			unclear.Span = call.node.Args[len(call.node.Args)-len(call.situational)+i].Span
			panic(unclear)
		}
		if m.Trace == nil {
			record.Numbers.Modify(m.follow(modifier))
			continue
		}
		first := len(m.Trace.Throws)
		amount := m.follow(modifier)
		record.Numbers.Modify(amount)
		m.reportModifier(record, label.Text, amount, first)
	}
	m.leave(&callee)
}

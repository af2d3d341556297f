package run

import (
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

func (c *compiler) checkCallOf(common *call, situational []*ir.Node) *checkCall {
	call := &checkCall{call: common, outermost: c.outermost == common.node}
	for _, modifier := range situational {
		call.situational = append(call.situational, c.number(modifier))
	}
	return call
}

func (c *compiler) checkCall(common *call, situational []*ir.Node, last bool) valueFn {
	call := c.checkCallOf(common, situational)
	if c.mode != forRoll {
		return c.summarisedCheck(call, situational, last)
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

// attempt runs the check once, into m.check. It returns false when the check must start over.
// Caller is nil when the check runs in its caller's frame.
func (call *checkCall) attempt(m *Machine, code *Code, caller *frame) bool {
	check := code.check
	record, steps := m.NewRecord(check.shape, m.Actor), &check.quiet
	if m.check = record; m.Trace != nil {
		steps = &check.explained
		m.startReport(caller)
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
			unclear.Span = label.Span
			panic(unclear)
		}
		first := m.Trace.Thrown()
		amount := m.follow(modifier)
		m.at = call.node
		if record.Numbers.Modify(amount); m.Trace != nil {
			m.reportModifier(record, label.Text, amount, first)
		}
	}
	m.leave(&callee)
}

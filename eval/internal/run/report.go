package run

import (
	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/internal/whole"
)

// This file fills in the report of a check that is being explained.

func (m *Machine) startReport(caller *frame) {
	m.report = &value.Report{Actor: m.Actor, Abandoned: true, Modifiers: make([]dice.Part, 0, 4)}
	if m.check.Report = m.report; caller != nil {
		m.report.Caller = caller.report
	}
}

// explainedLine compiles a line that reports what it did, and tells the trace that it drew its dice.
func (c *compiler) explainedLine(line ir.Line, next *step) *step {
	guarded := c.branch(line.When, reporting(line, c.action(line, nil)), nil)
	return doing(func(m *Machine) {
		first := m.Trace.Thrown()
		if m.follow(guarded); m.Trace.Thrown() > first {
			m.Trace.Within(first, value.Role{Report: m.check.Report, Modifier: -1, Name: line.Name})
		}
	}, next)
}

// reporting wraps a line's action so that its modifier or its note goes in the report.
func reporting(line ir.Line, action *step) *step {
	switch line.Kind {
	case ir.AddLine:
		return doing(func(m *Machine) {
			check := m.check
			before, first := check.Numbers[value.ModifierField], m.Trace.Thrown()
			m.follow(action)
			m.reportModifier(check, line.Name, whole.Sub(check.Numbers[value.ModifierField], before), first)
		}, nil)
	case ir.SayLine:
		return doing(func(m *Machine) {
			m.follow(action)
			m.check.Report.Notes = append(m.check.Report.Notes, string(m.text))
		}, nil)
	}
	return action
}

// reportModifier lists a modifier, for which the dice from the first throw on were drawn.
func (m *Machine) reportModifier(check *value.Record, label string, amount int64, firstThrow int) {
	report := check.Report
	if m.Trace.Thrown() > firstThrow {
		m.Trace.Within(firstThrow, value.Role{Report: report, Modifier: len(report.Modifiers)})
	}
	report.Modifiers = append(report.Modifiers, dice.Part{Label: label, Value: amount})
}

// reportExtra lists what was added to a check's dice.
func reportExtra(report *value.Report, roll *dice.Roll) {
	rest := roll.Extra
	for _, part := range roll.Parts {
		report.Modifiers, rest = append(report.Modifiers, part), rest-part.Value
	}
	if rest != 0 {
		report.Modifiers = append(report.Modifiers, dice.Part{Label: ir.Unlabelled, Value: rest})
	}
}

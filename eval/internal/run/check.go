package run

import (
	"slices"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/lang"
)

// checkCode is a compiled check.
type checkCode struct {
	shape *value.Shape
	size  int
	// quiet runs in an ordinary roll. Explained also fills in the report, and tells the trace
	// which line drew which dice.
	quiet, explained parts
}

// The parts of a check run in this order. The situational modifiers come after the setup, and
// decide leaves the outcome, which may be startOver.
type parts struct{ setup, decide, report *step }

const startOver = -1

var zero, startingOver = number(0), number(startOver)

func number(n int64) *ir.Node { return ir.Constant(value.NumberType, noSpan, value.Value{N: n}) }

func (c *compiler) check(written *ir.Check, env bindings) *checkCode {
	check, size := c.simplified(written, env)
	compile := func(line lineCompiler) parts {
		return parts{inOrder(check.Setup, line, nil), c.decide(check, line, nil), inOrder(check.Report, line, nil)}
	}
	code := &checkCode{shape: check.Shape, size: size, quiet: compile(c.quietLine)}
	if c.mode == forRoll {
		code.explained = compile(c.explainedLine)
	}
	return code
}

type lineCompiler func(line ir.Line, next *step) *step

func inOrder(lines []ir.Line, compile lineCompiler, next *step) *step {
	for _, line := range slices.Backward(lines) {
		next = compile(line, next)
	}
	return next
}

// decide compiles all from a check's caps to its outcome.
func (c *compiler) decide(check *ir.Check, compile lineCompiler, next *step) *step {
	tallied := func(next *step) *step {
		if c.mode != forRoll {
			return next
		}
		return &step{op: tally, flag: check.Shape.Under, a: operand{fromCheck, value.TargetField}, exit: past(next, operand{fromCheck, value.MarginField})}
	}
	for _, stage := range slices.Backward(check.Stages) {
		next = c.stage(stage, next)
	}
	if next = tallied(next); check.Shape.Under {
		next = c.setting(value.TargetField, modifiedTarget, next)
	}
	return inOrder(check.Caps, func(line ir.Line, next *step) *step { return tallied(compile(line, next)) }, next)
}

// modifiedTarget is what a roll-under check must meet.
var modifiedTarget = ir.New(ir.Add, value.NumberType, noSpan, nil, self(value.TargetField), self(value.ModifierField))

func isSelf(n *ir.Node, field int) bool { return n.Op == ir.Self && n.Slot == field }

func self(field int) *ir.Node { return ir.New(ir.Self, value.NumberType, noSpan, nil).At(field) }

// stage compiles one layer's outcome lines. The first that matches ends the stage, and with no
// match the outcome stays as the layers before left it.
func (c *compiler) stage(lines []ir.Line, nextStage *step) *step {
	rest := nextStage
	if last := len(lines) - 1; last > 0 && picksConstant(lines[last]) && lines[last].When == nil && picksConstant(lines[last-1]) && lines[last-1].When != nil {
		rest, lines = c.setting(value.OutcomeField, valueOr(lines[last-1], lines[last].Value), nextStage), lines[:last-1]
	}
	for _, line := range slices.Backward(lines) {
		switch line.Kind {
		case ir.OutcomeLine:
			rest = c.branch(line.When, c.setting(value.OutcomeField, line.Value, nextStage), rest)
		case ir.AgainLine:
			again := giveUp
			if c.light == nil {
				again = c.setting(value.OutcomeField, startingOver, nil)
			}
			rest = c.branch(line.When, again, rest)
		default:
			rest = c.quietLine(line, rest)
		}
	}
	return rest
}

func picksConstant(line ir.Line) bool {
	return line.Kind == ir.OutcomeLine && line.Value.Op == ir.Const
}

// valueOr returns a node that gives a line's value when its condition holds.
func valueOr(line ir.Line, otherwise *ir.Node) *ir.Node {
	return ir.New(ir.If, line.Value.Type, line.When.Span, nil, line.When, line.Value, otherwise)
}

// quietLine compiles a line for which no report is wanted, in which to add 0 is to add nothing.
func (c *compiler) quietLine(line ir.Line, next *step) *step {
	switch {
	case line.Kind == ir.SayLine && harmless(line.Value) && harmless(line.When):
		return next
	case line.Kind != ir.AddLine || line.When == nil:
	case line.Value.Op == ir.Const:
		return c.modifying(valueOr(line, zero), next)
	case isNonZero(line.When, line.Value):
		return c.modifying(line.Value, next)
	}
	return c.branch(line.When, c.action(line, next), next)
}

// isNonZero reports whether a flag is "n != 0", for a number that is simply read.
func isNonZero(flag, n *ir.Node) bool {
	holds, ok := spanOfCompare(flag)
	return ok && holds == spanOf(lang.NotEqual, 0) && sameRead(flag.Args[0], n)
}

func sameRead(a, b *ir.Node) bool {
	reads := a.Op == ir.Const || a.Op == ir.Local || a.Op == ir.Actor || a.Op == ir.Field && a.Stored == b.Stored
	return reads && a.Op == b.Op && a.Slot == b.Slot && a.Value == b.Value && slices.EqualFunc(a.Args, b.Args, sameRead)
}

// harmless reports whether a node can neither fail nor roll, so that only its value matters.
func harmless(n *ir.Node) bool {
	if n == nil {
		return true
	}
	for _, arg := range n.Args {
		if !harmless(arg) {
			return false
		}
	}
	return n.Op == ir.Const || n.Op == ir.Local || n.Op == ir.Self || n.Op == ir.If || n.Op == ir.Not || n.Op == ir.Compare
}

func (c *compiler) action(line ir.Line, next *step) *step {
	n := line.Value
	switch line.Kind {
	case ir.LetLine:
		return c.assign(line.Slot, n, next)
	case ir.RollLine:
		return c.rollLine(n, next)
	case ir.AddLine:
		return c.modifying(n, next)
	case ir.TargetLine:
		return c.setting(value.TargetField, n, next)
	case ir.ShowLine:
		return c.show(line.Slot, n, next)
	case ir.SayLine:
		if n.Op != ir.Text || c.summarised(n) {
			n = ir.New(ir.Text, n.Type, n.Span, nil, n)
		}
		text := c.text(n)
		return c.doing(func(m *Machine) { text(m) }, next)
	}
	return c.into(n, to(next))
}

// doing returns a step that does some work on the machine.
func (c *compiler) doing(work func(m *Machine), next *step) *step {
	return c.invoking(func(m *Machine) int64 {
		work(m)
		return 0
	}, to(next))
}

func (c *compiler) modifying(n *ir.Node, next *step) *step {
	return c.into(n, to(next).putting(intoModifier, 0))
}

// setting compiles the setting of one of the check's numbers.
func (c *compiler) setting(field int, n *ir.Node, next *step) *step {
	if field == value.TargetField && next != nil && next.op == tally {
		return c.operate(new(*next), n)
	}
	return c.into(n, to(next).putting(intoCheck, field))
}

func (c *compiler) rollLine(n *ir.Node, next *step) *step {
	if c.light != nil {
		return c.lightRollLine(n, next)
	}
	rolled, tallies := c.roll(n), c.mode == forRoll
	return c.invoking(func(m *Machine) int64 {
		roll, check := rolled(m), m.check
		if check.Roll = roll; roll.Modified() {
			m.splitRoll(check)
		}
		if tallies {
			check.Numbers[value.RollField] = check.Roll.Total()
		}
		return 0
	}, to(next))
}

// splitRoll counts what was added to the dice as modifiers, and leaves the natural roll.
func (m *Machine) splitRoll(check *value.Record) {
	roll := check.Roll
	check.Numbers.Modify(roll.Extra)
	if check.Roll = m.WithExtra(roll, 0); check.Report != nil {
		reportExtra(check.Report, roll)
	}
}

func (c *compiler) show(slot int, n *ir.Node, next *step) *step {
	if isWhole(n.Type) {
		shown := c.number(n)
		return c.invoking(func(m *Machine) int64 {
			v := value.Value{N: m.follow(shown)}
			m.check.Shows[slot] = v
			return 0
		}, to(next))
	}
	shown := c.value(n)
	return c.doing(func(m *Machine) {
		check := m.check
		check.Shows[slot] = shown(m)
		check.Size += 1 + check.Shows[slot].Size()
		m.List(check.Size)
	}, next)
}

package run

import (
	"slices"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/value"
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

func (c *compiler) check(written *ir.Check, env bindings) *checkCode {
	check, size := c.simplified(written, env)
	compile := func(line lineCompiler) parts {
		return parts{inOrder(check.Setup, line, nil), c.decide(check, line, nil), inOrder(check.Report, line, nil)}
	}
	if c.mode != forRoll {
		return &checkCode{shape: check.Shape, size: size, quiet: compile(c.quietLine)}
	}
	const large = 100 // nodes, beside which a call costs nothing
	c.shared = map[*ir.Node]valueFn{}
	for n := range check.Nodes {
		if nodesIn(n) > large {
			c.shared[n] = c.value(n)
		}
	}
	return &checkCode{check.Shape, size, compile(c.quietLine), compile(c.explainedLine)}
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
	// A total or a margin that is too large is laid at the roll line.
	rolled := check.Setup[rollLineOf(check.Setup)].Original
	tallied := func(next *step) *step {
		if c.mode != forRoll {
			return next
		}
		e := past(next, operand{fromCheck, value.MarginField})
		return &step{op: tally, flag: check.Shape.Under, a: sameTarget, node: rolled, exit: e}
	}
	for _, stage := range slices.Backward(check.Stages) {
		next = c.stage(stage, next)
	}
	if next = tallied(next); check.Shape.Under {
		modified := ir.New(ir.Add, value.NumberType, rolled.Span, nil, self(value.TargetField), self(value.ModifierField))
		next = c.setting(value.TargetField, modified, next)
	}
	return inOrder(check.Caps, func(line ir.Line, next *step) *step { return tallied(compile(line, next)) }, next)
}

func rollLineOf(setup []ir.Line) int {
	return slices.IndexFunc(setup, func(line ir.Line) bool { return line.Kind == ir.RollLine })
}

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
				again = c.setting(value.OutcomeField, number(startOver), nil)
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

func (c *compiler) action(line ir.Line, next *step) *step {
	n := line.Value
	switch line.Kind {
	case ir.LetLine:
		return c.assign(line.Slot, n, next)
	case ir.RollLine:
		return c.rollLine(n, next)
	case ir.AddLine:
		return c.modifying(line, n, next)
	case ir.TargetLine:
		return c.setting(value.TargetField, n, next)
	case ir.ShowLine:
		return c.show(line.Slot, n, next)
	case ir.SayLine:
		if n.Op != ir.Text || c.summarised(n) {
			n = ir.New(ir.Text, n.Type, n.Span, nil, n)
		}
		text := c.text(n)
		return doing(func(m *Machine) { text(m) }, next)
	}
	return c.into(n, to(next))
}

// doing returns a step that does some work on the machine. It costs a second call, which the
// commonest lines avoid.
func doing(work func(m *Machine), next *step) *step {
	return to(next).calling(func(m *Machine) int64 {
		work(m)
		return 0
	})
}

// modifying compiles an add line, as the adding of an amount.
func (c *compiler) modifying(line ir.Line, amount *ir.Node, next *step) *step {
	e := to(next)
	e.sink, e.line = intoModifier, line.Original
	return c.into(amount, e)
}

// sameTarget is the operand of a tally that no target line has been joined to.
var sameTarget = operand{fromCheck, value.TargetField}

// setting compiles the setting of one of the check's numbers.
func (c *compiler) setting(field int, n *ir.Node, next *step) *step {
	if field == value.TargetField && next != nil && next.op == tally && next.a == sameTarget {
		return c.operate(new(*next), n)
	}
	return c.into(n, to(next).putting(intoCheck, field))
}

func (c *compiler) rollLine(n *ir.Node, next *step) *step {
	if c.light != nil {
		return c.lightRollLine(n, next)
	}
	rolled, tallies := c.roll(n), c.mode == forRoll
	return to(next).calling(func(m *Machine) int64 {
		roll, check := rolled(m), m.check
		if check.Roll = roll; roll.Modified() {
			m.splitRoll(check)
		}
		if tallies {
			check.Numbers[value.RollField] = check.Roll.Total()
		}
		return 0
	})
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
		return to(next).calling(func(m *Machine) int64 {
			v := value.Value{N: m.follow(shown)}
			m.check.Shows[slot] = v
			return 0
		})
	}
	shown := c.value(n)
	return doing(func(m *Machine) {
		check := m.check
		check.Shows[slot] = shown(m)
		check.Size += 1 + check.Shows[slot].Size()
		m.List(check.Size)
	}, next)
}

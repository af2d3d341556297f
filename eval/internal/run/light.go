package run

import (
	"slices"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/budget"
	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/stdlib"
)

// Light is an input line whose steps seldom call a closure, and so can mostly run without a machine.
// Its one roll is in a [dice.Hand]. It gives up at a closure or anything unusual, a mistake included,
// and the line must then be run on a machine, with the dice so far.
type Light struct {
	start *step
	// Slots is the size of its frame, in which the line's arguments come first.
	Slots int
}

// LightSlots is the largest frame that light code has.
const LightSlots = 16

// Run leaves a check's result in check, and returns the number of any other line. It may panic with a fault.
func (l *Light) Run(frame []value.Value, check *value.Numbers, actor *value.Character, hand *dice.Hand) (n int64, gaveUpAt Stop) {
	return follow(l.start, 0, frame, check, actor, hand, new(*ir.Node))
}

// Stop is where light code gave up, or nil. With a flag in its place, Run would be too large to inline.
type Stop *step

// Both of these end light code, which has no machine to invoke anything on. The second stands for
// a mistake, which is rare.
var giveUp, failing = &step{op: invoke}, &step{op: invoke}

// lightLine is what is known of a light line while it is compiled.
type lightLine struct {
	recast Recast
	shape  *value.Shape // nil unless the line is a check
	// inHand is the roll that the hand is for, if any is. It may be a local.
	inHand *ir.Node
	// The hand may count successes, and may have numbers added to its dice.
	counted, extras bool
	settling        *step
	size            int // in nodes
	// read holds the slots that are read by the steps so far, which are the later ones.
	read map[int]bool
}

// Lightened returns the light code for an input line, or nil if it has none.
func Lightened(fn *ir.Func, limits *budget.Limits, recast Recast) *Light {
	c := &compiler{simplifier: simplifier{tailored: true, shown: map[int]*ir.Node{}}, light: &lightLine{recast: recast, read: map[int]bool{}}}
	body := c.node(fn.Body, c.params(fn))
	var start *step
	switch {
	case !c.light.grows(nodesIn(body)):
		return nil
	case tailorable(body):
		start = c.lightCheck(body)
	case isWhole(body.Type):
		start = c.number(body)
	case body.Type.Kind == value.Roll:
		start = c.handed(body, &step{op: askTotal, exit: toEnd})
	default:
		return nil
	}
	// Light code counts nothing, so the limits must be past all that it could do.
	const most = 4 * dice.HandSize
	if c.slots > LightSlots || min(limits.Dice, limits.Sides, limits.ListItems, limits.Steps/c.light.size) < most {
		return nil
	}
	// To give up wastes about as much time as to finish saves.
	if chanceToFinish(start, map[*step]float64{nil: 1, failing: 1}) < 0.6 {
		return nil
	}
	return &Light{start, c.slots}
}

// grows counts more nodes, and reports whether the line is still small enough to be worth light code.
func (l *lightLine) grows(nodes int) bool {
	const most = 4 * tailoredSize
	l.size += nodes
	return l.size <= most
}

// chanceToFinish guesses how often steps come to their end with no closure called.
func chanceToFinish(s *step, known map[*step]float64) float64 {
	chance, seen := known[s]
	if seen || s.op == invoke {
		return chance
	}
	switch {
	case s.op == pickRow:
		for _, row := range s.rows {
			chance += chanceToFinish(row, known) / float64(len(s.rows))
		}
	case s.width == 0: // one number passes the test
		chance = 0.1*chanceToFinish(s.next, known) + 0.9*chanceToFinish(s.otherwise, known)
	default:
		chance = (chanceToFinish(s.next, known) + chanceToFinish(s.otherwise, known)) / 2
	}
	known[s] = chance
	return chance
}

// lightCheck links all the parts of a tailored check.
func (c *compiler) lightCheck(call *ir.Node) *step {
	callee := call.Callee
	lets, env := c.arguments(call)
	check, checkSize := c.simplified(callee.Func.Check, env)
	setup := slices.Concat(lets, check.Setup)
	for _, modifier := range call.Args[len(callee.Params):] {
		setup = append(setup, ir.Line{Kind: ir.AddLine, Value: modifier})
	}
	natural := setup[rollLineOf(setup)].Value
	if c.light.shape, c.light.inHand = check.Shape, natural; !c.light.grows(checkSize) {
		return giveUp
	}
	if natural.Op == ir.Local && !slices.ContainsFunc(setup, func(line ir.Line) bool { return line.Kind == ir.LetLine && c.light.holds(line.Slot) }) {
		return giveUp // the roll is an argument of the line
	}
	start := inOrder(setup, c.quietLine, c.decide(check, c.quietLine, inOrder(check.Report, c.quietLine, nil)))
	if c.light.counted && slices.ContainsFunc(callee.Situational, func(label ir.Label) bool { return !label.Written }) {
		return giveUp // which is a mistake, if the roll does count successes
	}
	// Each draw sets the natural roll so far, which needs no settling if nothing is added to it. That
	// is known only now, when steps already lead there.
	if settling := c.light.settling; !c.light.extras {
		*settling = *settling.next
	}
	return start
}

// holds reports whether the hand is for the roll in a slot.
func (l *lightLine) holds(slot int) bool {
	return l != nil && l.inHand != nil && l.inHand.Op == ir.Local && l.inHand.Slot == slot
}

// offer gives the hand to the roll that a let binds, if it is still free.
func (l *lightLine) offer(let *ir.Node) {
	if l != nil && l.inHand == nil && let.Args[0].Type.Kind == value.Roll {
		l.inHand = ir.New(ir.Local, value.RollType, noSpan, nil).At(let.Slot)
	}
}

func (c *compiler) lightRollLine(n *ir.Node, next *step) *step {
	if c.light.settling = (&step{op: settle, exit: to(next)}); n.Op == ir.Local {
		return c.light.settling
	}
	return c.dealt(n, c.light.settling)
}

// lightInto is into for what light code does in its own way.
func (c *compiler) lightInto(n *ir.Node, e exit) (start *step, own bool) {
	switch {
	case c.light == nil:
	case n.Op == ir.Fail:
		return failing, true
	case n.Op == ir.Ask:
		return c.handed(n.Args[0], c.question(n, e)), true
	case n.Op == ir.Total:
		return c.lightTotal(n, e), true
	case isSelf(n, value.SucceededField):
		succeeds := stdlib.Succeeds(c.light.shape.Outcomes.Enum)
		return &step{op: compute, detail: &detail{whole: succeeds}, a: operand{fromCheck, value.OutcomeField}, exit: e}, true
	case n.Op == ir.Field && !n.Stored && n.Args[0].Op == ir.Const && n.Args[1].Op == ir.Const:
		named := c.light.recast.of(n.Args[0].Value.Character())
		if field := named.Field(int(n.Args[1].Value.N)); field != nil && field.Ref == nil {
			return e.giving(field.N), true
		}
	}
	return nil, false
}

package run

import (
	"slices"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/budget"
	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/stdlib"
)

// Light is an input line that is all steps, with no closure among them, and so can run without a
// machine. Its one roll is in a [dice.Hand]. It gives up at anything unusual, a mistake included,
// and the line must then be run on a machine, with the dice so far.
type Light struct {
	start *step
	// Slots is the size of its frame, in which the line's arguments come first.
	Slots int
}

// LightSlots is the largest frame that light code has.
const LightSlots = 32

// Run leaves a check's result in check, and returns the number of any other line. Stop is nil unless
// the code gave up. It may panic with a fault.
func (l *Light) Run(frame []value.Value, check *value.Numbers, actor *value.Character, hand *dice.Hand) (n int64, stop *step) {
	return follow(l.start, 0, frame, check, actor, hand, new(*ir.Node))
}

// giveUp ends light code, which has no machine to invoke anything on.
var giveUp = &step{op: invoke}

// lightLine is what is known of a light line while it is compiled.
type lightLine struct {
	recast Recast
	shape  *value.Shape // nil unless the line is a check
	// inHand is the roll that the hand is for, if any is. It may be a local.
	inHand *ir.Node
	// The hand may count successes, and may have numbers added to its dice.
	counted, extras bool
	settling        *step
	// read holds the slots that are read by the steps so far, which are the later ones.
	read map[int]bool
}

// Lightened returns the light code for an input line, or nil if it has none.
func Lightened(fn *ir.Func, limits *budget.Limits, recast Recast) *Light {
	c := &compiler{simplifier: simplifier{tailored: true, shown: map[int]*ir.Node{}}, light: &lightLine{recast: recast, read: map[int]bool{}}}
	body := c.node(fn.Body, c.params(fn))
	var start *step
	size := int(body.Size)
	switch {
	case tailorable(body):
		start = c.lightCheck(body, &size)
	case isWhole(body.Type):
		start = c.number(body)
	case body.Type.Kind == value.Roll:
		start = c.handed(body, &step{op: askTotal, exit: toEnd})
	default:
		return nil
	}
	// Light code counts nothing, so the limits must be past all that it could do.
	const most = 4 * dice.HandSize
	if c.invokes || c.slots > LightSlots || min(limits.Dice, limits.Sides, limits.ListItems, limits.Steps/size) < most {
		return nil
	}
	return &Light{start, c.slots}
}

// lightCheck links all the parts of a tailored check, and adds their size.
func (c *compiler) lightCheck(call *ir.Node, size *int) *step {
	callee := call.Callee
	lets, env := c.arguments(call)
	check, checkSize := c.simplified(callee.Func.Check, env)
	setup := slices.Concat(lets, check.Setup)
	for _, modifier := range call.Args[len(callee.Params):] {
		setup = append(setup, ir.Line{Kind: ir.AddLine, Value: modifier})
	}
	natural := setup[slices.IndexFunc(setup, func(line ir.Line) bool { return line.Kind == ir.RollLine })].Value
	c.light.shape, c.light.inHand, *size = check.Shape, natural, *size+checkSize
	if natural.Op == ir.Local && !slices.ContainsFunc(setup, func(line ir.Line) bool { return line.Kind == ir.LetLine && c.light.holds(line.Slot) }) {
		return c.heavy() // the roll is an argument of the line
	}
	start := inOrder(setup, c.quietLine, c.decide(check, c.quietLine, inOrder(check.Report, c.quietLine, nil)))
	if c.light.counted && slices.ContainsFunc(callee.Situational, func(label ir.Label) bool { return !label.Written }) {
		return c.heavy() // which is a mistake, if the roll does count successes
	}
	if settling := c.light.settling; !c.light.extras {
		*settling = *settling.next
	}
	return start
}

// heavy stands for work that light code cannot do.
func (c *compiler) heavy() *step { return c.invoking(nil, toEnd) }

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

// succeeded is that field of the check.
func (l *lightLine) succeeded() *ir.Node {
	detail := &ir.Detail{Whole: stdlib.Succeeds(l.shape.Outcomes.Enum)}
	return ir.New(ir.Apply, value.FlagType, noSpan, detail, self(value.OutcomeField))
}

func (c *compiler) lightRollLine(n *ir.Node, next *step) *step {
	if c.light.settling = (&step{op: settle, exit: to(next)}); n.Op == ir.Local {
		return c.light.settling
	}
	return c.dealt(n, c.light.settling)
}

// lightInto is into for a failure, and for the operations on dice and rolls.
func (c *compiler) lightInto(n *ir.Node, e exit) *step {
	of := n.Args[0]
	switch {
	case n.Op == ir.Fail:
		return giveUp
	case n.Op == ir.Ask:
		return c.handed(of, c.lightQuestion(n, e))
	case of.Type.Kind == value.Roll:
		return c.handed(of, &step{op: askTotal, exit: e})
	case isSeveral(of):
		return c.into(totalOf(n, apart(of)), e)
	}
	return c.drawn(of, false, e)
}

// handed sees that a roll is the one in the hand.
func (c *compiler) handed(roll *ir.Node, next *step) *step {
	switch {
	case isNatural(roll) || roll.Op == ir.Local && c.light.holds(roll.Slot):
		return next
	case c.light.inHand != nil || roll.Op == ir.Local:
		return c.heavy()
	}
	c.light.inHand = roll
	return c.dealt(roll, next)
}

func (c *compiler) lightQuestion(n *ir.Node, e exit) *step {
	switch n.Question.Measure {
	case dice.Size:
		return &step{op: askSize, exit: e}
	case dice.Matches:
		return &step{op: askMatches, exit: e}
	case dice.FaceSum:
		return &step{op: askEnd, flag: n.Question.Lowest, exit: e}
	}
	count := &step{op: askCount, exit: e}
	switch faces := n.Args[1]; {
	case faces.Op == ir.Const && faces.Value.FaceSet().List == nil:
		count.a, count.b = operand{fromConstant, faces.Value.FaceSet().Low}, operand{fromConstant, faces.Value.FaceSet().High}
		return count
	case faces.Role == ir.FaceRange:
		start := c.operate(count, faces.Args...)
		if len(faces.Args) == 1 {
			count.b = count.a
		}
		return start
	}
	return c.heavy()
}

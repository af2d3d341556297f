package run

import (
	"math"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/lang"
	"github.com/houserule-lang/houserule/stdlib"
)

// A step is one operation on whole numbers. It leaves a number, which is held for the next step.
// Branches, lets and the lines of a check are links between steps, which never form a loop and
// end at nil. They are compiled from the end: what makes a step is given its way out.
type step struct {
	op operation
	// flag is for a tally that rolls under, dice that are kept, an extra to subtract, or the lowest end.
	flag bool
	exit
	index int // of a slot or a field
	a, b  operand
	node  *ir.Node

	// fn does the step's work on a machine. One that reads the actor's sheet leaves it all but the
	// plainest fields.
	fn    intFn
	whole stdlib.Whole
	table *ir.Table
	rows  []*step
	term  *dice.Term
	parts []operand
}

type operation uint8

// The operations. One that stores a number goes on holding it.
const (
	loadConstant operation = iota
	loadLocal
	loadCheck
	loadField   // of the actor
	loadFieldOf // the attribute in a slot
	invoke      // fn

	add
	subtract
	multiply
	order   // -1, 0 or 1
	compute // whole
	among   // whether a number is in a list on the actor's sheet
	lookUp  // in a table of constants
	pickRow

	store
	modify
	setCheck
	tally // after setting the target; it gives the margin

	// Only light code has these. They work on its hand.
	drawTerm
	drawAttribute
	drawWritten // the node's term, made of parts
	addExtra
	settle // what was added to the natural roll
	askTotal
	askSize
	askEnd
	askMatches
	askCount
)

// An operand is a number that a step reads in place.
type operand struct {
	from origin
	n    int64 // the constant, the slot or the field
}

type origin uint8

const (
	fromHeld origin = iota
	fromConstant
	fromFrame
	fromCheck
)

func (o *operand) read(held int64, frame []value.Value, check *value.Numbers) int64 {
	switch o.from {
	case fromHeld:
		return held
	case fromConstant:
		return o.n
	case fromFrame:
		return frame[o.n].N
	}
	return check[o.n]
}

// An exit is a step's way out. It tests the step's number, which saves a step for each comparison
// with a constant. A number that has been tested is not read again.
type exit struct {
	span
	next, otherwise *step
}

var anyNumber = span{width: math.MaxUint64}

func to(next *step) exit { return exit{anyNumber, next, next} }

var toEnd = to(nil)

func (e *exit) after(n int64) *step {
	if e.has(n) {
		return e.next
	}
	return e.otherwise
}

func (e *exit) tests() bool { return e.width != anyNumber.width }

// giving returns the way to leave by the exit with a constant.
func (e exit) giving(n int64) *step { return e.reading(operand{fromConstant, n}) }

var loads = [...]operation{fromConstant: loadConstant, fromFrame: loadLocal, fromCheck: loadCheck}

// reading returns the way to leave by the exit with a number that is read in place.
func (e exit) reading(leaf operand) *step {
	switch {
	case e.tests() && leaf.from == fromConstant:
		return e.after(leaf.n)
	case !e.tests() && e.next != nil && e.next.op == modify && e.next.a.from == fromHeld:
		return &step{op: modify, a: leaf, exit: e.next.exit}
	}
	return &step{op: loads[leaf.from], a: leaf, exit: e}
}

// past returns the exit of a step that leaves a number held, which the next need not then load.
func past(next *step, holding operand) exit {
	if next != nil && next.op == loads[holding.from] && next.a == holding {
		return next.exit
	}
	return to(next)
}

// span is the numbers from some lowest on, going round from the highest of all if need be.
type span struct {
	shift int64 // which takes the lowest to 0
	width uint64
}

func (s *span) has(n int64) bool { return uint64(s.shift+n) <= s.width }

func spanFrom(low, high int64) span { return span{-low, uint64(high - low)} }

// spanOf returns the numbers n for which "n op edge" holds. Edge is not at either end of int64.
func spanOf(op lang.Operator, edge int64) span {
	switch op {
	case lang.NotEqual:
		return spanFrom(edge+1, edge-1)
	case lang.Less:
		return spanFrom(math.MinInt64, edge-1)
	case lang.LessEqual:
		return spanFrom(math.MinInt64, edge)
	case lang.Greater:
		return spanFrom(edge+1, math.MaxInt64)
	case lang.GreaterEqual:
		return spanFrom(edge, math.MaxInt64)
	}
	return spanFrom(edge, edge)
}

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

	slow  *step // does the same work when the actor's field is not simply a number or a short list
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
	tally
	show

	// Only light code has these. They work on its hand.
	drawTerm
	drawAttribute
	drawWritten // the node's term, made of parts
	addExtra
	settle // the check's natural roll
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
	case fromConstant:
		return o.n
	case fromFrame:
		return frame[o.n].N
	case fromCheck:
		return check[o.n]
	}
	return held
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

// giving returns the way to leave by the exit with a constant.
func (e exit) giving(n int64) *step {
	if e.span != anyNumber {
		return e.after(n)
	}
	return &step{op: loadConstant, a: operand{fromConstant, n}, exit: e}
}

// span is the numbers from low to low+width, going round from the highest to the lowest if need be.
type span struct {
	low   int64
	width uint64
}

func (s *span) has(n int64) bool { return uint64(n-s.low) <= s.width }

func spanFrom(low, high int64) span { return span{low, uint64(high - low)} }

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

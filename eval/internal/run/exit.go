package run

import (
	"math"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/lang"
)

// An exit is a step's way out. It can put the step's number somewhere, and can test it, each of
// which saves a step. A number that has been tested is not read again.
type exit struct {
	sink  sink
	place int32    // the slot or the field
	line  *ir.Node // that is to blame if the modifier grows too large
	span
	next, otherwise *step
}

type sink uint8

const (
	nowhere sink = iota
	intoModifier
	intoCheck
	intoFrame
)

var anyNumber, nonZero = span{width: math.MaxUint64}, spanOf(lang.NotEqual, 0)

func to(next *step) exit { return testing(anyNumber, next, next) }

func testing(holds span, then, otherwise *step) exit {
	return exit{span: holds, next: then, otherwise: otherwise}
}

var toEnd = to(nil)

// putting returns the exit with a sink.
func (e exit) putting(into sink, place int) exit {
	e.sink, e.place = into, int32(place)
	return e
}

// past returns an exit to next, for a step that leaves a number held which next need not then load.
func past(next *step, held operand) exit {
	if next != nil && next.op == loads[held.from] && next.a == held && next.sink == nowhere {
		return next.exit
	}
	return to(next)
}

func (e *exit) tests() bool { return e.width != anyNumber.width }

func (e *exit) after(n int64) *step {
	if e.has(n) {
		return e.next
	}
	return e.otherwise
}

var loads = [...]operation{fromConstant: loadConstant, fromFrame: loadLocal, fromCheck: loadCheck}

// reading returns the way to leave by the exit with a number that is read in place.
func (e exit) reading(leaf operand) *step {
	if leaf.from == fromConstant && e.tests() && e.sink == nowhere {
		return e.after(leaf.n)
	}
	return &step{op: loads[leaf.from], a: leaf, exit: e}
}

// giving returns the way to leave by the exit with a constant.
func (e exit) giving(n int64) *step { return e.reading(operand{fromConstant, n}) }

// calling returns a step that leaves by the exit with what a closure gives.
func (e exit) calling(fn intFn) *step {
	if e.sink != nowhere {
		e = to(&step{op: loadHeld, exit: e})
	}
	return &step{op: invoke, fn: fn, exit: e}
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

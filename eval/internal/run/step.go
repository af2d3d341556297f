package run

import (
	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/stdlib"
)

// A step is one operation on whole numbers. It leaves a number, which is held for the next step.
// Branches, lets and the lines of a check are links between steps, which never form a loop and
// end at nil. They are compiled from the end: what makes a step is given its way out.
type step struct {
	op operation
	// flag is for a tally that rolls under, dice that are kept, an extra to subtract, or the lowest end.
	flag  bool
	index int32 // of a slot or a field
	exit
	a, b operand
	node *ir.Node
	fn   intFn
	// slow calls a closure for the same work, when the actor's field is not of the plainest.
	slow *step
	*detail
}

// detail holds what only a few operations need. A large ruleset has many steps.
type detail struct {
	choice span
	set    value.Set
	whole  stdlib.Whole
	table  *ir.Table
	rows   []*step
	term   *dice.Term
	parts  []operand
}

// orElse gives a step that reads the actor's sheet its slow way.
func (s *step) orElse(fn intFn) *step {
	if s.fn, s.slow = fn, s; s.sink != nowhere {
		s.slow = s.calling(fn)
	}
	return s
}

type operation uint8

// The operations.
const (
	loadHeld operation = iota
	loadConstant
	loadLocal
	loadCheck
	loadField   // of the actor
	loadFieldOf // the attribute in a slot
	invoke      // fn
	among       // whether the number is in the set
	amongField  // whether a is in a list of the actor's

	add
	subtract
	multiply
	either  // a if the number is in choice, and otherwise b
	order   // -1, 0 or 1
	compute // whole
	lookUp  // in a table of constants
	pickRow

	tally // after making a the target; it gives the margin

	// Only light code has these. They work on its hand.
	drawTerm
	drawAttribute
	drawWritten // the node's term, made of parts
	drawSelective
	addExtra
	settle // what was added to the natural roll
	askTotal
	askSize
	askEnd
	askMatches
	askCount
)

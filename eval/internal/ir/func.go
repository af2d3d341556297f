package ir

import (
	"sync/atomic"

	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/lang"
)

// Func is a rule, a table, a check, or an input line. Its parameters are its first slots.
type Func struct {
	Name    string
	Params  []Param
	Slots   int
	Result  *value.Type
	Rolls   bool
	IsCheck bool
	// One of Body and Check is set, once the function has been checked.
	Body  *Node
	Check *Check

	// Code caches the evaluator's work on the function, for each of its modes.
	Code [3]atomic.Value
}

// Param is a parameter. Its default may read the slots of those before it.
type Param struct {
	Name, Key string
	Type      *value.Type
	Default   *Node
}

// Check is the lines of a check, with those of the checks that it builds on.
type Check struct {
	Shape *value.Shape
	Setup []Line
	// Caps run after the situational modifiers.
	Caps []Line
	// Stages holds the outcome lines of each layer. The first match in a stage ends it.
	Stages [][]Line
	Report []Line
}

// Nodes yields the condition and the value of each line that has them.
func (c *Check) Nodes(yield func(*Node) bool) {
	for _, lines := range append([][]Line{c.Setup, c.Caps, c.Report}, c.Stages...) {
		for _, line := range lines {
			if line.When != nil && !yield(line.When) || line.Value != nil && !yield(line.Value) {
				return
			}
		}
	}
}

// LineKind says what a line of a check does.
type LineKind uint8

// The kinds of line.
const (
	LetLine     LineKind = iota // binds Slot
	DoLine                      // a requirement: its Value fails
	RollLine                    // sets the natural roll
	AddLine                     // adds a modifier
	TargetLine                  // sets the target
	OutcomeLine                 // picks the outcome
	AgainLine                   // starts the check over
	ShowLine                    // sets the show Slot
	SayLine                     // adds a note
)

// Line is one line of a check.
type Line struct {
	Kind  LineKind
	Value *Node
	When  *Node // nil for always
	Slot  int
	// Original is Value as it was before the evaluator simplified it, for its place.
	Original *Node
	Name     string // a label, or the name that is bound
}

// SheetField is an attribute or another field of a character.
type SheetField struct {
	Name, Label string
	IsAttribute bool
	Span        lang.Span
	Type        *value.Type
	Default     *Func // nil when the field has none
	Adjustments []Adjustment
}

// Adjustment is one "adjust" line, for one field. Both functions take the value so far.
type Adjustment struct {
	Label       string
	When, Value *Func
}

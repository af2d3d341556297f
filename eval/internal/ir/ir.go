// Package ir is the typed tree: what is left of a ruleset once names, coercions, "like" and
// "amend" have been worked out.
package ir

import (
	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/lang"
	"github.com/houserule-lang/houserule/stdlib"
)

// Op says what a node does. The comments list its Args.
type Op uint8

// The operations.
const (
	Broken   Op = iota // a mistake that has been reported
	Const              // Value
	Local              // Slot
	Let                // value, body; binds Slot
	If                 // condition, then, else
	Fail               // message
	Switch             // key, then a node for each row unless the Table has constant Cells
	Not                // flag
	Compare            // two whole numbers, by Operator
	Add                // two whole numbers
	Sub                // two whole numbers
	Mul                // two whole numbers
	Apply              // up to three, for Func
	List               // the items
	Each               // list, condition, item; binds Slot
	Fold               // list
	Text               // the parts, of any type
	Roll               // dice
	Total              // dice, which it rolls, or a roll
	Ask                // roll, and faces for a count; see Question
	Field              // character, field number; Stored for the value before "adjust"
	Actor              // whoever is acting
	Pin                // character, value: reads the value's attributes from that sheet
	Self               // the field Slot of the check that is under way
	Get                // a check's result; its field Slot
	Call               // see Callee
	Rolling            // body; Faces
	Expected           // a flag, number or fraction: its mean over all ways that the dice can fall
)

// Node is an expression.
type Node struct {
	Op Op
	// Rolls is set when the node may draw dice.
	Rolls bool
	// Size measures the work of evaluating the node once, without its calls and loops.
	Size  int32
	Slot  int
	Type  *value.Type
	Span  lang.Span
	Args  []*Node
	Value value.Value
	*Detail
}

// Detail holds what only some operations need.
type Detail struct {
	Operator lang.Operator
	Func     stdlib.Func
	Whole    stdlib.Whole // what Func does, if it needs only whole numbers
	Term     *lang.Dice   // what Func makes, if it makes a term
	Role     Role
	Fold     stdlib.Fold
	Question *dice.Question
	Table    *Table
	Callee   *Callee
	Faces    []*lang.Number
	Stored   bool
	Draws    bool // the operation itself may draw dice
	Volatile bool // the operation depends on a host or its limits, and is never folded
}

// Role marks the uses of Apply that a later step may rewrite.
type Role uint8

// The roles.
const (
	Sum       Role = iota + 1 // dice or rolls: a, b, and whether to subtract
	Wrapped                   // a number as dice, a roll or a fraction
	Range                     // low, high
	Quotient                  // two whole numbers
	FaceList                  // a roll's faces
	Among                     // item, list
	Item                      // list, place
	Reroll                    // roll, faces
	Between                   // number, low, high
	FaceRange                 // low, and high unless it is the same
)

var noDetail = &Detail{}

// New returns a node, measured from its arguments.
func New(op Op, t *value.Type, span lang.Span, detail *Detail, args ...*Node) *Node {
	if detail == nil {
		detail = noDetail
	}
	n := &Node{Op: op, Type: t, Span: span, Detail: detail, Args: args}
	n.Rolls = detail.Draws || op == Roll || op == Total && args[0].Type.Kind == value.Dice
	for _, arg := range args {
		n.Rolls = n.Rolls || arg.Rolls
		if op == Switch {
			n.Size = max(n.Size, arg.Size)
		} else {
			n.Size += arg.Size
		}
	}
	n.Size++
	n.Rolls = n.Rolls && op != Expected
	return n
}

// Constant returns a node that gives a value.
func Constant(t *value.Type, span lang.Span, v value.Value) *Node {
	n := New(Const, t, span, nil)
	n.Value = v
	return n
}

// With returns a node like n with other arguments.
func (n *Node) With(args ...*Node) *Node {
	return New(n.Op, n.Type, n.Span, n.Detail, args...).At(n.Slot)
}

// At sets the slot of a new node.
func (n *Node) At(slot int) *Node {
	n.Slot = slot
	return n
}

// Table maps keys to rows.
type Table struct {
	Name      string
	Key       *value.Type
	Rows      []Row // in order, and apart
	Otherwise int   // the row for any other key, or -1
	// Cells holds each row's value, when all are constant.
	Cells []value.Value
	// Dense gives the value for each key from DenseFrom on, or -1 where Rows must be searched.
	Dense     []int16
	DenseFrom int64
	// Hint is the fix for a key that no row takes.
	Hint string
}

// Indexed returns what Dense has for a key, or -1.
func (t *Table) Indexed(key int64) int {
	if i := uint64(key - t.DenseFrom); i < uint64(len(t.Dense)) {
		return int(t.Dense[i])
	}
	return -1
}

// Row gives a range of keys to one of a table's values.
type Row struct {
	dice.Range
	Value int
}

// Callee describes a call. The node's arguments are: who acts, if Acting; the arguments, in the
// order written; the situational modifiers.
type Callee struct {
	Func        *Func
	Acting      bool
	Params      []int // which parameter each argument is for
	Situational []Label
}

// Unlabelled is the label of a bare number that is added to a check.
const Unlabelled = "modifier"

// Label names a modifier.
type Label struct {
	Text string
	Span lang.Span // of the modifier
	// Written is set when the text is a label, and not just the modifier's source.
	Written bool
}

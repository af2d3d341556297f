package value

import (
	"sync/atomic"

	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/fault"
)

// Character is a sheet. It never changes once its fields are settled.
type Character struct {
	Name string // empty for nobody, and for a nameless character
	// Given holds the fields that were supplied, and Missing for the rest.
	Given []Value
	// Stored holds each field before "adjust", and Values after. One that cannot be read holds
	// an *Unread.
	Stored, Values []Value
	// Dice is what the quick ways of drawing dice need of the attributes.
	Dice dice.Attributes
	// Adjusted holds the labels of the "adjust" lines that changed each field.
	Adjusted map[int][]string

	id uint64
}

// Field returns a field as it is in Values, or nil if the sheet has no such field.
func (c *Character) Field(field int) *Value {
	if uint(field) < uint(len(c.Values)) {
		return &c.Values[field]
	}
	return nil
}

// Unread stands in a field that has no value.
type Unread struct {
	// Fault says why. It is nil while the field is still to be worked out.
	Fault *fault.Fault
}

// The states of a field on its way to a value.
var (
	Missing  = Of(&Unread{})
	Pending  = Of(&Unread{})
	Settling = Of(&Unread{})
)

var lastCharacter atomic.Uint64

// NewCharacter returns a character with so many fields, none of them given or settled.
func NewCharacter(name string, fields int) *Character {
	all := make([]Value, 3*fields)
	for i := range all {
		all[i] = Pending
		if i < fields {
			all[i] = Missing
		}
	}
	return &Character{
		Name: name, id: lastCharacter.Add(1),
		Given: all[:fields], Stored: all[fields : 2*fields], Values: all[2*fields:],
	}
}

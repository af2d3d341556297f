package value

import (
	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/whole"
)

// The outcomes that every ruleset has, by their places.
const (
	Fumble = iota
	Failure
	Success
	Critical
)

// The fields of every check's result. Its shows follow, from FirstShow on.
const (
	RollField = iota
	ModifierField
	TotalField
	TargetField
	MarginField
	OutcomeField
	SucceededField
	FirstShow
)

// ResultFields names the fields of every check's result.
var ResultFields = [FirstShow]string{"roll", "modifier", "total", "target", "margin", "outcome", "succeeded"}

// Shape describes a check's result, or a table's row.
type Shape struct {
	Name      string
	Columns   []Column // a check's shows, or a row's cells
	HasTarget bool
	Under     bool
	// FacesDecide is set when the outcome depends on the faces, and their total means nothing.
	FacesDecide bool
	Outcomes    *Type // nil when the check has none
}

// Column is one named part of a shape.
type Column struct {
	Name, Key string
	Type      *Type
}

// Find returns the place of the column with a key, or -1.
func (s *Shape) Find(key string) int {
	for i := range s.Columns {
		if s.Columns[i].Key == key {
			return i
		}
	}
	return -1
}

// FieldType returns the type of a field of the result, or nil if the check has no such field.
func (s *Shape) FieldType(field int) *Type {
	switch {
	case field >= FirstShow:
		return s.Columns[field-FirstShow].Type
	case field == RollField:
		return RollType
	case field == OutcomeField:
		return s.Outcomes
	case field == SucceededField && s.Outcomes != nil:
		return FlagType
	case field == ModifierField || field == TotalField || field != SucceededField && s.HasTarget:
		return NumberType
	}
	return nil
}

// Headline returns the field that stands for a whole result: its outcome, or else its total.
func (s *Shape) Headline() int {
	if s.Outcomes != nil {
		return OutcomeField
	}
	return TotalField
}

// Record is a check's result, and the state of a check that is under way.
type Record struct {
	Shape *Shape
	Actor *Character
	Roll  *dice.Roll // the natural roll
	// The odds leave out the roll, the total and the margin, which would ask the roll for its value.
	Numbers Numbers
	Shows   []Value
	Size    int
	Report  *Report // nil unless the check is being explained
}

// Report is what only an explanation needs of a check.
type Report struct {
	Actor     *Character
	Abandoned bool    // the check started over
	Caller    *Report // of the check that called this one, if any
	Modifiers []dice.Part
	Notes     []string
	// Decided is how many dice the evaluation had drawn when the outcome was settled.
	Decided int
}

// Undone reports whether the check started over, or one that called it did.
func (r *Report) Undone() bool { return r != nil && (r.Abandoned || r.Caller.Undone()) }

// Role says which line of a check rolled some dice.
type Role struct {
	Report   *Report
	Modifier int    // the place in Report.Modifiers of the line's modifier, or -1
	Name     string // "target", or the name of a let or a show
}

// Numbers holds the whole-number fields of a check by their places.
type Numbers [SucceededField]int64

// Modify adds a modifier.
func (n *Numbers) Modify(amount int64) { n[ModifierField] = whole.Add(n[ModifierField], amount) }

// Tally works out the total and the margin.
func (n *Numbers) Tally(under bool) {
	if under {
		n[TotalField], n[MarginField] = n[RollField], whole.Sub(n[TargetField], n[RollField])
		return
	}
	n[TotalField] = whole.Add(n[RollField], n[ModifierField])
	n[MarginField] = whole.Sub(n[TotalField], n[TargetField])
}

// Outcome returns the outcome's place among the ruleset's.
func (r *Record) Outcome() int64 { return r.Numbers[OutcomeField] }

// Succeeded reports whether the outcome counts as success.
func (r *Record) Succeeded() bool {
	return r.Shape.Outcomes != nil && r.Shape.Outcomes.Enum.Members[r.Outcome()].Succeeds
}

// Field returns a field by its place.
func (r *Record) Field(field int) Value {
	switch {
	case field >= FirstShow:
		return r.Shows[field-FirstShow]
	case field == RollField:
		return Of(r.Roll)
	case field == SucceededField:
		return Bool(r.Succeeded())
	case field == TotalField || field == MarginField:
		tallied := r.Numbers
		tallied[RollField] = r.Roll.Total()
		tallied.Tally(r.Shape.Under)
		return Value{N: tallied[field]}
	}
	return Value{N: r.Numbers[field]}
}

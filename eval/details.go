package eval

import (
	"encoding/json"

	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/value"
)

// Details is everything about a result. Its JSON leaves out what does not apply.
type Details struct {
	// Value is what a line that is not a check gave. Fraction is its exact form, if it is one.
	Value    Value  `json:"value,omitzero"`
	Fraction string `json:"fraction,omitempty"`

	Check     string `json:"check,omitempty"`
	Character string `json:"character,omitempty"`
	// Note is what followed # on the line.
	Note      string `json:"note,omitempty"`
	Outcome   string `json:"outcome,omitempty"`
	Succeeded *bool  `json:"succeeded,omitempty"`
	Roll      *int64 `json:"roll,omitempty"`
	Modifier  *int64 `json:"modifier,omitempty"`
	Total     *int64 `json:"total,omitempty"`
	Target    *int64 `json:"target,omitempty"`
	Margin    *int64 `json:"margin,omitempty"`
	Under     bool   `json:"under,omitempty"`
	// Needs is the face from which the check succeeds, or up to which when Under, if one die decides it.
	Needs *int64 `json:"needs,omitempty"`

	// Dice lists every die drawn, in order, so that rolling their faces replays the result.
	Dice      []Die      `json:"dice"`
	Modifiers []Modifier `json:"modifiers,omitzero"`
	Shows     Shows      `json:"shows,omitzero"`
	Notes     []string   `json:"notes,omitzero"`

	facesDecide bool
	hasDice     bool // the natural roll is not a plain number
	report      *value.Report
	trace       *dice.Trace
}

// Die is one die as it fell.
type Die struct {
	Sides int   `json:"sides"`
	Face  int64 `json:"face"`
	Kept  bool  `json:"kept"`
	// Label is the die's label, or the attribute that gave it.
	Label string `json:"label,omitempty"`
}

// Modifier is one thing that was added to a check.
type Modifier struct {
	Label string `json:"label"`
	Value int64  `json:"value"`
}

// Shows is a check's named values, in order. Its JSON is an object.
type Shows []Show

// Show is one named value of a check's result.
type Show struct {
	Name  string
	Value Value
}

// MarshalJSON writes an object whose keys keep their order.
func (s Shows) MarshalJSON() ([]byte, error) {
	text := []byte{'{'}
	for i, show := range s {
		pair, err := json.Marshal(map[string]any{show.Name: show.Value.Any()})
		if err != nil {
			return nil, err
		}
		if i > 0 {
			text = append(text, ',')
		}
		text = append(text, pair[1:len(pair)-1]...)
	}
	return append(text, '}'), nil
}

// Details returns every die, modifier, shown value and note of the result.
func (r Result) Details() *Details {
	d := &Details{}
	failed := r.replay(&dice.Trace{}, func(again *replay, v value.Value) {
		p := again.program
		d.Character, d.Note, d.trace = r.actor.Name, p.note, again.m.Trace
		d.listDice()
		if t := p.fn.Result; t.Kind != value.Result {
			if d.Value = (Value{p.rules.core, t, v.Keep()}); t.Kind == value.Fraction && !v.Cut() && !v.Rat().IsInt() {
				d.Fraction = v.Rat().RatString()
			}
			return
		}
		d.describeCheck(p.rules.core, v.Record())
		if d.Outcome != "" && d.report != nil && d.report.Decided == 1 {
			d.Needs = again.needs(&d.trace.Throws[d.trace.Draws[0].Throw].Term.Die, d.Under)
		}
	})
	if failed != nil && r.program != nil {
		d = &Details{Character: r.actor.Name, Value: Int(int(r.Total)), Dice: []Die{}, Outcome: r.Outcome}
		d.Notes = []string{"this cannot be explained, because it did not run the same way twice: " + failed.Message}
		if r.Outcome != "" {
			d.Value = Text(r.Outcome)
		}
	}
	return d
}

func (d *Details) listDice() {
	d.Dice = make([]Die, len(d.trace.Draws))
	for i, drawn := range d.trace.Draws {
		throw := &d.trace.Throws[drawn.Throw]
		die := &throw.Term.Die
		role, _ := throw.Within.(value.Role)
		d.Dice[i] = Die{die.Sides, die.Face(drawn.Index), !drawn.Dropped && !role.Report.Undone(), throw.Label}
		if throw.Label == "" {
			d.Dice[i].Label = throw.Name
		}
	}
}

func (d *Details) describeCheck(c *core, record *value.Record) {
	shape := record.Shape
	var headline Result
	headline.summariseCheck(shape, &record.Numbers)
	d.Check, d.Character, d.Under, d.report = shape.Name, record.Actor.Name, shape.Under, record.Report
	d.hasDice, d.facesDecide = record.Roll.HasDice, shape.FacesDecide && !record.Roll.Counted && record.Roll.HasDice
	d.Roll, d.Modifier, d.Total = &headline.Roll, &headline.Modifier, &headline.Total
	if shape.HasTarget {
		d.Target, d.Margin = &headline.Target, &headline.Margin
	}
	if shape.Outcomes != nil {
		d.Outcome, d.Succeeded = headline.Outcome, &headline.Succeeded
	}
	d.Modifiers, d.Notes, d.Shows = make([]Modifier, 0, 4), []string{}, make(Shows, len(shape.Columns))
	for i, column := range shape.Columns {
		d.Shows[i] = Show{column.Name, Value{c, column.Type, record.Shows[i].Keep()}}
	}
	if d.report == nil { // a result that was kept by a let
		return
	}
	for _, part := range d.report.Modifiers {
		d.Modifiers = append(d.Modifiers, Modifier(part))
	}
	d.Notes = append(d.Notes, d.report.Notes...)
}

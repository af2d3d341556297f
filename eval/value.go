package eval

import (
	"encoding/json"
	"slices"

	"github.com/houserule-lang/houserule/eval/internal/sema"
	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/lang"
)

// Value is a value of the rules language: an argument, a field, or what a line gave. The zero Value
// is none.
type Value struct {
	core *core // nil for a value that suits any rules
	t    *value.Type
	v    value.Value
}

// Int returns a whole number.
func Int(n int) Value { return Value{t: value.NumberType, v: value.Value{N: int64(n)}} }

// Bool returns a flag.
func Bool(b bool) Value { return Value{t: value.FlagType, v: value.Bool(b)} }

// Text returns text. As an argument it also stands for a name, such as an attribute's.
func Text(text string) Value { return Value{t: value.TextType, v: value.Of(printable(text))} }

// IsZero reports whether this is the zero Value.
func (v Value) IsZero() bool { return v.t == nil }

// String returns text as it is, and anything else as a ruleset would write it.
func (v Value) String() string {
	switch {
	case v.t == nil:
		return ""
	case v.t.Kind == value.Text:
		return v.v.Text()
	}
	return value.Literal(v.t, v.v)
}

// Items returns the items of a list, and whether the value is one.
func (v Value) Items() ([]Value, bool) {
	if v.t == nil || v.t.Kind != value.Sequence {
		return nil, false
	}
	return v.parts(), true
}

func (v Value) parts() []Value {
	items := make([]Value, len(v.v.Items()))
	for i, item := range v.v.Items() {
		items[i] = Value{v.core, v.t.ItemType(i), item}
	}
	return items
}

// Any returns the value as JSON has it: an int64, a float64 for a fraction that is not whole, a
// bool, a string for text, names and unrolled dice, or a []any.
func (v Value) Any() any {
	if v.t == nil {
		return nil
	}
	switch v.t.Kind {
	case value.Number:
		return v.v.N
	case value.Roll:
		return v.v.Roll().Total()
	case value.Flag:
		return v.v.N != 0
	case value.Fraction:
		if n, isWhole := v.v.Whole(); isWhole {
			return n
		}
		return v.v.Float()
	case value.Result:
		field := v.t.Shape.Headline()
		return Value{v.core, v.t.Shape.FieldType(field), v.v.Record().Field(field)}.Any()
	case value.Sequence, value.Row:
		items := make([]any, len(v.v.Items()))
		for i, item := range v.parts() {
			items[i] = item.Any()
		}
		return items
	}
	return v.String()
}

// MarshalJSON writes [Value.Any].
func (v Value) MarshalJSON() ([]byte, error) { return json.Marshal(v.Any()) }

// adopt returns a value in the terms of these rules, matching its names. It panics with a fault.
func (r *Rules) adopt(v Value) Value {
	if v.t == nil {
		panic(fault.New("there is no value here"))
	}
	if v.core == nil || v.core == r.core {
		return v
	}
	t := r.adoptType(v.t)
	return Value{r.core, t, r.adoptAs(v, t)}
}

func (r *Rules) adoptType(t *value.Type) *value.Type {
	switch t.Kind {
	case value.Sequence:
		return value.ListType(r.adoptType(t.Elem))
	case value.Outcome:
		return r.program.Outcome
	case value.Attribute:
		if own := r.program.AttributeType(); own != nil {
			return own
		}
	case value.Choice, value.Rung:
		if s := r.program.Lookup(lang.Fold(t.Enum.Name)); s != nil && (s.Kind == sema.Choice || s.Kind == sema.Ladder) {
			return s.Type
		}
	case value.Result, value.Row:
		shape := *t.Shape
		if shape.Columns = slices.Clone(shape.Columns); shape.Outcomes != nil {
			shape.Outcomes = r.program.Outcome
		}
		for i := range shape.Columns {
			shape.Columns[i].Type = r.adoptType(shape.Columns[i].Type)
		}
		return &value.Type{Kind: t.Kind, Shape: &shape}
	default:
		return t
	}
	panic(fault.New("these rules have no %s", t.Enum.Name))
}

func (r *Rules) adoptAs(v Value, t *value.Type) value.Value {
	switch t.Kind {
	case value.Sequence, value.Row:
		items := make([]value.Value, len(v.v.Items()))
		for i, item := range v.parts() {
			items[i] = r.adoptAs(item, t.ItemType(i))
		}
		return value.ListOf(items)
	case value.Result:
		record := *v.v.Record()
		record.Shape, record.Shows = t.Shape, slices.Clone(record.Shows)
		for i, column := range v.t.Shape.Columns {
			record.Shows[i] = r.adoptAs(Value{v.core, column.Type, record.Shows[i]}, t.Shape.Columns[i].Type)
		}
		if t.Shape.Outcomes != nil {
			record.Numbers[value.OutcomeField] = r.adoptAs(Value{v.core, v.t.Shape.Outcomes, record.Field(value.OutcomeField)}, t.Shape.Outcomes).N
		}
		return value.Of(&record)
	case value.Dice:
		return value.Of(r.adoptDice(v.v.Dice().Keep()))
	}
	if t.Enum == nil && t.Kind != value.Person {
		return v.v
	}
	return (&converter{core: r.core, rules: r, what: "the value"}).convert(v.String(), t)
}

// adoptDice renumbers the attributes in a copy of some dice.
func (r *Rules) adoptDice(d *dice.Dice) *dice.Dice {
	for _, t := range d.Terms {
		for _, member := range t.Members {
			r.adoptDice(member)
		}
		if t.Kind != dice.Attribute {
			continue
		}
		s := r.program.Lookup(lang.Fold(t.Name))
		if s == nil || s.Kind != sema.Attribute || s.Type.Kind != value.Dice {
			panic(fault.New("these rules have no die called %s", t.Name))
		}
		t.N = int64(s.Index)
	}
	return d
}

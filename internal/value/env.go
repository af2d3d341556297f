package value

import (
	"fmt"
	"slices"

	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/slab"
)

// Env is what a built-in may use: the dice, the budget, and memory that lasts one evaluation.
type Env struct {
	dice.Roller
	Sheets Sheets
	// Watch, when set, is told of each field that is read from a check's result.
	Watch func(shape *Shape, field int)

	values   slab.Slab[Value]
	lists    slab.Slab[List]
	records  slab.Slab[Record]
	faceSets slab.Slab[dice.FaceSet]
	numbers  slab.Slab[int64]
}

// Sheets reads characters' fields.
type Sheets interface {
	Read(character *Character, field int) Value
}

// Field returns a field of a check's result.
func (e *Env) Field(r *Record, field int) Value {
	if e.Watch != nil {
		e.Watch(r.Shape, field)
	}
	return r.Field(field)
}

// Mark is how much of an Env's memory is in use. The zero Mark is none.
type Mark struct {
	roller                                    dice.Mark
	values, lists, records, faceSets, numbers int
}

// Mark returns a position to release back to.
func (e *Env) Mark() Mark {
	return Mark{e.Roller.Mark(), e.values.Mark(), e.lists.Mark(), e.records.Mark(), e.faceSets.Mark(), e.numbers.Mark()}
}

// Release takes back all values made since the mark.
func (e *Env) Release(m *Mark) {
	e.Roller.Release(&m.roller)
	e.values.Release(m.values)
	e.lists.Release(m.lists)
	e.records.Release(m.records)
	e.faceSets.Release(m.faceSets)
	e.numbers.Release(m.numbers)
}

// Room returns room for the n items of a list, and charges for them.
func (e *Env) Room(n int) []Value {
	e.List(n)
	e.Charge(n)
	return e.values.Take(n)
}

// NewList returns the list of items that came from Room.
func (e *Env) NewList(items []Value) Value {
	list := e.lists.New()
	list.Items, list.size = items, sizeOf(items)
	e.List(list.size)
	return Of(list)
}

// NewRecord returns the state of a check that is starting.
func (e *Env) NewRecord(shape *Shape, actor *Character) *Record {
	record := e.records.New()
	record.Shape, record.Actor, record.Size, record.Report = shape, actor, 0, nil
	record.Numbers[ModifierField], record.Numbers[TargetField], record.Numbers[OutcomeField] = 0, 0, 0
	if record.Shows = record.Shows[:0]; len(shape.Columns) > 0 {
		record.Shows = e.values.Take(len(shape.Columns))
	}
	return record
}

// FaceRange returns the faces from low to high.
func (e *Env) FaceRange(low, high int64) Value {
	set := e.faceSets.New()
	*set = dice.FaceSet{Range: dice.Range{Low: low, High: high}}
	return Of(set)
}

// FaceList returns the faces in a list of numbers.
func (e *Env) FaceList(items []Value) Value {
	set := e.FaceRange(1, 0)
	e.Charge(len(items))
	faces := e.numbers.Take(len(items))
	for i, item := range items {
		faces[i] = item.N
	}
	slices.Sort(faces)
	switch faces = slices.Compact(faces); {
	case len(faces) == 0:
	case uint64(faces[len(faces)-1]-faces[0]) == uint64(len(faces)-1): // a range is quicker to test
		set.FaceSet().Range = dice.Range{Low: faces[0], High: faces[len(faces)-1]}
	default:
		set.FaceSet().List = faces
	}
	return set
}

// Same reports whether two values of one type are the same name, dice, number, text or list.
func (e *Env) Same(t *Type, a, b Value) bool {
	switch t.Kind {
	case Fraction:
		if a.Cut() || b.Cut() {
			panic(fault.New("these odds are not exact, because endless explosions were cut off").
				Fix("leave some room, as in abs(x - 4.2) < 0.001"))
		}
		return e.CompareFractions(a, b) == 0
	case Text:
		e.Charge(a.Size())
		return a.Text() == b.Text()
	case Dice:
		return e.Roller.Same(a.Dice(), b.Dice())
	case Person:
		return a.Ref == b.Ref || a.Character().Name != "" && a.Character().Name == b.Character().Name
	case Sequence:
		e.Charge(len(a.Items()))
		return slices.EqualFunc(a.Items(), b.Items(), func(a, b Value) bool { return e.Same(t.Elem, a, b) })
	}
	return a.N == b.N
}

// Index returns the place of the first of the items that is the same as v, or -1.
func (e *Env) Index(t *Type, items []Value, v Value) int {
	e.Charge(len(items) / 4)
	if v.Ref == nil {
		return slices.IndexFunc(items, func(item Value) bool { return item.N == v.N })
	}
	return slices.IndexFunc(items, func(item Value) bool { return e.Same(t, item, v) })
}

// Misfit says how a value falls outside a narrow type, as in "19, but must be from 3 to 18". It
// returns "" for a value that fits.
func (e *Env) Misfit(t *Type, v Value) string {
	switch {
	case t.Bounds != nil && !t.Bounds.Has(v.N):
		return Outside(*t.Bounds, v.N)
	case t.OneOf != nil && e.Index(t, t.OneOf, v) < 0:
		return fmt.Sprintf("%s, but must be %s", fault.Short(Literal(t, v)), OneOfText(t))
	case t.Kind == Sequence:
		e.Charge(len(v.Items()))
		for _, item := range v.Items() {
			if misfit := e.Misfit(t.Elem, item); misfit != "" {
				return "a list with " + misfit
			}
		}
	}
	return ""
}

// Outside is the misfit of a number that is out of bounds.
func Outside(bounds dice.Range, n int64) string {
	return fmt.Sprintf("%d, but must be %s", n, BoundsText(bounds))
}

package dice

import (
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/whole"
)

// Most rolls are a few numbered dice from a uniform source, with no suffix and nobody watching.
// This file draws those in one tight loop, and leaves all else to Throw.

// Uniform is a source that gives each face the same chance.
type Uniform struct{ Random Random }

// Random gives a number from 0 to n-1, each as likely as the others.
type Random interface{ IntN(n int) int }

// Draw implements Source.
func (u *Uniform) Draw(t *Term, _ *Suffix) int { return onDie(u.Random.IntN(t.Die.Sides), t) }

func onDie(index int, t *Term) int {
	if uint(index) >= uint(t.Die.Sides) {
		panic(offDie)
	}
	return index
}

var offDie fault.Later = func() *fault.Fault {
	return fault.New("the host's source of dice gave a number outside the range that it was asked for")
}

// LightSides is the most that a light die has.
const LightSides = 0x80

// Light reports whether the term is added, and its dice are numbered, need no suffix applied, and
// each take one byte of tape.
func (t *Term) Light() bool {
	return t.Kind == Pool && !t.Negative && len(t.Suffixes) == 0 && t.Die.Faces == nil && t.Die.Sides <= LightSides
}

// sole returns the one term of some dice if it is light, and otherwise nil.
func (d *Dice) sole() *Term {
	if d.light && len(d.Terms) == 1 && d.Terms[0].Kind == Pool {
		return d.Terms[0]
	}
	return nil
}

// Attributes holds, by field, those of a character's attributes that are one light term, added up.
type Attributes []*Term

// Set notes the dice of an attribute.
func (a *Attributes) Set(field int, d *Dice) {
	if t := d.sole(); t != nil && !t.Counted && d.Flat == 0 {
		*a = append(*a, make([]*Term, max(0, field+1-len(*a)))...)
		(*a)[field] = t
	}
}

// Term returns the dice of an attribute, or nil if it has none here.
func (a Attributes) Term(field int) *Term {
	if uint(field) < uint(len(a)) {
		return a[field]
	}
	return nil
}

// cover reports whether they have every attribute that some dice name.
func (a Attributes) cover(d *Dice) bool {
	for _, t := range d.Terms {
		if t.Kind == Attribute && a.Term(int(t.N)) == nil {
			return false
		}
	}
	return true
}

// taped records a face of a light term, and returns it.
func (r *Roller) taped(index int, t *Term) int64 {
	r.Tape = append(r.Tape, byte(onDie(index, t)))
	return int64(index) + 1
}

// Quick is Roll, for an actor with the attributes.
func (r *Roller) Quick(d *Dice, attributes Attributes) *Roll {
	uniform, ok := r.Source.(*Uniform)
	if !ok || !d.light || r.Trace != nil || !attributes.cover(d) {
		return r.Roll(d)
	}
	start := len(r.faces)
	var natural int64
	counted := false
	for _, t := range d.Terms {
		if t.Kind == Attribute {
			t = attributes[t.N]
		}
		r.Draw(t.Count)
		for range t.Count {
			face := r.taped(uniform.Random.IntN(t.Die.Sides), t)
			r.serial++
			r.faces = append(r.faces, Face{Value: face, Term: t, ID: r.serial})
			natural += t.Score(face)
		}
		counted = counted || t.Counted
	}
	r.Charge(d.Size)
	roll := r.Number(d.Flat)
	roll.natural, roll.faces, roll.HasDice, roll.Counted = natural, r.faces[start:], true, counted
	return roll
}

// Total rolls d for its value alone.
func (r *Roller) Total(d *Dice) int64 {
	uniform, ok := r.Source.(*Uniform)
	t := d.sole()
	if !ok || t == nil || r.Trace != nil {
		start := len(r.faces)
		total := r.Throw(d).Total()
		r.faces = r.faces[:start]
		return total
	}
	r.Draw(t.Count)
	var total int64
	for range t.Count {
		total += t.Score(r.taped(uniform.Random.IntN(t.Die.Sides), t))
	}
	return whole.Add(total, d.Flat)
}

package dice

import (
	"encoding/binary"
	"slices"

	"github.com/houserule-lang/houserule/internal/budget"
	"github.com/houserule-lang/houserule/internal/slab"
	"github.com/houserule-lang/houserule/internal/whole"
	"github.com/houserule-lang/houserule/lang"
)

// Source decides how dice fall. All chance passes through it.
type Source interface {
	// Draw returns the index of a face of the term's die. Cause is the suffix that asked for the
	// draw, or nil for a term's first dice.
	Draw(t *Term, cause *Suffix) int
}

// Shortcut stands in for whole sums of dice, where drawing them one by one would take too long.
type Shortcut interface {
	// Roll returns a roll of d, or nil to have the dice drawn.
	Roll(d *Dice) *Roll
}

// Sheet gives the dice of whoever is acting.
type Sheet interface {
	AttributeDice(field int) *Dice
}

// Roller rolls dice. It owns the memory of what it makes, until that is released.
type Roller struct {
	budget.Meter
	Source   Source
	Sheet    Sheet
	Shortcut Shortcut // nil outside odds
	Trace    *Trace   // nil unless the roll is being explained
	// Tape holds the index of every face drawn, as varints: enough to replay the evaluation.
	Tape []byte
	// During a draw, Drawing is the ID of the face that the die is for. Parent is that of the face
	// which called for it, by exploding or being rerolled, or 0.
	Drawing, Parent int32

	faces     []Face
	serial    int32
	rolls     slab.Slab[Roll]
	sums      slab.Slab[Dice]
	terms     slab.Slab[Term]
	termLists slab.Slab[*Term]
	suffixes  slab.Slab[Suffix]
	members   slab.Slab[*Dice]
	wave      []follower
	replacing []Face // those that the next dice are rerolls of
	keys      []byte
}

// Mark is how much of a roller's memory is in use. The zero Mark is none.
type Mark struct {
	tape, faces, rolls, sums, terms, termLists, suffixes, members int
	serial                                                        int32
}

// Mark returns a position to release back to.
func (r *Roller) Mark() Mark {
	return Mark{len(r.Tape), len(r.faces), r.rolls.Mark(), r.sums.Mark(), r.terms.Mark(),
		r.termLists.Mark(), r.suffixes.Mark(), r.members.Mark(), r.serial}
}

// Release takes back all dice and rolls made since the mark.
func (r *Roller) Release(m *Mark) {
	r.Tape, r.faces, r.serial, r.replacing = r.Tape[:m.tape], r.faces[:m.faces], m.serial, nil
	r.rolls.Release(m.rolls)
	r.sums.Release(m.sums)
	r.terms.Release(m.terms)
	r.termLists.Release(m.termLists)
	r.suffixes.Release(m.suffixes)
	r.members.Release(m.members)
}

// Roll rolls d.
func (r *Roller) Roll(d *Dice) *Roll {
	if r.Shortcut != nil {
		if roll := r.Shortcut.Roll(d); roll != nil {
			return roll
		}
	}
	return r.Throw(d)
}

// Throw rolls d by drawing each die.
func (r *Roller) Throw(d *Dice) *Roll {
	roll, start := r.Number(0), len(r.faces)
	r.throwInto(roll, d, false, nil)
	roll.faces = slices.Clip(r.faces[start:])
	return roll
}

// throwInto adds d to a roll. Via is the attribute whose dice these are, if any.
func (r *Roller) throwInto(roll *Roll, d *Dice, negative bool, via *Term) {
	roll.Extra = whole.Add(roll.Extra, whole.Mul(d.Flat, sign(negative)))
	r.Charge(d.Size)
	for _, t := range d.Terms {
		negative, start := negative != t.Negative, len(r.faces)
		switch t.Kind {
		case Attribute:
			r.throwInto(roll, r.Sheet.AttributeDice(int(t.N)), negative, t)
			continue
		case Number:
			r.Trace.note(t, via, negative)
			r.addExtra(roll, t, t.N, negative)
			continue
		case Group:
			r.throwMembers(t)
		case Pool:
			r.Trace.note(t, via, negative)
			r.throwPool(t)
		}
		for i := range t.Suffixes {
			r.apply(t, &t.Suffixes[i], start)
		}
		value := ScoreOf.fold(r.faces[start:])
		if negative {
			r.faces = r.faces[:start]
			r.addExtra(roll, t, value, true)
			continue
		}
		roll.natural = whole.Add(roll.natural, value)
		roll.HasDice, roll.Counted = true, roll.Counted || t.Counted
	}
}

func (r *Roller) addExtra(roll *Roll, t *Term, value int64, negative bool) {
	value = whole.Mul(value, sign(negative))
	roll.Extra = whole.Add(roll.Extra, value)
	if r.Trace != nil {
		roll.Parts = append(roll.Parts, Part{t.Title(), value})
	}
}

func (r *Roller) throwPool(t *Term) {
	if r.Draw(t.Count); r.Trace != nil {
		r.Trace.Draws, r.Trace.owners = slices.Grow(r.Trace.Draws, t.Count), slices.Grow(r.Trace.owners, t.Count)
	}
	for range t.Count {
		if r.Parent = 0; len(r.replacing) > 0 && r.replacing[0].Term.Kind == Pool {
			r.Parent, r.replacing = r.replacing[0].ID, r.replacing[1:]
		}
		r.serial++
		r.faces = append(r.faces, Face{Value: r.draw(t, nil, r.serial), Term: t, ID: r.serial})
	}
}

func (r *Roller) throwMembers(group *Term) {
	for i, member := range group.Members {
		start, firstDraw := len(r.faces), r.Dice
		total := r.Throw(member).Total()
		r.serial++
		r.faces = append(r.faces[:start], Face{Value: total, Term: group, ID: r.serial, Member: int32(i)})
		if r.Trace != nil {
			r.Trace.own(r.serial, firstDraw)
		}
	}
}

// draw draws one die, which has been counted, for the face with the given ID.
func (r *Roller) draw(t *Term, cause *Suffix, id int32) int64 {
	r.Drawing = id
	index := r.Source.Draw(t, cause)
	if r.Trace != nil {
		r.Trace.drew(cause, id, index)
	}
	r.Tape = binary.AppendUvarint(r.Tape, uint64(index))
	return t.Die.Face(index)
}

// apply applies one suffix to the faces from start on.
func (r *Roller) apply(t *Term, s *Suffix, start int) {
	pool := r.faces[start:]
	r.Charge(len(pool))
	switch s.Kind {
	case lang.KeepHighest, lang.KeepLowest, lang.DropHighest, lang.DropLowest:
		kept, lowest := s.Selection(len(pool))
		r.Charge(SortSteps(len(pool)))
		sortFaces(pool, lowest)
		r.drop(pool[kept:])
		r.faces = r.faces[:start+kept]
		if s != &t.Suffixes[len(t.Suffixes)-1] {
			slices.SortFunc(pool[:kept], inDrawOrder)
		}
	case lang.AtLeast:
		for i := range pool {
			pool[i].Value = max(pool[i].Value, s.N)
		}
	case lang.AtMost:
		for i := range pool {
			pool[i].Value = min(pool[i].Value, s.N)
		}
	default:
		r.waves(t, s, start)
	}
}

// A follower is a face that calls for another die, and the ID of the first in its line.
type follower struct {
	face  int
	first int32
}

// waves draws one new die for each die that calls for one, in order, until none does.
func (r *Roller) waves(t *Term, s *Suffix, start int) {
	wave := r.wave[:0]
	for i := start; i < len(r.faces); i++ {
		if s.Test.Has(r.faces[i].Value) {
			wave = append(wave, follower{i, r.faces[i].ID})
		}
	}
	// A queue draws in the same order as waves do.
	for next := 0; next < len(wave); next++ {
		at := wave[next].face
		r.Parent = wave[next].first
		r.Draw(1)
		if s.Multiplies() {
			at = len(r.faces)
			r.serial++
			r.faces = append(r.faces, Face{Term: t, ID: r.serial})
		} else if !s.Explodes() {
			r.drop(r.faces[at : at+1])
			r.faces[at].Value = 0
		}
		raw := r.draw(t, s, r.faces[at].ID)
		r.faces[at].Value = whole.Add(r.faces[at].Value, raw)
		if s.Kind == lang.Penetrate {
			r.faces[at].Value--
		}
		if s.Kind != lang.RerollOnce && s.Test.Has(raw) {
			wave = append(wave, follower{at, r.Parent})
		}
	}
	r.wave = wave
}

func (r *Roller) drop(faces []Face) {
	if r.Trace != nil {
		for _, face := range faces {
			r.Trace.drop(face.ID)
		}
	}
}

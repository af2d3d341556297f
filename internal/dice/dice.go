// Package dice holds dice that are not yet rolled, rolls them, and answers questions about a roll.
package dice

import (
	"slices"

	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/lang"
)

// LargestFace bounds a face on either side of zero, so that no pool's sum can overflow.
const LargestFace = 1_000_000_000_000

// Die is one kind of die.
type Die struct {
	Sides int
	Faces []int64 // nil for 1 to Sides
}

// Face returns the face at an index.
func (d *Die) Face(index int) int64 {
	if d.Faces == nil {
		return int64(index) + 1
	}
	return d.Faces[index]
}

// Index returns where a face is, or -1 when the die lacks it.
func (d *Die) Index(face int64) int {
	switch {
	case d.Faces != nil:
		return slices.Index(d.Faces, face)
	case face < 1 || face > int64(d.Sides):
		return -1
	}
	return int(face) - 1
}

// Range returns the lowest face and the highest.
func (d *Die) Range() Range {
	if d.Faces == nil {
		return Range{1, int64(d.Sides)}
	}
	return Range{slices.Min(d.Faces), slices.Max(d.Faces)}
}

// Range is the numbers from Low to High. A suffix's test is one.
type Range struct{ Low, High int64 }

// Nothing is the range that holds no number.
var Nothing = Range{1, 0}

// Has reports whether n is in the range.
func (r Range) Has(n int64) bool { return r.Low <= n && n <= r.High }

// count is Has as 1 or 0, without the branches that a processor cannot predict for dice.
func (r Range) count(n int64) int64 {
	var low, high int64
	if r.Low <= n {
		low = 1
	}
	if n <= r.High {
		high = 1
	}
	return low & high
}

// Include widens the range to hold n.
func (r *Range) Include(n int64) {
	if *r == Nothing {
		*r = Range{n, n}
	}
	r.Low, r.High = min(r.Low, n), max(r.High, n)
}

// Suffix is one step of a term after its dice are drawn.
type Suffix struct {
	Kind lang.SuffixKind
	N    int64 // how many to keep or drop, or the bound of min and max
	Test Range // the faces that explode or are rerolled
	// Spent marks a reroll that stands for a call of reroll, and is no part of the die after that.
	Spent bool
}

// Selects reports whether the suffix keeps or drops dice, where the others act on each die alone.
func (s Suffix) Selects() bool {
	return s.Kind == lang.KeepHighest || s.Kind == lang.KeepLowest ||
		s.Kind == lang.DropHighest || s.Kind == lang.DropLowest
}

// Selection returns how many of count dice a keep or drop leaves, and from which end.
func (s Suffix) Selection(count int) (kept int, lowest bool) {
	n := int(min(s.N, int64(count)))
	if s.Kind == lang.DropHighest || s.Kind == lang.DropLowest {
		n = count - n
	}
	return n, s.Kind == lang.KeepLowest || s.Kind == lang.DropHighest
}

// Multiplies reports whether the suffix adds dice to its term.
func (s Suffix) Multiplies() bool { return s.Kind == lang.Explode || s.Kind == lang.Penetrate }

// Explodes reports whether the suffix is any of the explosions.
func (s Suffix) Explodes() bool { return s.Multiplies() || s.Kind == lang.Compound }

// Kind tells the forms of term apart.
type Kind uint8

// The forms of term.
const (
	Pool      Kind = iota // Count dice of one kind
	Group                 // Members, whose totals stand as faces
	Attribute             // the dice of whoever is acting
	Number                // a labelled number
)

// Term is one part of a sum of dice.
type Term struct {
	Kind     Kind
	Negative bool
	Counted  bool // the value is a count of successes
	Count    int
	Die      Die
	Members  []*Dice
	Suffixes []Suffix
	Success  Range
	Failure  Range
	N        int64 // an Attribute's field, or a Number's value
	Name     string
	Label    string
	// Written is where the term stands in the source; a redo matches dice by it.
	Written *lang.Span
}

// Score returns what a face adds to the term's value.
func (t *Term) Score(face int64) int64 {
	if !t.Counted {
		return face
	}
	return t.Success.count(face) - t.Failure.count(face)
}

// Plain reports whether the term is just so many dice, added up.
func (t *Term) Plain() bool { return t.Kind == Pool && len(t.Suffixes) == 0 && !t.Counted }

// Validate refuses a pool that could never stop rolling.
func (t *Term) Validate() {
	for _, s := range t.Suffixes {
		if !s.Explodes() && s.Kind != lang.RerollUntil {
			continue
		}
		if faces := t.Die.Range(); s.Test.Has(faces.Low) && s.Test.Has(faces.High) {
			what := "explodes"
			if s.Kind == lang.RerollUntil {
				what = "is rerolled"
			}
			panic(fault.New("%s would never stop: every face %s", fault.Short(t.String()), what).
				Fix("leave at least one face out of the test"))
		}
	}
}

// Dice is a sum of terms and a number, not yet rolled. It never changes once it is made.
type Dice struct {
	Terms []*Term
	Flat  int64
	// Size counts the terms and listed faces, those in groups too, to bound the work on them.
	Size int
	// light is set when every term is added, and is an attribute or is light.
	light bool
}

// Of returns the dice that are the sum of some terms.
func Of(terms ...*Term) *Dice {
	d := &Dice{Terms: terms}
	d.measure()
	return d
}

func (d *Dice) measure() {
	d.Size, d.light = 0, len(d.Terms) > 0
	for _, t := range d.Terms {
		d.light = d.light && (t.Light() || t.Kind == Attribute && !t.Negative)
		d.Size += 1 + len(t.Die.Faces)/8 + len(t.Suffixes)/2
		for _, member := range t.Members {
			d.Size += 1 + member.Size
		}
	}
}

// Single returns the die, when the dice are one die and nothing more.
func (d *Dice) Single() (*Die, bool) {
	if len(d.Terms) != 1 || d.Flat != 0 {
		return nil, false
	}
	t := d.Terms[0]
	return &t.Die, t.Kind == Pool && t.Count == 1 && !t.Negative
}

// Keep returns a copy that outlives the roller's memory.
func (d *Dice) Keep() *Dice {
	kept := &Dice{Terms: make([]*Term, len(d.Terms)), Flat: d.Flat, Size: d.Size, light: d.light}
	for i, t := range d.Terms {
		kept.Terms[i] = t.keep()
	}
	return kept
}

func (t *Term) keep() *Term {
	kept := *t
	kept.Suffixes = slices.Clone(t.Suffixes)
	kept.Members = slices.Clone(t.Members)
	for i, member := range t.Members {
		kept.Members[i] = member.Keep()
	}
	return &kept
}

package dice

import (
	"math"
	"math/bits"

	"github.com/houserule-lang/houserule/internal/whole"
)

// HandSize is how many dice a [Hand] can draw.
const HandSize = 38

// Hand draws light dice, and keeps some as one roll. Unlike a [Roller] it needs no other memory,
// and so can live on Go's stack. A method that returns false has met something that needs a Roller.
type Hand struct {
	Random Random
	// Tape starts with so many bytes of what a Roller would have on its own.
	Tape  [HandSize]byte
	Drawn uint8

	kept           uint64 // a bit for each place on the tape
	size           int64
	natural, extra int64
	// The highest index that is kept, and the lowest with its bits flipped, so that both start at 0.
	high, flippedLow uint8
	hasDice          bool
}

// offTheDie stands on the tape for a number that was no face.
const offTheDie = math.MaxUint8

// fits reports whether there is a term, and room for it.
func (h *Hand) fits(t *Term) bool { return t != nil && t.Count <= HandSize-int(h.Drawn) }

// taped records a face of a term, and reports whether it is one.
func (h *Hand) taped(index int, t *Term) bool {
	onDie := uint(index) < uint(t.Die.Sides)
	if !onDie {
		index = offTheDie
	}
	h.Tape[h.Drawn] = byte(index)
	h.Drawn++
	return onDie
}

// Total draws a light term, which may be nil, for its value alone.
func (h *Hand) Total(t *Term) (total int64, ok bool) {
	if !h.fits(t) {
		return 0, false
	}
	for left := t.Count; left > 0; left-- {
		index := h.Random.IntN(t.Die.Sides)
		if !h.taped(index, t) {
			return 0, false
		}
		total += t.Score(int64(index) + 1)
	}
	return total, true
}

// Keep draws a light term, which may be nil, into the roll. It returns the value of the roll's dice.
func (h *Hand) Keep(t *Term) (natural int64, ok bool) {
	if !h.fits(t) {
		return 0, false
	}
	h.hasDice = true
	for left := t.Count; left > 0; left-- {
		index, place := h.Random.IntN(t.Die.Sides), h.Drawn
		if !h.taped(index, t) {
			return 0, false
		}
		h.keep(place, index)
		h.natural += t.Score(int64(index) + 1)
	}
	return h.natural, true
}

func (h *Hand) keep(place uint8, index int) {
	h.kept, h.size = h.kept|1<<(place&63), h.size+1
	h.high, h.flippedLow = uint8(max(int(h.high), index)), uint8(max(int(h.flippedLow), index^math.MaxUint8))
}

// Selective reports whether the term would be light but for one suffix, which keeps or drops dice.
func (t *Term) Selective() bool {
	plain := *t
	plain.Suffixes = nil
	return len(t.Suffixes) == 1 && t.Suffixes[0].Selects() && plain.Light()
}

// Select is Keep for a Selective term or, unless it is to be kept, Total.
func (h *Hand) Select(t *Term, keep bool) (n int64, ok bool) {
	from := h.Drawn
	if _, ok := h.Total(t); !ok {
		return 0, false
	}
	left := uint64(1)<<h.Drawn - 1<<from
	count, lowest := t.Suffixes[0].Selection(t.Count)
	for range count {
		// The best has the highest key, in which its face comes before its place.
		var best int64
		for dice := left; dice != 0; dice &= dice - 1 {
			best = max(best, (LightSides+sign(lowest)*h.first(dice))<<8|int64(bits.TrailingZeros64(dice)))
		}
		place := uint8(best)
		if left &^= 1 << place; keep {
			h.keep(place, int(h.Tape[place]))
		}
		n += t.Score(int64(h.Tape[place]) + 1)
	}
	if keep {
		h.natural, h.hasDice = h.natural+n, true
		return h.natural, true
	}
	return n, true
}

// Add adds a number to the roll, or subtracts it. It takes none so large that their order could matter.
func (h *Hand) Add(n int64, subtract bool) bool {
	h.extra = whole.Add(h.extra, n*sign(subtract))
	return -LargestFace <= n && n <= LargestFace
}

// Split returns the natural roll, and what was added to it. With no dice, it is all natural.
func (h *Hand) Split() (natural, extra int64) {
	if !h.hasDice {
		return h.extra, 0
	}
	return h.natural, h.extra
}

// first returns the face of the first of some kept dice.
func (h *Hand) first(dice uint64) int64 { return int64(h.Tape[bits.TrailingZeros64(dice)]) + 1 }

// Size answers the question of [Size].
func (h *Hand) Size() int64 { return h.size }

// End returns the highest face of a roll that has any, or the lowest.
func (h *Hand) End(lowest bool) int64 {
	if lowest {
		return int64(^h.flippedLow) + 1
	}
	return int64(h.high) + 1
}

// Count answers the question of [Count].
func (h *Hand) Count(faces Range) (count int64) {
	for dice := h.kept; dice != 0; dice &= dice - 1 {
		count += faces.count(h.first(dice))
	}
	return count
}

// FewMatches is Matches for up to two dice.
func (h *Hand) FewMatches() (most int64, few bool) {
	if h.high == ^h.flippedLow {
		return h.size, true
	}
	return h.size / 2, h.size <= 2
}

// Matches answers the question of [Matches].
func (h *Hand) Matches() (most int64) {
	var showing [LightSides + 1]uint8
	for dice := h.kept; dice != 0; dice &= dice - 1 {
		showing[h.first(dice)]++
		most = max(most, int64(showing[h.first(dice)]))
	}
	return most
}

// Resumed is a source that gives the dice of a hand again, and then goes on as the hand would have.
type Resumed struct {
	hand   Hand
	given  uint8
	source Uniform
}

// From starts again from a hand's first die.
func (r *Resumed) From(h *Hand) Source {
	r.hand, r.given, r.source.Random = *h, 0, r
	return &r.source
}

// IntN implements Random.
func (r *Resumed) IntN(n int) int {
	if r.given == r.hand.Drawn {
		return r.hand.Random.IntN(n)
	}
	r.given++
	return int(r.hand.Tape[r.given-1])
}

package dice

import (
	"math"
	"math/bits"

	"github.com/houserule-lang/houserule/internal/whole"
)

// HandSize is how many dice a [Hand] can draw.
const HandSize = 39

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
	hasDice        bool
}

// offTheDie stands on the tape for a number that was no face.
const offTheDie = math.MaxUint8

// Draw draws a light term, which may be nil, and returns its value.
func (h *Hand) Draw(t *Term, keep bool) (score int64, ok bool) {
	if t == nil || t.Count > HandSize-int(h.Drawn) {
		return 0, false
	}
	if keep {
		h.kept |= (1<<(t.Count&63) - 1) << (h.Drawn & 63)
		h.size, h.hasDice = h.size+int64(t.Count), true
	}
	for range t.Count {
		index, place := h.Random.IntN(t.Die.Sides), h.Drawn
		if h.Drawn++; uint(index) >= uint(t.Die.Sides) {
			h.Tape[place] = offTheDie
			return 0, false
		}
		h.Tape[place] = byte(index)
		score += t.Score(int64(index) + 1)
	}
	if keep {
		h.natural += score
	}
	return score, true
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

// End returns the highest face, or the lowest.
func (h *Hand) End(lowest bool) (face int64, ok bool) {
	low, high := int64(LightSides), int64(0)
	for dice := h.kept; dice != 0; dice &= dice - 1 {
		low, high = min(low, h.first(dice)), max(high, h.first(dice))
	}
	if lowest {
		return low, high != 0
	}
	return high, high != 0
}

// Count answers the question of [Count].
func (h *Hand) Count(faces Range) (count int64) {
	for dice := h.kept; dice != 0; dice &= dice - 1 {
		count += faces.count(h.first(dice))
	}
	return count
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

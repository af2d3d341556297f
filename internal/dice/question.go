package dice

import (
	"math"
	"slices"

	"github.com/houserule-lang/houserule/internal/whole"
)

// FaceSet is the faces that a rule asks about: a range, and any listed beside it.
type FaceSet struct {
	Range
	List []int64 // in order
}

// Has reports whether a face is in the set.
func (s *FaceSet) Has(face int64) bool {
	if s.List == nil {
		return s.Range.Has(face)
	}
	_, found := slices.BinarySearch(s.List, face)
	return found
}

func (s *FaceSet) equal(other *FaceSet) bool {
	return s == other || s != nil && other != nil && s.Range == other.Range && slices.Equal(s.List, other.List)
}

// Keep returns a copy that outlives the evaluation's memory.
func (s *FaceSet) Keep() *FaceSet { return &FaceSet{s.Range, slices.Clone(s.List)} }

// Measure is what a question works out.
type Measure uint8

// The measures. All but Matches add up something for each die.
const (
	Score   Measure = iota // the roll's value
	FaceSum                // the faces themselves, even where the value is a count
	Size                   // how many dice there are
	Count                  // how many dice show certain faces
	Valued                 // what Values gives for each face in Faces.List
	Matches                // the size of the largest set of equal faces
)

// Question is one thing that a rule can ask of a roll. A roll folds its real faces through
// [Question.Weigh] and [Run.Add]; the odds fold all possible faces through the same two.
type Question struct {
	Measure Measure
	Faces   FaceSet
	Values  []int64
	// Only, when Windowed, limits the question to so many of the highest dice, or the lowest.
	Windowed bool
	Lowest   bool
	Only     int
	// Skip passes over so many dice at that end first.
	Skip int
	// Among, which only the odds ask, passes over the dice with other faces before any window. That
	// window is of the lowest.
	Among *FaceSet
}

// The questions of the dice's value, and of how many there are.
var (
	ScoreOf = &Question{Measure: Score}
	SizeOf  = &Question{Measure: Size}
)

// Weigh returns what one die adds to the answer.
func (q *Question) Weigh(t *Term, face int64) int64 {
	if q.Passes(face) {
		return 0
	}
	switch q.Measure {
	case Score:
		return t.Score(face)
	case FaceSum:
		return face
	case Valued:
		if place, listed := slices.BinarySearch(q.Faces.List, face); listed {
			return q.Values[place]
		}
		return 0
	case Count:
		if !q.Faces.Has(face) {
			return 0
		}
	}
	return 1
}

// Passes reports whether the question passes over a face.
func (q *Question) Passes(face int64) bool { return q.Among != nil && !q.Among.Has(face) }

// Run follows equal faces through a roll, in order.
type Run struct{ Current, Longest int }

// Add counts more dice that show the current face.
func (r *Run) Add(dice int) {
	r.Current += dice
	r.Longest = max(r.Longest, r.Current)
}

// Window returns the places, counted from the highest of size dice, that the question looks at.
func (q *Question) Window(size int) (from, to int) {
	switch {
	case !q.Windowed:
		return 0, size
	case q.Lowest:
		return max(0, size-q.Skip-q.Only), max(0, size-q.Skip)
	}
	return min(size, q.Skip), min(size, q.Skip+q.Only)
}

// Equal reports whether two questions are the same.
func (q *Question) Equal(other *Question) bool {
	return q.Measure == other.Measure && q.Windowed == other.Windowed && q.Lowest == other.Lowest &&
		q.Only == other.Only && q.Skip == other.Skip && q.Faces.equal(&other.Faces) && q.Among.equal(other.Among) &&
		slices.Equal(q.Values, other.Values)
}

// Additive reports whether the answer for two rolls together is the sum of their answers.
func (q *Question) Additive() bool { return !q.Windowed && q.Measure != Matches }

func (q *Question) fold(faces []Face) (answer int64) {
	switch q.Measure {
	case Size:
		return int64(len(faces))
	case Matches:
		var run Run
		for i := range faces {
			if i > 0 && faces[i].Value != faces[i-1].Value {
				run.Current = 0
			}
			run.Add(1)
		}
		return int64(run.Longest)
	}
	for i := range faces {
		answer = whole.Add(answer, q.Weigh(faces[i].Term, faces[i].Value))
	}
	return answer
}

// Ask answers a question about the kept faces.
func (r *Roll) Ask(q *Question) int64 {
	switch {
	case r.hidden != nil:
		return r.hidden.Ask(*q)
	case q.Additive():
		return q.fold(r.faces)
	}
	from, to := q.Window(len(r.faces))
	return q.fold(r.Faces()[from:to])
}

var anyDie = &Question{Measure: Size, Windowed: true, Only: 1}

// Empty reports whether the roll has no kept dice.
func (r *Roll) Empty() bool {
	if r.hidden != nil {
		return r.hidden.Ask(*anyDie) == 0
	}
	return len(r.faces) == 0
}

// Count answers the question of [Count].
func (r *Roll) Count(faces *FaceSet) (count int64) {
	if r.hidden != nil || faces.List != nil {
		return r.Ask(&Question{Measure: Count, Faces: *faces})
	}
	for i := range r.faces {
		count += faces.count(r.faces[i].Value)
	}
	return count
}

// Small reports whether the roll shows a few faces, and at least one.
func (r *Roll) Small() bool { return uint(len(r.faces)-1) < handful }

// End returns the highest face of a Small roll, or the lowest, without sorting.
func (r *Roll) End(lowest bool) int64 {
	// Flipping every bit reverses the order of whole numbers, and cannot overflow.
	face, flip := int64(math.MinInt64), sign(lowest)>>1
	for i := range r.faces {
		face = max(face, flip^r.faces[i].Value)
	}
	return flip ^ face
}

// Matches returns the size of the largest set of equal faces in a Small roll, without sorting.
func (r *Roll) Matches() int64 {
	most := int64(1)
	for i := 1; i < len(r.faces); i++ {
		same := int64(1)
		for j := range i {
			if r.faces[j].Value == r.faces[i].Value {
				same++
			}
		}
		most = max(most, same)
	}
	return most
}

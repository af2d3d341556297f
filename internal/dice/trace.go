package dice

// Trace records every die of an evaluation, for its explanation.
type Trace struct {
	Throws []Throw
	Draws  []Drawn

	owners []owner
	byFace map[int32][]owner
}

// An owner is a face, and the draws from first up to end that are a part of it.
type owner struct {
	face       int32
	first, end int
}

// Throw is one term as it was rolled, or one labelled number.
type Throw struct {
	Term     *Term
	Name     string // the attribute that gave the dice
	Label    string
	Negative bool
	// Within is what the evaluator was doing at the time; see [Trace.Within].
	Within any
}

// Drawn is one die as it fell.
type Drawn struct {
	Throw   int
	Index   int // of the face, on the die
	Cause   Suffix
	Dropped bool
}

// Title names the term in an explanation.
func (t *Term) Title() string {
	if t.Label != "" {
		return t.Label
	}
	return t.String()
}

func (tr *Trace) note(t, via *Term, negative bool) {
	if tr == nil {
		return
	}
	throw := Throw{Term: t.keep(), Name: t.Name, Label: t.Label, Negative: negative}
	if via != nil {
		throw.Name, throw.Label = via.Name, via.Label
	}
	tr.Throws = append(tr.Throws, throw)
}

// Thrown returns how many throws there have been. A nil Trace has none.
func (tr *Trace) Thrown() int {
	if tr == nil {
		return 0
	}
	return len(tr.Throws)
}

// Within says what the throws from first on were part of, unless they already say so.
func (tr *Trace) Within(first int, within any) {
	for i := first; i < len(tr.Throws); i++ {
		if tr.Throws[i].Within == nil {
			tr.Throws[i].Within = within
		}
	}
}

func (tr *Trace) drew(cause *Suffix, face int32, index int) {
	drawn := Drawn{Throw: len(tr.Throws) - 1, Index: index}
	if cause != nil {
		drawn.Cause = *cause
	}
	tr.Draws = append(tr.Draws, drawn)
	tr.own(face, len(tr.Draws)-1)
}

// own records that the draws from first on are part of a face.
func (tr *Trace) own(face int32, first int) {
	tr.owners = append(tr.owners, owner{face, first, len(tr.Draws)})
}

// drop marks the draws so far of a face. Most rolls drop nothing, so the owners are indexed only now.
func (tr *Trace) drop(face int32) {
	if tr.byFace == nil {
		tr.byFace = map[int32][]owner{}
	}
	for _, o := range tr.owners {
		tr.byFace[o.face] = append(tr.byFace[o.face], o)
	}
	tr.owners = tr.owners[:0]
	for _, o := range tr.byFace[face] {
		for i := o.first; i < o.end; i++ {
			tr.Draws[i].Dropped = true
		}
	}
	delete(tr.byFace, face)
}

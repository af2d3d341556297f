package odds

import (
	"slices"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/value"
)

// A demand is what has been asked of the rolls that one part of the rules makes.
type demand struct {
	id        int
	questions []*dice.Question
	// listed is set once the faces themselves are wanted.
	listed bool
}

type poolKey struct {
	demand    *demand
	questions int
	listed    bool
	dice      string
}

// Roll implements dice.Shortcut, by choosing among the answers that the dice can give.
func (s *Solver) Roll(d *dice.Dice) *dice.Roll {
	switch d = s.m.Resolve(d); {
	case slices.ContainsFunc(d.Terms, tangled):
		return nil
	case dice.Scripted(s.m.Source) > 0:
		roll := s.m.Number(d.Flat)
		for _, t := range d.Terms {
			roll = s.m.Join(roll, s.partlyKnown(t), t.Negative)
		}
		return roll
	}
	return s.choose(false, func() *Dist { return s.rolls(d, s.demandAt(s.m.At())) }).Roll()
}

// partlyKnown rolls a term whose first dice may take their faces from "rolling". Those are drawn
// one by one, and the rest are a pool.
func (s *Solver) partlyKnown(t *dice.Term) *dice.Roll {
	first, known := s.m.NewTerm(t), dice.Scripted(s.m.Source)
	first.Negative = false
	switch {
	case known == 0:
		return s.m.Roll(s.m.Alone(first))
	case known >= t.Count:
		return s.m.Throw(s.m.Alone(first))
	}
	first.Suffixes = slices.DeleteFunc(slices.Clone(t.Suffixes), dice.Suffix.Selects)
	rest := s.m.NewTerm(first)
	first.Count, rest.Count = known, t.Count-known
	roll := s.m.Throw(s.m.Alone(first))
	roll = s.m.Join(roll, s.m.Roll(s.m.Alone(rest)), false)
	for _, suffix := range t.Suffixes {
		if suffix.Selects() {
			kept, lowest := suffix.Selection(int(roll.Ask(dice.SizeOf)))
			roll = s.m.Best(roll, int64(kept), lowest)
		}
	}
	return roll
}

// Listing implements run.Enumerator.
func (s *Solver) Listing() bool { return s.demandAt(s.m.At()).listed }

func (s *Solver) demandAt(at *ir.Node) *demand {
	if s.demands == nil {
		s.demands = map[*ir.Node]*demand{}
	}
	if s.demands[at] == nil {
		s.demands[at] = &demand{id: len(s.demands)}
	}
	return s.demands[at]
}

// rolls returns the odds of the rolls of d, as far as a demand tells them apart.
func (s *Solver) rolls(d *dice.Dice, asked *demand) *Dist {
	s.key = d.AppendKey(s.key[:0])
	key := poolKey{asked, len(asked.questions), asked.listed, string(s.key)}
	if known := s.pools[key]; known != nil {
		return known
	}
	s.countDice(d)
	var added, rest []*dice.Term
	for _, t := range d.Keep().Terms {
		if t.Negative || t.Kind == dice.Number {
			rest = append(rest, t)
		} else {
			added = append(added, t)
		}
	}
	others := dice.Of(rest...)
	others.Flat = d.Flat
	dist, extras := s.answers(added, asked), s.total(others)
	if !extras.isCertain() || extras.Values[0].N != 0 {
		natural := dist
		dist = s.enumerate(func() value.Value {
			roll := s.choose(false, func() *Dist { return natural }).Roll()
			return value.Of(s.m.WithExtra(roll, s.choose(false, func() *Dist { return extras }).N))
		}, false, s.negligible)
	}
	if s.pools == nil {
		s.pools = map[poolKey]*Dist{}
	}
	s.pools[key] = dist
	return dist
}

// countDice holds the odds to the same limit on dice as a roll.
func (s *Solver) countDice(d *dice.Dice) {
	drawn := s.m.Dice
	for _, t := range d.Terms {
		s.m.Draw(t.Count)
	}
	s.m.Dice = drawn
}

// answers returns the odds of the rolls of some terms that are all added.
func (s *Solver) answers(terms []*dice.Term, asked *demand) *Dist {
	if len(terms) == 0 {
		return certain(value.Of(&dice.Roll{}))
	}
	counted := slices.ContainsFunc(terms, func(t *dice.Term) bool { return t.Counted })
	// The faces of one small die are no more than its answers, and listing them saves starting again.
	const small = 20
	if t := terms[0]; asked.listed || len(terms) == 1 && t.Plain() && t.Count == 1 && t.Die.Sides <= small {
		return s.newFold(terms, nil, true).listed(counted)
	}
	p := &hiddenPool{demand: asked, questions: asked.questions, fixed: true, counted: counted}
	for _, t := range terms {
		from, to := window(t, t.Count+len(t.Members))
		p.least, p.fixed = p.least+to-from, p.fixed && !slices.ContainsFunc(t.Suffixes, dice.Suffix.Multiplies)
	}
	if all := gathered(terms, false); len(all) == 1 && all[0].Kind == dice.Pool && !selects(all[0]) {
		p.sole = all[0]
	}
	p.key, p.possible = dice.Of(terms...).AppendKey(nil), s.possibleFaces(terms)
	var dist *Dist
	var answers []int64
	switch {
	case len(p.questions) == 0:
		dist = certain(value.Value{})
	case len(p.questions) == 1 && p.questions[0].Additive():
		dist = s.sumOver(terms, p.questions[0])
		for _, v := range dist.Values {
			answers = append(answers, v.N)
		}
	default:
		dist, answers = s.newFold(terms, p.questions, false).answers()
	}
	s.hold(len(dist.Weights) * (20 + len(p.questions)))
	rolls, hidden := make([]value.Value, len(dist.Weights)), make([]hiddenRoll, len(dist.Weights))
	for i := range rolls {
		hidden[i] = hiddenRoll{p, answers[i*len(p.questions) : (i+1)*len(p.questions)]}
		rolls[i] = value.Of(dice.Hide(&hidden[i], counted))
	}
	return &Dist{rolls, dist.Weights, dist.Total}
}

func (s *Solver) possibleFaces(terms []*dice.Term) func() []int64 {
	var faces []int64
	return func() []int64 {
		if faces == nil {
			for _, step := range s.newFold(terms, nil, true).steps {
				faces = append(faces, step.face)
			}
			faces = dice.Union(faces)
		}
		return faces
	}
}

// Total implements run.Enumerator.
func (s *Solver) Total(d *dice.Dice, all bool) int64 {
	return s.choose(all, func() *Dist {
		d = s.m.Resolve(d)
		s.countDice(d)
		return s.total(d)
	}).N
}

// total returns the odds of the value of some dice that name no attribute.
func (s *Solver) total(d *dice.Dice) *Dist {
	if len(d.Terms) == 0 {
		return certain(value.Value{N: d.Flat})
	}
	s.key = d.AppendKey(s.key[:0])
	key := string(s.key)
	if known := s.totals[key]; known != nil {
		return known
	}
	dist := s.add(s.sumOver(d.Terms, dice.ScoreOf), certain(value.Value{N: d.Flat}))
	if s.totals == nil {
		s.totals = map[string]*Dist{}
	}
	s.totals[key] = dist
	return dist
}

// sumOver returns the odds of the answer to an additive question, to which each term adds its own.
func (s *Solver) sumOver(terms []*dice.Term, q *dice.Question) *Dist {
	sum := certain(value.Value{})
	for _, t := range gathered(terms, false) {
		var part *Dist
		switch {
		case t.Kind == dice.Number:
			part = certain(value.Value{N: t.N})
		case tangled(t):
			alone := *t
			alone.Negative = false
			part = s.enumerate(func() value.Value {
				return value.Value{N: s.m.Throw(dice.Of(&alone)).Ask(q)}
			}, false, s.negligible)
		case t.Kind == dice.Group || selects(t):
			var answers []int64
			part, answers = s.newFold([]*dice.Term{t}, []*dice.Question{q}, false).answers()
			for _, answer := range answers {
				part.Values = append(part.Values, value.Value{N: answer})
			}
		default:
			part = s.repeat(s.weighed(s.chainOf(t), func(face int64) int64 { return q.Weigh(t, face) }, t.Count), t.Count)
		}
		if t.Negative {
			part = negated(part)
		}
		sum = s.add(sum, part)
	}
	return sum
}

// gathered joins terms that are the same dice and keep them all: d8 + d6 + d8 is 2d8 + d6.
func gathered(terms []*dice.Term, listing bool) (joined []*dice.Term) {
	if len(terms) == 1 {
		return terms
	}
	// Which of two equal faces is the earlier can matter only where they are listed, or score differently.
	adjacentOnly := listing || slices.ContainsFunc(terms, func(t *dice.Term) bool { return t.Counted })
	places := map[string]int{}
	for _, t := range terms {
		if t.Kind != dice.Pool || selects(t) {
			joined = append(joined, t)
			continue
		}
		single := *t
		single.Count = 1
		key := string(dice.Of(&single).AppendKey(nil))
		place, seen := places[key]
		if !seen || adjacentOnly && place != len(joined)-1 {
			single.Count = 0
			place, places[key], joined = len(joined), len(joined), append(joined, &single)
		}
		joined[place].Count += t.Count
	}
	return joined
}

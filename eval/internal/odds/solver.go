// Package odds finds exact odds by running the evaluator's code over every way that the dice
// can fall, stepping through the choices like an odometer.
//
// That alone is right, and is the oracle for three shortcuts. A part of the rules that rolls is
// enumerated once for each value of its inputs, and is then one choice (summary.go). Sums are
// convolutions (sum.go). A pool of dice is folded face by face (pool.go).
//
// What is asked of a roll, or read of a check's result, is found out on the way: rolls start
// hidden, and a question that was not foreseen starts the work again with that question added.
package odds

import (
	"math"
	"math/big"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/eval/internal/run"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
)

// mostUnresolved bounds the chance that may be cut off from work that has no end.
const mostUnresolved = 1e-12

// Solver works out one problem.
type Solver struct {
	// Steps is the budget. A step is some ten nanoseconds' work.
	Steps    int
	Spent    int
	Progress func(done float64)

	m *run.Machine
	*enumeration
	// negligible is the chance below which explosions and circles of calls are cut off.
	negligible float64
	held       int
	checkpoint int

	memos       map[memoKey]*memo
	summarising []*memo // the summaries that are open
	totals      map[string]*Dist
	pools       map[poolKey]*Dist
	demands     map[*ir.Node]*demand
	read        map[*value.Shape][]int
	key         []byte
}

// The ways that work stops short. Each travels as a panic.
type (
	overBudget struct{}
	startAgain struct{} // something more is asked of a roll or a result
	cutOff     struct{} // the current path is too unlikely to follow
)

// Exact returns the odds of a site in the machine's current frame, or nil if they are past the
// budget. A mistake on any path is a fault.
func (s *Solver) Exact(m *run.Machine, site *run.Site) *Dist {
	s.m, s.negligible = m, mostUnresolved/10
	saved, odds, shortcut, watch, trace, replaying := m.Save(), m.Odds, m.Shortcut, m.Watch, m.Trace, m.Replaying
	defer func() {
		m.Odds, m.Shortcut, m.Watch, m.Trace, m.Replaying = odds, shortcut, watch, trace, replaying
	}()
	m.Odds, m.Shortcut, m.Watch, m.Trace, m.Replaying = s, s, s.watch, nil, false
	for {
		m.Source = s
		dist, stop := s.attempt(site)
		m.Restore(&saved)
		switch stop.(type) {
		case overBudget:
			return nil
		case startAgain:
			s.forgetHidden()
			continue
		}
		unresolved := dist.Unresolved()
		if unresolved < mostUnresolved {
			return s.trimmed(dist, site.Type, unresolved)
		}
		// Many cuts added up. Work again, and cut later.
		if s.negligible *= min(0.1, mostUnresolved/unresolved/4); s.negligible < 1e-30 {
			return nil
		}
		s.memos, s.totals, s.pools = nil, nil, nil
	}
}

func (s *Solver) attempt(site *run.Site) (dist *Dist, stop any) {
	defer func() {
		switch stop = recover(); stop.(type) {
		case nil, overBudget, startAgain:
		default:
			panic(stop)
		}
	}()
	s.enumeration, s.summarising = nil, nil
	return s.enumerateSite(site), nil
}

// product is the steps that multiplying numbers of so many words takes.
func product(a, b int) int {
	const schoolbook = 40
	if a > b {
		a, b = b, a
	}
	if a <= schoolbook {
		return a * b / 12
	}
	return int(float64(b) * schoolbook * math.Pow(float64(a)/schoolbook, 0.585) / 8)
}

// charge counts work before it is done.
func (s *Solver) charge(steps int) {
	const stride = 1 << 14
	if s.Spent += steps; s.Spent < s.checkpoint {
		return
	}
	if s.Spent > s.Steps {
		s.Spent = s.Steps
		panic(overBudget{})
	}
	s.checkpoint = min(s.Spent+stride, s.Steps)
	if s.m.Heed(); s.Progress != nil {
		s.Progress(float64(s.Spent) / float64(s.Steps))
	}
}

// hold counts words of memory that may stay in use to the end. The budget for them follows that for
// steps, and comes to some 200 MiB by default.
func (s *Solver) hold(words int) {
	if s.held += words; s.held > s.Steps/4 {
		panic(overBudget{})
	}
}

// Printable reports whether writing each chance in lowest terms is within the budget too.
func (s *Solver) Printable(d *Dist) bool {
	const rowSteps = 60
	return len(d.Values)*(rowSteps+d.words()*d.words()) <= s.Steps
}

// TooLarge is the fault for odds that must be exact and are past the budget.
func TooLarge(steps int) *fault.Fault {
	return fault.New("exact odds for this take more than %s steps, which is the limit", fault.Count(steps)).
		Fix("try fewer dice, or ask less of them; or settle for sampled odds").ByCaller()
}

// Mean is "chance" and "average": the mean of a flag or a number, and whether anything was cut off.
func Mean(m *run.Machine, site *run.Site) (mean *big.Rat, cut bool) {
	// All the uses in one evaluation share a budget, by counting toward its steps.
	perStep := max(1, m.Limits.OddsSteps/m.Limits.Steps)
	s := &Solver{Steps: min(m.Limits.OddsSteps, (m.Limits.Steps-m.Steps)*perStep)}
	dist := s.Exact(m, site)
	if dist == nil {
		panic(TooLarge(m.Limits.OddsSteps))
	}
	m.Charge(s.Spent / perStep)
	mean, sum, part := new(big.Rat), new(big.Int), new(big.Int)
	for i, v := range dist.Values {
		if site.Type.Kind != value.Fraction {
			sum.Add(sum, part.Mul(part.SetInt64(v.N), &dist.Weights[i]))
			continue
		}
		m.Charge(1 + mean.Denom().BitLen()/16)
		mean.Add(mean, new(big.Rat).Mul(v.Rat(), new(big.Rat).SetInt(&dist.Weights[i])))
		cut = cut || v.Cut()
	}
	mean.Add(mean, new(big.Rat).SetInt(sum))
	return mean.Quo(mean, new(big.Rat).SetInt(dist.Total)), cut || dist.Unresolved() > 0
}

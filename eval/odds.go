package eval

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"math/big"
	"slices"

	"github.com/houserule-lang/houserule/eval/internal/odds"
	"github.com/houserule-lang/houserule/eval/internal/run"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
)

// Odds is how likely each result of a line is: a check's outcomes, its totals when it has none, or
// any other expression's values.
type Odds struct {
	// Method is "exact" or "sampled".
	Method string `json:"method"`
	// Rows holds what can happen: numbers in order, outcomes from worst to best.
	Rows []Chance `json:"odds"`
	// Success is the chance of an outcome that succeeds, or that a flag is true.
	Success *float64 `json:"success,omitempty"`
	// Needs and Under are as in [Details].
	Needs *int64 `json:"needs,omitempty"`
	Under bool   `json:"under,omitempty"`
	// Mean and Deviation are set when the values are numbers.
	Mean      *float64 `json:"mean,omitempty"`
	Deviation *float64 `json:"deviation,omitempty"`
	// Unresolved is the chance cut off from endless explosions and recursion. It is under 1e-12.
	Unresolved float64 `json:"unresolved"`
	// Samples is how many rolls stood in for exact odds. Each P is then within Error, 95 times in 100.
	Samples int     `json:"samples,omitempty"`
	Error   float64 `json:"error,omitempty"`
}

// Chance is one result, and how likely it is.
type Chance struct {
	Value Value
	// P is 0 or 1 only when the chance is exactly that.
	P float64
	// Succeeds is set for an outcome that counts as success.
	Succeeds bool

	weight, total *big.Int
}

// Fraction returns the exact chance, or nil if it was sampled.
func (c Chance) Fraction() *big.Rat {
	if c.weight == nil {
		return nil
	}
	return new(big.Rat).SetFrac(c.weight, c.total)
}

// MarshalJSON writes the value, p and, unless it was sampled, the fraction in lowest terms.
func (c Chance) MarshalJSON() ([]byte, error) {
	row := struct {
		Value    any     `json:"value"`
		P        float64 `json:"p"`
		Fraction string  `json:"fraction,omitempty"`
	}{Value: c.Value.Any(), P: c.P}
	if c.weight != nil {
		row.Fraction = c.Fraction().RatString()
	}
	return json.Marshal(row)
}

// Odds works out the line's odds, exactly if that is within [Limits].OddsSteps and otherwise by
// sampling. A mistake on any path that can happen is an error.
func (p *Program) Odds(ctx context.Context, actor *Character, args ...Value) (result *Odds, err error) {
	m := p.rules.machine()
	mistake := fault.Catch(func() {
		p.oddsOnce.Do(func() { p.oddsFn, _ = p.rules.program.Line(p.rules.config(context.Background()), &p.input, true) })
		m.Start(ctx, nil, p.source)
		m.Heed()
		bound := make([]value.Value, len(p.fn.Params))
		p.bind(bound, args)
		result = p.solve(&replay{ctx, m, p, p.sheetOf(actor), bound})
	})
	if mistake != nil {
		return nil, errorsOf(m.Place(mistake, p.span))
	}
	p.rules.machines.Put(m)
	return result, nil
}

func (p *Program) solve(r *replay) *Odds {
	m, fn := r.m, p.oddsFn
	if p.faces != nil {
		fn = run.Scripted(fn, p.faces)
	}
	solver := &odds.Solver{Steps: p.rules.limits.OddsSteps, Progress: p.progress}
	code := run.ForOdds(fn)
	m.Actor = r.actor
	copy(m.Enter(code, len(r.args)), r.args)
	if dist := solver.Exact(m, code.Site()); dist != nil && solver.Printable(dist) {
		o := p.oddsOf(m, dist, true)
		if p.fn.Result.Kind == value.Result && o.Success != nil && p.faces == nil && p.rolling == nil {
			o.Needs, o.Under = r.needsOfFirstDie()
		}
		return o
	}
	if p.exact {
		panic(odds.TooLarge(solver.Steps))
	}
	code = run.For(fn)
	dist := solver.Sample(m, func() value.Value {
		m.Start(r.ctx, r.actor, p.source)
		return m.Run(code, r.args)
	})
	return p.oddsOf(m, dist, false)
}

func (p *Program) oddsOf(m *run.Machine, dist *odds.Dist, exact bool) *Odds {
	t := p.oddsFn.Body.Type
	o := &Odds{Method: "exact", Rows: make([]Chance, len(dist.Values)), Unresolved: dist.Unresolved()}
	succeeding := new(big.Int)
	for i, v := range dist.Values {
		m.Poll()
		row := &o.Rows[i]
		*row = Chance{Value: Value{p.rules.core, t, v}, P: odds.Share(&dist.Weights[i], dist.Total)}
		if exact {
			row.weight, row.total = &dist.Weights[i], dist.Total
		} else {
			o.Error = max(o.Error, odds.Margin(row.P, dist.Total))
		}
		if row.Succeeds = t.Kind == value.Outcome && t.Enum.Members[v.N].Succeeds; row.Succeeds || t.Kind == value.Flag && v.N != 0 {
			succeeding.Add(succeeding, &dist.Weights[i])
		}
	}
	slices.SortFunc(o.Rows, func(a, b Chance) int {
		m.Poll()
		return order(t, a.Value.v, b.Value.v)
	})
	switch t.Kind {
	case value.Outcome, value.Flag:
		o.Success = new(odds.Share(succeeding, dist.Total))
	case value.Number, value.Fraction:
		o.measure(t)
	}
	if !exact {
		o.Method, o.Samples = "sampled", int(dist.Total.Int64())
		if o.Success != nil {
			o.Error = max(o.Error, odds.Margin(*o.Success, dist.Total))
		}
	}
	return o
}

func (o *Odds) measure(t *value.Type) {
	least := int64(0) // the numbers are measured from it, since large ones lose their last digits as floats
	if t.Kind == value.Number {
		least = o.Rows[0].Value.v.N
	}
	number := func(v value.Value) float64 {
		if t.Kind == value.Number {
			return float64(uint64(v.N - least))
		}
		return v.Float()
	}
	var mean, variance float64
	for _, row := range o.Rows {
		mean += row.P * number(row.Value.v)
	}
	for _, row := range o.Rows {
		off := number(row.Value.v) - mean
		variance += row.P * off * off
	}
	if deviation := math.Sqrt(variance); !math.IsInf(deviation, 0) && !math.IsNaN(deviation) {
		o.Mean, o.Deviation = new(tidy(float64(least)+mean)), new(tidy(deviation))
	}
}

// tidy drops the last digits of a sum of floats, which are noise.
func tidy(x float64) float64 {
	const scale = 1e11
	if math.Abs(x) > 1e4 {
		return x
	}
	if x = math.Round(x*scale) / scale; x == 0 {
		return 0 // and not -0
	}
	return x
}

func order(t *value.Type, a, b value.Value) int {
	switch t.Kind {
	case value.Outcome:
		// A ruleset's own outcomes lie between failure and success, in the order declared.
		rank := func(outcome int64) int64 {
			if outcome == value.Success {
				return math.MaxInt64
			}
			return outcome
		}
		return cmp.Or(cmp.Compare(t.Enum.Standing(a.N), t.Enum.Standing(b.N)), cmp.Compare(rank(a.N), rank(b.N)))
	case value.Fraction:
		return value.CompareFractions(a, b)
	case value.Text:
		return cmp.Compare(a.Text(), b.Text())
	case value.Sequence, value.Row:
		for i := range min(len(a.Items()), len(b.Items())) {
			if first := order(t.ItemType(i), a.Items()[i], b.Items()[i]); first != 0 {
				return first
			}
		}
		return cmp.Compare(len(a.Items()), len(b.Items()))
	}
	return cmp.Compare(a.N, b.N)
}

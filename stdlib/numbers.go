package stdlib

import (
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/internal/whole"
)

var numberFunctions = []*Builtin{
	{
		Name: "floor", Help: "Rounds down.",
		Example: "floor(-7 / 2)", Gives: "-4",
		Forms: rounding(Floor, (*value.Env).Floor),
	},
	{
		Name: "ceil", Help: "Rounds up.",
		Example: "ceil(7 / 2)", Gives: "4",
		Forms: rounding(0, ceil),
	},
	{
		Name: "round", Help: "Rounds to the nearest whole number. Halves go up.",
		Example: "round(-5 / 2)", Gives: "-2",
		Forms: rounding(0, func(e *value.Env, x value.Value) int64 {
			return e.Floor(e.AddFractions(x, value.Ratio(1, 2)))
		}),
	},
	{
		Name: "trunc", Help: "Rounds toward zero.",
		Example: "trunc(-12 / 10)", Gives: "-1",
		Forms: rounding(0, func(e *value.Env, x value.Value) int64 {
			if negative(e, x) {
				return ceil(e, x)
			}
			return e.Floor(x)
		}),
	},
	{
		Name: "abs", Help: "The number without its sign.",
		Example: "abs(3 - 10)", Gives: "7",
		Forms: []Form{
			{Params: takes(Param{"x", number}), Result: number, Whole: func(x, _ int64) int64 { return max(x, whole.Sub(0, x)) }},
			{Params: takes(Param{"x", fraction}), Result: fraction, Unlisted: true, Run: func(e *value.Env, x, _, _ value.Value) value.Value {
				if negative(e, x) {
					return e.SubFractions(value.Ratio(0, 1), x)
				}
				return x
			}},
		},
	},
	{
		Name: "clamp", Help: "The number, raised to `lo` or lowered to `hi` if it lies outside them.",
		Example: "clamp(25, 1, 20)", Gives: "20",
		Forms: []Form{
			{Params: takes(Param{"x", number}, Param{"lo", number}, Param{"hi", number}), Result: number, Run: clamp(number)},
			{Params: takes(Param{"x", fraction}, Param{"lo", fraction}, Param{"hi", fraction}), Result: fraction, Unlisted: true, Run: clamp(fraction)},
		},
	},
	{
		Name: "mod", Help: "What is left over from `a / b`. It takes the sign of `b`.",
		Example: "mod(-7, 3)", Gives: "2",
		Forms: []Form{{Params: takes(Param{"a", number}, Param{"b", number}), Result: number, Whole: whole.Mod}},
	},
}

func rounding(special Special, round func(*value.Env, value.Value) int64) []Form {
	return []Form{
		{Params: takes(Param{"x", number}), Result: number, Special: Identity, Unlisted: true},
		{Params: takes(Param{"x", fraction}), Result: number, Special: special, Run: func(e *value.Env, x, _, _ value.Value) value.Value {
			return wholeNumber(round(e, x))
		}},
	}
}

func ceil(e *value.Env, x value.Value) int64 {
	return whole.Sub(0, e.Floor(e.SubFractions(value.Ratio(0, 1), x)))
}

func negative(e *value.Env, x value.Value) bool { return e.CompareFractions(x, value.Ratio(0, 1)) < 0 }

func below(e *value.Env, t *value.Type, a, b value.Value) bool {
	if t.Kind == value.Fraction {
		return e.CompareFractions(a, b) < 0
	}
	return a.N < b.N
}

func clamp(t *value.Type) Func {
	return func(e *value.Env, x, lo, hi value.Value) value.Value {
		switch {
		case below(e, t, hi, lo):
			panic(fault.New("clamp's lower end, %s, is above its upper end, %s",
				fault.Short(value.Literal(t, lo)), fault.Short(value.Literal(t, hi))).
				Fix("the order is clamp(x, lowest, highest)"))
		case below(e, t, x, lo):
			return lo
		case below(e, t, hi, x):
			return hi
		}
		return x
	}
}

package stdlib

import (
	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/lang"
)

// This file holds the operators and conversions, apart from those on whole numbers and flags,
// which the evaluator does itself. Each is a [Func] or a [Whole], or returns one.

// AsFraction converts a whole number.
func AsFraction(_ *value.Env, n, _, _ value.Value) value.Value { return value.Ratio(n.N, 1) }

// AsDice converts a number to dice with no faces.
func AsDice(e *value.Env, n, _, _ value.Value) value.Value { return value.Of(e.Flat(n.N)) }

// AsRoll converts a number to a roll with no faces.
func AsRoll(e *value.Env, n, _, _ value.Value) value.Value { return value.Of(e.Number(n.N)) }

// AttributeAsDice converts an attribute's name to dice that stay a name until they are rolled.
func AttributeAsDice(attributes *value.Enum) Func {
	return func(e *value.Env, attribute, _, _ value.Value) value.Value {
		if owner, pinned := attribute.Ref.(*value.Character); pinned {
			return e.Sheets.Read(owner, int(attribute.N))
		}
		return value.Of(e.Alone(e.NewTerm(AttributeTerm(attributes, attribute.N))))
	}
}

// AttributeTerm returns the term that stands for an attribute of whoever is acting.
func AttributeTerm(attributes *value.Enum, place int64) *dice.Term {
	return &dice.Term{Kind: dice.Attribute, N: place, Name: attributes.Members[place].Name}
}

// RungValue converts a rung to its number.
func RungValue(ladder *value.Enum) Whole {
	return func(rung, _ int64) int64 { return ladder.Members[rung].Number }
}

// Succeeds reports whether an outcome counts as success.
func Succeeds(outcomes *value.Enum) Whole {
	return func(outcome, _ int64) int64 { return value.Bool(outcomes.Members[outcome].Succeeds).N }
}

// Quotient is / on two whole numbers.
func Quotient(_ *value.Env, a, b, _ value.Value) value.Value { return value.Ratio(a.N, b.N) }

// OnFractions is +, -, * or / on two fractions.
func OnFractions(op lang.Operator) Func {
	arithmetic := map[lang.Operator]func(*value.Env, value.Value, value.Value) value.Value{
		lang.Plus: (*value.Env).AddFractions, lang.Minus: (*value.Env).SubFractions,
		lang.Times: (*value.Env).MulFractions, lang.Divide: (*value.Env).DivFractions,
	}[op]
	return func(e *value.Env, a, b, _ value.Value) value.Value { return arithmetic(e, a, b) }
}

// Order gives -1, 0 or 1 as one fraction is below, equal to or above another.
func Order(e *value.Env, a, b, _ value.Value) value.Value {
	value.Decidable(a, b)
	return wholeNumber(int64(e.CompareFractions(a, b)))
}

// AddDice is + on dice, or - when its third argument is true.
func AddDice(e *value.Env, a, b, subtract value.Value) value.Value {
	return value.Of(e.Add(a.Dice(), b.Dice(), subtract.N != 0))
}

// AddRolls is + on rolls, or - when its third argument is true.
func AddRolls(e *value.Env, a, b, subtract value.Value) value.Value {
	return value.Of(e.Join(a.Roll(), b.Roll(), subtract.N != 0))
}

// Label labels dice.
func Label(label string) Func {
	return func(e *value.Env, d, _, _ value.Value) value.Value { return value.Of(e.Label(d.Dice(), label)) }
}

// Concatenate is + on lists.
func Concatenate(e *value.Env, a, b, _ value.Value) value.Value {
	both := e.Room(len(a.Items()) + len(b.Items()))
	copy(both[copy(both, a.Items()):], b.Items())
	return e.NewList(both)
}

// Through is "low..high" as a list.
func Through(e *value.Env, low, high, _ value.Value) value.Value {
	if high.N < low.N {
		return e.NewList(nil)
	}
	list := e.Room(int(min(uint64(high.N-low.N), uint64(e.Limits.ListItems))) + 1)
	for i := range list {
		list[i] = wholeNumber(low.N + int64(i))
	}
	return e.NewList(list)
}

// Between is "x in low..high", which needs no list.
func Between(_ *value.Env, x, low, high value.Value) value.Value {
	return value.Bool(low.N <= x.N && x.N <= high.N)
}

// FaceRange converts "low..high" to faces.
func FaceRange(e *value.Env, low, high, _ value.Value) value.Value { return e.FaceRange(low.N, high.N) }

// OneFace converts a number to faces.
func OneFace(e *value.Env, face, _, _ value.Value) value.Value { return e.FaceRange(face.N, face.N) }

// FaceList converts a list of numbers to faces.
func FaceList(e *value.Env, list, _, _ value.Value) value.Value { return e.FaceList(list.Items()) }

// ItemAt is "list[i]", which counts from 1.
func ItemAt(_ *value.Env, list, i, _ value.Value) value.Value {
	all := list.Items()
	if i.N < 1 || i.N > int64(len(all)) {
		panic(fault.New("there is no item %d in a list of %s", i.N, fault.Plural(len(all), "item")).
			Fix("the first item is [1], and the last is [count(list)]"))
	}
	return all[i.N-1]
}

// Same is "a is b".
func Same(t *value.Type) Func {
	return func(e *value.Env, a, b, _ value.Value) value.Value { return value.Bool(e.Same(t, a, b)) }
}

// Contains is "item in list".
func Contains(t *value.Type) Func {
	return func(e *value.Env, item, list, _ value.Value) value.Value {
		return value.Bool(e.Index(t, list.Items(), item) >= 0)
	}
}

// Narrow refuses a value that falls outside a narrow type. What names the value in the message.
func Narrow(t *value.Type, what string) Func {
	return func(e *value.Env, v, _, _ value.Value) value.Value {
		if misfit := e.Misfit(t, v); misfit != "" {
			panic(doesNotFit(what, misfit))
		}
		return v
	}
}

// Bounded is [Narrow] for a range of numbers.
func Bounded(bounds dice.Range, what string) Whole {
	return func(n, _ int64) int64 {
		if !bounds.Has(n) {
			panic(doesNotFit(what, value.Outside(bounds, n)))
		}
		return n
	}
}

func doesNotFit(what, misfit string) *fault.Fault {
	return fault.New("%s is %s", what, misfit).Fix("give a value that fits, or change the type where it is declared")
}

package stdlib

import (
	"math"

	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/lang"
)

// Term returns the code that makes a dice term. Its arguments are the count; the die (its sides,
// a list of faces, or a group's list of members); and a list of the values written in suffixes.
func Term(written *lang.Dice) Func {
	return func(e *value.Env, count, die, values value.Value) value.Value {
		t := e.NewTerm(&dice.Term{Written: &written.Span, Failure: dice.Nothing})
		switch {
		case written.Members != nil:
			t.Kind, t.Members = dice.Group, e.NewMembers(len(die.Items()))
			for i, member := range die.Items() {
				t.Members[i] = member.Dice()
			}
		case written.Fate:
			t.Die = dice.Die{Sides: len(dice.Fate), Faces: dice.Fate}
		case written.Sides == nil:
			t.Die = listedDie(e, die.Items())
		default:
			t.Die = NumberedDie(e, die.N)
		}
		if t.Kind == dice.Pool {
			t.Count = DiceCount(e, count.N)
		}
		t.Suffixes = e.NewSuffixes(len(written.Suffixes))[:0]
		AddSuffixes(t, written.Suffixes, values.Items())
		t.Validate()
		return value.Of(e.Alone(t))
	}
}

// DiceCount refuses a number of dice that cannot be rolled.
func DiceCount(e *value.Env, count int64) int {
	switch {
	case count < 0:
		panic(fault.New("cannot roll %d dice", count).
			Fix("keep the count at 0 or more, as in (max(0, n))d6; to subtract dice, put the minus outside"))
	case count > int64(e.Limits.Dice):
		panic(e.TooManyDice())
	}
	return int(count)
}

// NumberedDie returns the die whose faces are 1 to sides.
func NumberedDie(e *value.Env, sides int64) dice.Die {
	switch {
	case sides < 1:
		panic(fault.New("a die cannot have %d sides", sides).Fix("a die has 1 side or more"))
	case sides > int64(e.Limits.Sides):
		panic(fault.New("a die with %d sides is past the limit of %s sides", sides, fault.Count(e.Limits.Sides)))
	}
	return dice.Die{Sides: int(sides)}
}

func listedDie(e *value.Env, faces []value.Value) dice.Die {
	die := NumberedDie(e, int64(len(faces)))
	e.Charge(len(faces))
	die.Faces = make([]int64, len(faces))
	for i, face := range faces {
		die.Faces[i] = faceValue(face.N)
	}
	return die
}

func faceValue(n int64) int64 {
	if n < -dice.LargestFace || n > dice.LargestFace {
		panic(fault.New("a face of %d is past the limit of 1,000,000,000,000 on either side of zero", n))
	}
	return n
}

// AddSuffixes gives a term the suffixes that were written, with the values of those that have one.
func AddSuffixes(t *dice.Term, written []lang.Suffix, values []value.Value) {
	for i := range written {
		w := &written[i]
		s := dice.Suffix{Kind: w.Kind, N: 1}
		if w.Value != nil {
			s.N, values = values[0].N, values[1:]
		}
		switch {
		case w.Kind == lang.CountSuccesses:
			t.Counted, t.Success = true, test(t, w, s.N)
			continue
		case w.Kind == lang.CountFailures:
			t.Failure = test(t, w, s.N)
			continue
		case w.Kind == lang.AtLeast || w.Kind == lang.AtMost:
			faceValue(s.N)
		case !s.Selects():
			s.N, s.Test = 0, test(t, w, s.N)
		case s.N < 0:
			panic(fault.New("cannot keep or drop %d dice", s.N).Fix("keep the count at 0 or more, as in kh(max(0, n))"))
		}
		t.Suffixes = append(t.Suffixes, s)
	}
}

func test(t *dice.Term, written *lang.Suffix, face int64) dice.Range {
	switch {
	case written.Value == nil:
		return t.Die.Top()
	case written.Test == lang.LessEqual:
		return dice.Range{Low: math.MinInt64, High: face}
	case written.Test == lang.GreaterEqual:
		return dice.Range{Low: face, High: math.MaxInt64}
	}
	return dice.Range{Low: face, High: face}
}

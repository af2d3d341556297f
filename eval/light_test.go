package eval_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/houserule-lang/houserule/eval"
)

var threeNumbers = []eval.Parameter{eval.IntParam("x"), eval.IntParam("y"), eval.IntParam("z")}

// told is all that a host can learn from a roll.
func told(result eval.Result, err error) string {
	if mistake := (*eval.Error)(nil); errors.As(err, &mistake) {
		return "error: " + mistake.Message
	}
	return fmt.Sprintln(result.Outcome, result.Succeeded, result.Total, result.Roll, result.Modifier, result.Target, result.Margin, result.Value(), result.Explain())
}

// rollOnce rolls a line as a chat message, with lets in place of its arguments. No part of it is tailored or light.
func rollOnce(t *testing.T, rules *eval.Rules, actor *eval.Character, line string, args []eval.Value) (eval.Result, error) {
	t.Helper()
	for i, name := range []string{"x", "y", "z"} {
		var err error
		rules, err = rules.Let(name, args[i])
		require.NoError(t, err)
	}
	return rules.Roll(t.Context(), actor, line)
}

func TestACompiledLineRollsAsAChatLineDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	numbers := []int{0, 1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 10, 20, -1, 38, 39, 63, 128, 129, 100000, math.MaxInt}
	light, answered := 0, 0
	for seed := range uint64(700) {
		source := houseRules + madeUp(random, "check", 4)
		rules, err := loadBeside(t, source)
		if err != nil {
			continue
		}
		for range 4 {
			line := madeUp(random, "line", 2)
			program, err := rules.Compile(line, threeNumbers...)
			if err != nil {
				continue
			}
			if eval.IsLight(program) {
				light++
			}
			for roll := range uint64(9) {
				actor, args := rules.Characters()[roll%3], make([]eval.Value, 3)
				for i := range args {
					args[i] = eval.Int(numbers[random.IntN(len(numbers)/int(1+roll%2))])
				}
				what := fmt.Sprint(actor.Name(), ": ", line, " with ", args, " in\n", source[len(houseRules):])
				dice, sameDice := newLoggedDice(seed+roll), newLoggedDice(seed+roll)
				result, err := program.With(eval.Random(dice)).Roll(t.Context(), actor, args...)
				want, wantErr := rollOnce(t, rules.With(eval.Random(sameDice)), actor, line, args)
				if wantErr != nil { // which known arguments can bring to light sooner
					require.Error(t, err, what)
					continue
				}
				answered++
				require.Equal(t, told(want, nil), told(result, err), what)
				require.Equal(t, sameDice.String(), dice.String(), what)
			}
		}
	}
	assert.Greater(t, light, 800)
	assert.Greater(t, answered, 8000)
}

func TestTheCommonLinesAreLight(t *testing.T) {
	for source, lines := range map[string][]string{
		onOSR:    {"INT vs n", "INT vs opposition(n)", "DEX + n + d4[blessing] vs Mertrand", "d20 + n vs 15", "4d6kh3", "(n)d10cs>=8f1"},
		onFabula: {"DEX + INS vs n", "DEX + INS + 1[bond] vs hard", "attack(DEX + MIG, n) vs 10"},
	} {
		h := newHost(t, source)
		for _, line := range lines {
			assert.True(t, eval.IsLight(h.compile(line, eval.IntParam("n"))), line)
		}
	}
}

// Light code gives up part of the way through each of these, and the dice so far must stand.
func TestALineThatOutgrowsLightCodeKeepsItsDice(t *testing.T) {
	h := newHost(t, houseRules+`
check retry vs tn { roll d6; target tn; again when roll == 1; success when total >= target; failure otherwise }`)
	for line, want := range map[string]int64{
		"+d6 + (x)d1":    1 + 50,
		"Odd: +d6 + AGI": 1 + 2,
		"retry vs 2":     2,
		"if d6 == 1 then sum([d6, d6, x]) else 0": 2 + 3 + 50,
	} {
		program := h.compile(line, eval.IntParam("x"))
		require.True(t, eval.IsLight(program), line)
		result := h.must(program.With(eval.Random(new(risingDice))).Roll(t.Context(), nil, eval.Int(50)))
		assert.Equal(t, want, result.Total, line)
		assert.EqualValues(t, 1, result.Details().Dice[0].Face, line)
	}
}

// risingDice gives a 1, then a 2, and so on, round each die.
type risingDice int

func (d *risingDice) IntN(n int) int {
	*d++
	return int(*d-1) % n
}

func TestAMistakeInLightCodeHasItsPlace(t *testing.T) {
	h := newHost(t, "rule share(n) = floor(12 / n)\nrule twice(n) = n * 2")
	for line, argument := range map[string]int{"+d6 + share(x)": 0, "+d6 + twice(x)": math.MaxInt} {
		program := h.compile(line, eval.IntParam("x"))
		require.True(t, eval.IsLight(program), line)
		result, err := program.Roll(t.Context(), nil, eval.Int(argument))
		var mistake *eval.Error
		require.ErrorAs(t, err, &mistake, line)
		assert.Equal(t, 17, mistake.Column, line)
		assert.Zero(t, result, line)
	}
}

// flakyDice is off the die once.
type flakyDice struct{ failed bool }

func (d *flakyDice) IntN(n int) int {
	if d.failed {
		return 0
	}
	d.failed = true
	return n
}

func TestLightCodeHeedsTheHost(t *testing.T) {
	program := newHost(t, "").compile("3d6")
	require.True(t, eval.IsLight(program))

	_, err := program.With(eval.Random(&flakyDice{})).Roll(t.Context(), nil)
	assert.ErrorContains(t, err, "outside the range")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = program.Roll(ctx, nil)
	assert.ErrorIs(t, err, context.Canceled)

	for line, limits := range map[string]eval.Limits{"3d6": {Dice: 2}, "d(x)": {Sides: 20}, "(x)d6": {Steps: 1}} {
		rules, err := eval.Load(t.Context(), "", "", eval.Limit(limits))
		require.NoError(t, err)
		limited, err := rules.Compile(line, eval.IntParam("x"))
		if err == nil {
			_, err = limited.Roll(t.Context(), nil, eval.Int(30))
		}
		assert.ErrorContains(t, err, "limit", line)
	}
}

func TestKeptDiceFindTheirAttributesInOtherRules(t *testing.T) {
	first := newHost(t, "attributes dice { AGI; WIT }")
	kept, err := first.Evaluate(t.Context(), "AGI + d1")
	require.NoError(t, err)
	second, err := newHost(t, "attributes dice { WIT; AGI }\ncharacter Ann { WIT: d1, AGI: 3d1 + 1 }").Let("pair", kept)
	require.NoError(t, err)
	result, err := second.Roll(t.Context(), nil, "Ann: pair")
	require.NoError(t, err)
	assert.EqualValues(t, 5, result.Total)
}

func TestALaterTargetReplacesAnEarlierInACompiledLine(t *testing.T) {
	h := newHost(t, `check a vs tn { roll d20; target tn; success when total >= target; failure otherwise }
amend check a { target 18 }`)
	program := h.compile("a vs 5")
	require.True(t, eval.IsLight(program))
	assert.EqualValues(t, 18, h.must(program.Roll(t.Context(), nil)).Target)
}

func TestCompilingDoesNotMultiplyLongDice(t *testing.T) {
	many := "max(t" + strings.Repeat(", t", 900) + ")"
	h := newHost(t, "setting t: dice = d6"+strings.Repeat(" + d6", 37)+"\ncheck c {\nroll d6\n"+strings.Repeat("add "+many+"\n", 20)+"}")
	for _, line := range []string{"c", many} {
		assert.Less(t, testing.AllocsPerRun(1, func() { h.compile(line) }), 50_000.0)
	}
}

func TestArgumentsOfEveryKindRollAsLetsDo(t *testing.T) {
	h := newHost(t, houseRules+`
check face(dice: roll) vs tn { roll dice; add bonus; target tn; success when total >= target; failure otherwise }`)
	kept := h.must(h.Roll(t.Context(), nil, "2d6 + 1 rolling 3, 5")).Value()
	for _, c := range []struct{ typeName, argument, line string }{
		{"character", "Bo", "face(d20) vs x.level"},
		{"attribute", "WIT", "face(x + d4) vs 7"},
		{"dice", "2d6 - d4", "face(x) vs 7"},
		{"roll", "", "face(x) vs 7"},
		{"roll", "", "highest(x) + d6"},
		{"list of number", "[2, 3, 70]", "face(d6) + (if d4 in x then 1 else 0)[listed] vs 5"},
		{"grade", "fair", "face(d12) vs x"},
		{"tag", "bold", "d6 + (if x in tags then 10 else 0)"},
		{"flag", "true", "face(if x then 2d20kh1 else d20) vs 12"},
	} {
		argument := kept
		if c.argument != "" {
			var err error
			argument, err = h.Evaluate(t.Context(), c.argument)
			require.NoError(t, err, c.argument)
		}
		withLet, err := h.Let("x", argument)
		require.NoError(t, err, c.line)
		program := h.compile(c.line, eval.Param("x", c.typeName))
		for seed := range uint64(20) {
			actor := h.Characters()[seed%2]
			want := h.must(withLet.With(eval.Seed(seed)).Roll(t.Context(), actor, c.line))
			assert.Equal(t, told(want, nil), told(program.With(eval.Seed(seed)).Roll(t.Context(), actor, argument)), c.line)
		}
	}
}

func TestAModifiersOwnCheckStartsOverWithTheCheckThatItIsFor(t *testing.T) {
	h := newHost(t, `check aid { roll d4 }
check retry vs tn { roll d6; target tn; again when roll == 1; success when total >= target; failure otherwise }`)
	const line = "retry + (aid.total)[aid] vs 5 rolling 1, 2, 3, 4"
	for _, result := range []eval.Result{h.must(h.Roll(t.Context(), nil, line)), h.must(h.compile(line).Roll(t.Context(), nil))} {
		var kept []bool
		for _, die := range result.Details().Dice {
			kept = append(kept, die.Kept)
		}
		assert.Equal(t, []bool{false, false, true, true}, kept)
	}
}

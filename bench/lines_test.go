package bench

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/houserule-lang/houserule/eval"
	"github.com/houserule-lang/houserule/rulesets"
)

// otherLines are shapes that the four workloads lack. Each takes a number n from 1 to 8.
var otherLines = []struct{ name, rules, line string }{
	{"sum", "osr", "3d6 + n"},
	{"meet-or-beat", "osr", "d20 + n vs 15"},
	{"keep-highest", "osr", "4d6kh3 + n"},
	{"exploding", "osr", "(n)d6!"},
	{"100-dice", "osr", "100d6 + n"},
	{"loop", "osr", "sum([i * n for i in 1..100 when mod(i, 3) == 0])"},
	{"list", "osr", "[level_bonus(i + n) for i in 1..20]"},
	{"osr-opposed", "osr", "Blinky: DEX + 2[tools] vs Mertrand"},
	{"fabula-attack", "fabula", "Sable: attack(DEX + MIG, n) vs 10"},
	{"fabula-opposed", "fabula", "Sable: DEX + INS vs Tamsin"},
	{"fabula-group", "fabula", "Sable: group(DEX + INS, [Tamsin, Quill]) vs 6 + n"},
	{"advantage", "advantage.rules", "attack(n, advantage) vs 15"},
	{"counted-pool", "counted-pool.rules", "pool(n, 7) vs 2"},
	{"degrees", "degrees.rules", "skill(n) vs 15"},
	{"effect-die", "effect-die.rules", "d6 + d8 + d10 vs 6 + n"},
	{"fate-dice", "fate-dice.rules", "overcome(n) vs 4"},
	{"highest-of-pool", "highest-of-pool.rules", "action(n)"},
	{"limited-reroll", "limited-reroll.rules", "test(n, true) vs 3"},
	{"matched-sets", "matched-sets.rules", "sets(n + 1)"},
	{"partial-success", "partial-success.rules", "Wren: move(SHARP)"},
	{"percentile", "percentile.rules", "Ida: test(spot)"},
	{"roll-and-keep", "roll-and-keep.rules", "keep(n + 2, 3) vs 20"},
	{"wild-die", "wild-die.rules", "Dusty: agility vs n"},
	{"text-table", "random-tables.rules", "encounter()"},
}

// BenchmarkOtherLines shows whether a change for the workloads costs other rules anything.
func BenchmarkOtherLines(b *testing.B) {
	for _, other := range otherLines {
		b.Run(other.name, func(b *testing.B) {
			program, ctx := compileOther(b, other.rules, other.line), b.Context()
			for i := 0; b.Loop(); i++ {
				if _, err := program.Roll(ctx, nil, eval.Int(1+i%8)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestOtherLinesRoll(t *testing.T) {
	for _, other := range otherLines {
		_, err := compileOther(t, other.rules, other.line).Roll(t.Context(), nil, eval.Int(8))
		require.NoError(t, err, other.name)
	}
}

func compileOther(t testing.TB, name, line string) *eval.Program {
	t.Helper()
	rules, err := eval.Open(t.Context(), name, eval.Library(rulesets.FS), eval.Files(os.DirFS("../docs/cookbook")))
	require.NoError(t, err)
	program, err := rules.With(eval.Random(newDice())).Compile(line, eval.IntParam("n"))
	require.NoError(t, err, line)
	return program
}

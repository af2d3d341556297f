package eval_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
)

// houseRules is what a generated check builds on. Its characters lack some fields, and Odd's dice are not plain.
const houseRules = `
attributes dice { AGI "Agility"; WIT "Wits" }
choice tag { bold, wary, still }
outcome partial succeeds
sheet {
  level: 0..
  bonus: number = 0
  tags: list of tag = []
  lucky: list of number = []
}
ladder grade { low: 3, fair: 7, high: 12 }
character Ann { AGI: d8, WIT: 2d4, level: 3, bonus: 2, tags: [bold], lucky: [2, 7] }
character Bo { AGI: d12, WIT: d6, level: 11, tags: [wary, still], lucky: [-1, 62, 63, 64] }
character Odd { AGI: d6!, WIT: 3d6cs>=4, bonus: -9223372036854775807 }

table step_up { ..2: -1; 3..5: 0; 6..8: 2; 9..: 5 }
table short { 1..3: 1; 4..9: 4; 10..100000: 7 }
table purse on d4 { 1: 0; 2: d6; 3: 3 * d4; 4: 2d3 - 1 }
table chest on d3 { 1: purse(); 2: purse() + purse(); 3: 10 }
rule half(x) = floor(x / 2)
rule capped(x: 0..20) { x when x <= 9; 9 + half(x - 9) otherwise }
rule gap(r: roll) = highest(r) - lowest(r)
`

// checkForms gives the forms for each placeholder, the simplest first.
var checkForms = map[string][]string{
	"k": {"0", "1", "2", "3", "6", "10"},
	// A number that any line can work out, one that only the setup can, and one that the later lines can.
	"n": {"<k>", "level", "bonus", "x", "y", "-<k>", "(<n> + <n>)", "(<n> - <n>)", "(<n> * <n>)", "max(<n>, <n>)", "min(<n>, <n>, <n>)", "half(<n>)",
		"capped(<n>)", "step_up(<n>)", "short(<n>)", "abs(<n>)", "mod(<n>, <n>)", "(if <b> then <n> else <n>)", "(if <b> then <k> else <k>)",
		"(+(<d>))", "(+purse())", "(+chest())", "Bo.level", "sum([i * <n> for i in 1..2])"},
	"b": {"(x > 2)", "(<n> <c> <n>)", "(<n> <c> <k>)", "(<b> and <b>)", "(<b> or <b>)", "(not <b>)", "(bold in tags)", "(<n> in lucky)", "(x in lucky)",
		"(<n> in [1, 2, 5])", "(<n> in 2..6)", "(bonus != 0)", "(<n> <c> <n> / 3)"},
	"c": {"==", "!=", "<", "<=", ">", ">="},
	"t": {"d20", "d6", "2d6", "0d6", "d100", "d128", "d129", "AGI", "WIT", "5d10cs>=7f1", "4d6kh3", "2d20kl1", "3d4dh1", "3d6dl5", "4d8kh2cs>=5", "30d2",
		"(x)d6", "2d(y)", "(x)d10cs>=(y)", "3d6cs<=(x)f(y)", "d6!", "2dF"},
	"d": {"<t>", "<t>", "<t>", "<t> + <t>", "<t> - <t>", "<t> + <k>", "<t> + 2[edge] - 1[fog]", "<t> + x", "-d4 + <t>", "<t> - (<t> - <t>)", "(x)d4 - (<d>)", "(if x > 2 then <t> else <t>)"},
	"r": {"<d>", "<d>", "<d>", "<d>", "purse()", "chest()", "<k>", "(if <b> then <d> else <k>)"},
	"m": {"total", "margin", "target", "modifier", "(+roll)", "highest(roll)", "lowest(roll)", "matches(roll)", "count(faces(roll))", "count(roll, <k>)",
		"count(roll, <n>..<n>)", "count(roll, [1, 3])", "gap(roll)", "(<m> + <n>)", "(<m> - <m>)"},
	"w": {"total >= target", "total <c> target", "<m> <c> <k>", "<m> <c> <m>", "<w> and <w>", "<w> or <b>"},
	"o": {"success", "failure", "critical", "fumble", "partial", "(if <w> then success else fumble)"},

	"roll":    {"roll <r>", "let first = <r>\nroll first", "let first = <r>\nlet was = +first\nroll first\nadd was when <b>"},
	"setup":   {"", "add <n>", "add <k> when <b>", "add bonus when bonus != 0", "add <n> when <b>", "add highest(roll)", "add 1 when roll > 3", "require <b> or <b>, \"no\""},
	"target":  {"target tn", "target tn", "target tn + <n>", "under tn"},
	"cap":     {"", "", "", "", "cap modifier at <n>", "cap modifier at <k> when <b>", "cap total at <n>"},
	"outcome": {"", "<o> when <w>", "<o> when <w>", "<o> when <w>", "again when roll == 2 and d2 == 1"},
	"report": {"", "show a = <m>", "show a = <m>\nshow b = if succeeded then a + <n> else 0", "say \"plain\" when succeeded", "say \"got {total}\" when outcome is fumble",
		"show a = \"text\""},
	"amend": {"", "", "amend check test {\n<outcome>\n<outcome>\n}", "amend check test {\n<setup>\n}", "amend check test {\ntarget <n>\n}",
		"amend check test {\nroll <r>\n}"},
	"check": {"check test(x, y = <k>) vs tn = fair {\n<roll>\n<setup>\n<setup>\n<target>\n<cap>\n<outcome>\n<outcome>\nsuccess when total >= target\n<o> otherwise\n<report>\n}\n<amend>\n<like>"},
	"like":  {"check other(x, y = x + 1) vs tn {\nlike test(<n>, y) vs tn\n<setup>\n<outcome>\n}", "check other(x, y = 2) vs tn {\nlike test(x) vs 3\n<target>\n}"},
	"line": {"test(x, y) vs 7", "test(x, y) vs z", "test(x)", "test(<n>, <n>) vs <n>", "test(x, 4) + <n> vs high", "test(3, y) - 1[fog] + d4[luck] vs z",
		"other(x) vs z", "other(<n>, y) + 1[edge] vs <n>", "<n>", "<b>", "<r>", "gap(<d>)", "count(<d>, x..y)", "meet_or_beat(<d>) vs <n>"},
}

var placeholder = regexp.MustCompile(`<[a-z]+>`)

// madeUp writes one of the forms with a name.
func madeUp(random *rand.Rand, name string, depth int) string {
	forms := checkForms[name]
	if depth <= 0 {
		forms = forms[:min(len(forms), 5)]
	}
	form := forms[random.IntN(len(forms))]
	if depth < -2 {
		form = forms[0]
	}
	return placeholder.ReplaceAllStringFunc(form, func(inner string) string {
		return madeUp(random, strings.Trim(inner, "<>"), depth-1)
	})
}

// loggedDice notes the size of each die that it is asked for.
type loggedDice struct {
	*rand.Rand
	sizes []int
}

func newLoggedDice(seed uint64) *loggedDice { return &loggedDice{Rand: rand.New(rand.NewPCG(seed, 2))} }

func (d *loggedDice) IntN(n int) int {
	d.sizes = append(d.sizes, n)
	return d.Rand.IntN(n)
}

func (d *loggedDice) String() string { return fmt.Sprint(d.sizes) }

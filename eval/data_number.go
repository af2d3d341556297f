package eval

import (
	"encoding/json"
	"errors"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/stdlib"
)

// longestNumber bounds the text of a number or of dice.
const longestNumber = 200

// lazily compiles a pattern when it is first needed, which most runs never do.
func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

const months = `(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?`

var (
	fractionForm = lazily(`^([-+]?(?:\d{1,18}|\d{0,18}[.,]\d{1,18}))(?: ?/ ?(\d{1,18})| ?(%))?$`)
	diceForm     = lazily(`^([-+]?) *(?:(\d{0,9}) ?[dD] ?(\d{1,9}|%)|(\d{1,18})) *`)
	// groupedForm is digits in threes, as in 1,200 and 12 000.
	groupedForm = lazily(`^[-+]?[1-9]\d{0,2}(?:[,. '’]\d{3})+(?:[.,]\d+)?$`)
	// dateForm is what spreadsheets make of 1/2 and 3-1.
	dateForm = lazily(`(?i)^(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d|\d\d?[-/. ]+` + months + `|` + months + `[-/ ]\d\d?)(?:$|[-/ T,])`)
)

// plainSigns replaces the minus signs and spaces of word processors and spreadsheets, and the wide
// digits and letters of East Asian keyboards.
func plainSigns(text string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case '−', '–':
			return '-'
		case '\u00a0', '\u202f':
			return ' '
		}
		if r >= '！' && r <= '～' {
			return r - '！' + '!'
		}
		return r
	}, text)
}

// wholeNumber reads 15, +2, −1, 15.0 and 12 000. It leaves 15.000 and 15,000, each of which is
// fifteen to some people and fifteen thousand to others.
func wholeNumber(text string) (int64, bool) {
	if text == "" || len(text) > longestNumber || text[0] == 'd' || text[0] == 'D' {
		return 0, false
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return n, true
	}
	text = plainSigns(text)
	if strings.Contains(text, "E+") {
		return scientificNumber(text)
	}
	if point := strings.LastIndexAny(text, ".,"); point >= 0 {
		if decimals := text[point+1:]; len(decimals) != 3 && strings.Trim(decimals, "0") == "" {
			return groupedNumber(text[:point], text[point:point+1])
		}
	}
	return groupedNumber(text, "")
}

// scientificNumber reads 1.2E+01, but not 1.23E+11, from which a spreadsheet has dropped digits.
func scientificNumber(text string) (int64, bool) {
	mantissa, exponent, _ := strings.Cut(strings.Replace(text, ",", ".", 1), "E+")
	whole, decimals, _ := strings.Cut(mantissa, ".")
	shift, err := strconv.ParseUint(exponent, 10, 8)
	if err != nil || int(shift) > len(decimals) || strings.Trim(decimals[shift:], "0") != "" {
		return 0, false
	}
	n, err := strconv.ParseInt(whole+decimals[:shift], 10, 64)
	return n, err == nil
}

// groupedNumber reads a whole number whose thousands may be set apart by a mark that cannot be
// the decimal one.
func groupedNumber(text, decimalMark string) (int64, bool) {
	if at := strings.IndexAny(text, ",. '"); at >= 0 && groupedForm().MatchString(text) {
		mark := text[at : at+1]
		mayBeDecimal := mark == decimalMark || decimalMark == "" && (mark == "." || mark == ",") && strings.Count(text, mark) == 1
		if groups := strings.Split(text, mark); !mayBeDecimal && len(groups[len(groups)-1]) == 3 {
			text = strings.Join(groups, "")
		}
	}
	n, err := strconv.ParseInt(text, 10, 64)
	return n, err == nil
}

// plainNumber writes a JSON number, whose point is never in doubt, without an exponent or spare zeros.
func plainNumber(number json.Number) string {
	text := number.String()
	if strings.ContainsAny(text, "eE") {
		if f, err := number.Float64(); err == nil && len(text) <= longestNumber && (f == 0 || max(f, -f) < 1<<53) {
			return strconv.FormatFloat(f, 'f', -1, 64)
		}
		return text
	}
	if strings.Contains(text, ".") {
		return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	return text
}

func isDate(text string) bool { return len(text) <= longestNumber && dateForm().MatchString(text) }

const dateHint = "this looks like a date, which a spreadsheet may have made of what you typed: format the column as plain text, and type it again"

// numberHint names the likely reason that text is not a number, or else gives the usual hint.
func numberHint(text, usual string) string {
	text = plainSigns(fault.Short(text))
	_, err := strconv.ParseInt(text, 10, 64)
	switch {
	case isDate(text):
		return dateHint
	case strings.HasPrefix(text, "#") || strings.HasPrefix(text, "="):
		return "this is a spreadsheet's formula or its error: put the number in the cell, and save again"
	case groupedForm().MatchString(text):
		return "a comma or a point may mark thousands or decimals: leave out any that marks thousands"
	case strings.Contains(text, "E+"):
		return "a spreadsheet may have rounded this: format the column as plain numbers, and save again"
	case strings.HasSuffix(text, "-") || strings.HasPrefix(text, "("):
		return "write a negative number with the minus sign in front, as in -1"
	case errors.Is(err, strconv.ErrRange):
		return "it has too many digits"
	}
	return usual
}

// fraction reads 1.5, 1,5, 3/2 and 45%.
func (c *converter) fraction(text string, data any) value.Value {
	text = plainSigns(fault.Short(text))
	parts := fractionForm().FindStringSubmatch(text)
	if parts != nil && (!strings.Contains(text, ",") || !groupedForm().MatchString(parts[1])) {
		r, _ := new(big.Rat).SetString(strings.Replace(parts[1], ",", ".", 1))
		divisor, _ := wholeNumber(parts[2])
		switch {
		case parts[3] != "":
			divisor = 100
		case parts[2] == "":
			divisor = 1
		}
		if divisor != 0 {
			return value.FromRat(r.Quo(r, big.NewRat(divisor, 1)), false)
		}
	}
	panic(c.refuse(data, "a number such as 1.5, 3/2 or 45%").Fix("%s", numberHint(text, "")))
}

// dice reads plain dice and numbers, added or subtracted: d8, 1d8, 2d6+3, +2.
func (c *converter) dice(text string, data any, t *value.Type) (v value.Value) {
	text = plainSigns(text)
	if n, isNumber := wholeNumber(text); isNumber {
		text = c.bareNumber(n, text[0] == '+', data, t)
	}
	if option := plainOption(t, text); option >= 0 {
		return t.OneOf[option]
	}
	var terms [][]string
	for rest := text; rest != "" || terms == nil; {
		term := diceForm().FindStringSubmatch(rest[:min(len(rest), longestNumber)])
		if term == nil || term[1] == "" && terms != nil || len(text) > longestNumber {
			panic(c.notDice(text, data, t))
		}
		terms, rest = append(terms, term), rest[len(term[0]):]
	}
	if len(terms) > 1 && !strings.ContainsAny(text, "dD") { // a range or a date, as likely as a sum
		panic(c.notDice(text, data, t))
	}
	mistake := fault.Catch(func() {
		c.withEnv(func(e *value.Env) {
			sum := e.Flat(0)
			for _, term := range terms {
				sum = e.Add(sum, dicePart(e, term[2], term[3], term[4]), term[1] == "-")
			}
			v = value.Of(sum.Keep())
		})
	})
	if mistake != nil {
		panic(c.refuse(data, "dice that can be rolled").Fix("%s", mistake.Message))
	}
	return v
}

func (c *converter) notDice(text string, data any, t *value.Type) *fault.Fault {
	wanted := "dice such as d8 or 2d6+1"
	if t.OneOf != nil {
		wanted = value.OneOfText(t)
	}
	return c.refuse(data, wanted).Fix("%s", numberHint(text, ""))
}

// bareNumber returns what a number means where dice are wanted. Dice may be a plain number, so it is
// a die's size only where nothing else would fit, and in an attribute.
func (c *converter) bareNumber(n int64, signed bool, data any, t *value.Type) string {
	isFlat := func(option value.Value) bool { return len(option.Dice().Terms) == 0 && option.Dice().Flat == n }
	digits := strconv.FormatInt(n, 10)
	switch {
	case signed || n <= 0:
		return digits
	case t.OneOf != nil && !slices.ContainsFunc(t.OneOf, isFlat), t.OneOf == nil && c.isAttribute:
		return "d" + digits
	case n == 1, t.OneOf != nil && plainOption(t, "d"+digits) < 0:
		return digits
	}
	panic(c.refuse(data, "dice").Fix("write d%d for a die, or +%[1]d or 0d6+%[1]d for the plain number", n))
}

// plainOption returns the place among a type's options of the single die that text names, or -1. It
// spares most cells the parsing, and lets characters share their dice.
func plainOption(t *value.Type, text string) int {
	text = strings.TrimPrefix(text, "1")
	if t.OneOf == nil || text == "" || text[0] != 'd' && text[0] != 'D' {
		return -1
	}
	sides, err := strconv.ParseUint(text[1:], 10, 31)
	if err != nil {
		return -1
	}
	return slices.IndexFunc(t.OneOf, func(option value.Value) bool {
		d := option.Dice()
		die, single := d.Single()
		return single && d.Terms[0].Plain() && d.Terms[0].Label == "" && die.Faces == nil && die.Sides == int(sides)
	})
}

func dicePart(e *value.Env, count, sides, flat string) *dice.Dice {
	if n, isFlat := wholeNumber(flat); isFlat {
		return e.Flat(n)
	}
	n, written := wholeNumber(count)
	if !written {
		n = 1
	}
	size, _ := wholeNumber(strings.Replace(sides, "%", "100", 1))
	return e.Alone(&dice.Term{Count: stdlib.DiceCount(e, n), Die: stdlib.NumberedDie(e, size)})
}

// Package stdlib is the standard library: the one table of built-in functions, the code of the
// operators, and the prelude. A built-in's checking, help and reference entry all come from its
// row in the table.
package stdlib

import (
	_ "embed" // for the prelude
	"slices"
	"strings"

	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/value"
)

// Prelude is the part of the library that is written in the rules language.
//
//go:embed prelude.rules
var Prelude string

// Func is the code of a built-in or an operator. Arguments that it does not take are zero.
type Func func(e *value.Env, a, b, c value.Value) value.Value

// Whole is the code of one that takes one or two whole numbers and gives one.
type Whole func(a, b int64) int64

// Func returns the same code, for values.
func (w Whole) Func() Func {
	return func(_ *value.Env, a, b, _ value.Value) value.Value { return wholeNumber(w(a.N, b.N)) }
}

// Builtin is one function of the library.
type Builtin struct {
	Name string
	Help string
	// Example is a line, and Gives what it comes to. A test runs it.
	Example, Gives string
	// Hint is the fix to offer when no form fits a call.
	Hint string
	// Forms are tried in order; the first whose parameters fit is used.
	Forms []Form
}

// Form is one way to call a built-in. One of Run, Whole, For, Fold, Ask, Special and Refusal is set.
type Form struct {
	Params []Param
	Result *value.Type
	// Spread lets the items of the one list parameter be written as separate arguments.
	Spread bool
	Rolls  bool
	// Unlisted forms are left out of help, which another form covers.
	Unlisted bool

	Run     Func
	Whole   Whole
	For     func(item *value.Type) Func // code that depends on what Item stands for
	Fold    Fold
	Ask     *dice.Question // about the first argument; a second gives its faces
	Special Special
	Refusal string
}

// Param is a parameter of a built-in.
type Param struct {
	Name string
	Type *value.Type
}

// Item and AnyResult stand for a type that the call decides: any at all, or any check's result.
var (
	Item      = &value.Type{Kind: value.Unknown}
	AnyResult = &value.Type{Kind: value.Unknown}
)

// Special marks a form that the checker or the evaluator must know by name.
type Special uint8

// The special forms.
const (
	Identity Special = iota + 1 // the argument, as it is
	Length                      // how many items a list has
	Faces                       // a roll's faces, which need not be listed just to count them
	Floor                       // of a quotient, it needs no fraction
	Base                        // a field before "adjust"
	Reroll                      // with no limit on how many
	Expected                    // the mean of its argument over every way that the dice can fall
)

// Builtins returns the table, in the order of the reference.
func Builtins() []*Builtin { return builtins }

var builtins = slices.Concat(numberFunctions, listFunctions, rollFunctions, diceFunctions, checkFunctions)

// Lookup returns the built-in with a name, or nil.
func Lookup(key string) *Builtin {
	for _, builtin := range builtins {
		if builtin.Name == key {
			return builtin
		}
	}
	return nil
}

// Signatures returns the ways to call the built-in.
func (b *Builtin) Signatures() []string {
	var signatures []string
	for _, form := range b.Forms {
		if form.Unlisted || form.Refusal != "" {
			continue
		}
		if form.Spread {
			signatures = append(signatures, b.Name+"(a, b, …)")
		}
		names := make([]string, len(form.Params))
		for i, param := range form.Params {
			names[i] = param.Name
		}
		signatures = append(signatures, b.Name+"("+strings.Join(names, ", ")+")")
	}
	return signatures
}

// Short names for the tables.
var (
	number    = value.NumberType
	fraction  = value.FractionType
	truth     = value.FlagType
	numbers   = value.ListType(number)
	fractions = value.ListType(fraction)
	flags     = value.ListType(truth)
	items     = value.ListType(Item)

	aRoll    = Param{"roll", value.RollType}
	someDice = Param{"dice", value.DiceType}
	ofFaces  = Param{"faces", value.FaceSetType}
	howMany  = Param{"n", number}
)

func takes(params ...Param) []Param { return params }

func wholeNumber(n int64) value.Value { return value.Value{N: n} }

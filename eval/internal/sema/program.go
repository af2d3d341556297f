// Package sema checks rules and lowers them to the typed tree. It resolves names, applies
// "extends", "override", "amend" and "like", finds every type, and reports every mistake, in
// branches that never run too.
package sema

import (
	"context"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/budget"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/lang"
)

// Unit is one file of a ruleset.
type Unit struct {
	File *lang.File
	// Above holds every unit that this one extends, directly or not.
	Above map[*Unit]bool
}

func (u *Unit) sees(other *Unit) bool { return u == other || u.Above[other] }

// Evaluator runs what the checker needs the value of, and says how many steps that took.
type Evaluator interface {
	// Constant evaluates a function that reads no sheet and rolls nothing.
	Constant(fn *ir.Func) (v value.Value, steps int, mistake *fault.Fault)
	// Results lists, in order, the numbers that a function can give; none when it cannot tell
	// within so many steps.
	Results(fn *ir.Func, within int) (results []int64, steps int)
}

// Config is what a check of any text needs.
type Config struct {
	Context   context.Context
	Limits    *budget.Limits
	Evaluator Evaluator
}

// Given is a value from outside the rules: an expression, or data to be converted.
type Given struct {
	Name    string
	Expr    lang.Expr
	Convert func(t *value.Type) value.Value // panics with a fault
}

// Host is a function of the program that embeds the rules.
type Host struct {
	Name, Help string
	Params     []*value.Type
	Result     *value.Type
	Call       func(args []value.Value) value.Value // panics with a fault
}

// Program is a checked ruleset. It does not change once [Load] has returned.
type Program struct {
	Title, Help string
	Symbols     []*Symbol // in the order declared
	Fields      []*ir.SheetField
	Characters  []*value.Character // not yet settled
	Examples    []Example
	Outcome     *value.Type

	units      map[*lang.Source]*Unit
	names      map[string]*Symbol
	library    map[string]*Symbol // the prelude and the host's functions, which a ruleset may shadow
	attributes attributeSet
	defaults   []*Symbol
	columns    map[*value.Enum][]*Symbol // of the choices that have data
}

// Example is a worked example, whose function fails when one of its expectations does.
type Example struct {
	Title string
	Span  lang.Span
	Actor *value.Character
	Func  *ir.Func
}

// Load checks a ruleset. Each unit comes after those that it extends. Examples is the unit whose
// examples are wanted, or nil.
func Load(config Config, units []*Unit, examples *Unit, settings []Given, hosts []Host) (*Program, []*fault.Fault) {
	p := &Program{names: map[string]*Symbol{}, library: map[string]*Symbol{}, columns: map[*value.Enum][]*Symbol{}}
	p.units = map[*lang.Source]*Unit{preludeUnit().File.Source: preludeUnit()}
	c := p.checker(config, nil)
	c.dropped = map[string]*lang.Name{}
	return p, c.guard(func() {
		c.declareLibrary(hosts)
		for _, unit := range units {
			if c.collect(unit); c.halted {
				return
			}
		}
		c.reportConflicts()
		c.declareFields()
		c.turnSettings(settings)
		for _, symbol := range p.Symbols {
			c.resolve(symbol)
		}
		for _, column := range c.late {
			c.resolve(column)
		}
		c.resolve(p.library[meetOrBeat])
		c.checkDefaultChecks()
		c.finishFields(units)
		c.fillCharacters()
		if examples != nil {
			c.examples(examples)
		}
	})
}

// Lookup returns what a name stands for in the ruleset or its library, or nil.
func (p *Program) Lookup(key string) *Symbol {
	if symbol := p.names[key]; symbol != nil {
		return symbol
	}
	return p.library[key]
}

// Library returns the prelude's and the host's functions.
func (p *Program) Library() map[string]*Symbol { return p.library }

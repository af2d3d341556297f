// Package run is the evaluator. It turns the typed tree into steps, for whole numbers and branches,
// and closures over a [Machine] for the rest.
//
// There is one evaluator: a roll samples the machine's source of dice, and the odds run the same
// code over every way that the dice can fall.
package run

import (
	"context"
	"math/big"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/budget"
	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/lang"
)

// Machine is the state of one evaluation. It can be used again, by one goroutine at a time.
type Machine struct {
	value.Env
	frame
	Fields []*ir.SheetField
	Recast Recast
	// Resumed is room for the source of a line that light code gave up on.
	Resumed dice.Resumed
	// Odds is set while the odds are being worked out.
	Odds Enumerator
	// Mean works out "chance" and "average", and says whether explosions were cut off.
	Mean func(m *Machine, site *Site) (mean *big.Rat, cut bool)
	// Replaying is set when Source already knows the faces that "rolling" would supply.
	Replaying bool
	// Deciding is set when only the outcome of the line's own check is wanted, and not its report.
	Deciding bool

	stack []value.Value
	text  []byte
	at    *ir.Node // the last node to start work that can fail
}

// frame is what a call changes, and puts back.
type frame struct {
	Actor *value.Character
	check *value.Record
	// report is that of the check that is being explained, also while its caller works out its modifiers.
	report    *value.Report
	caller    *frame // of the check whose odds are being worked out
	base, top int
	depth     int
	// whole is set while what a site's last step gives is the whole of what is being enumerated.
	whole bool
}

// note and leave are caller = m.frame and m.frame = caller, field by field.
func (m *Machine) note(caller *frame) {
	caller.Actor, caller.check, caller.base, caller.top, caller.depth = m.Actor, m.check, m.base, m.top, m.depth
	caller.whole, caller.report = m.whole, m.report
}

func (m *Machine) leave(caller *frame) {
	m.Actor, m.check, m.base, m.top, m.depth = caller.Actor, caller.check, caller.base, caller.top, caller.depth
	m.whole, m.report = caller.whole, caller.report
}

// NewMachine returns a machine for rules with the given sheet.
func NewMachine(limits *budget.Limits, fields []*ir.SheetField) *Machine {
	m := &Machine{Fields: fields}
	m.Limits, m.Sheet, m.Sheets = limits, m, m
	return m
}

// Start readies the machine for an evaluation, and takes back the memory of the last.
func (m *Machine) Start(ctx context.Context, actor *value.Character, source dice.Source) {
	// Here and on the other hot paths a struct is set field by field. Building one and copying it
	// makes the processor wait for the stores.
	m.Context, m.Source, m.Actor, m.at = ctx, source, actor, nil
	m.check, m.report, m.base, m.top, m.depth = nil, nil, 0, 0, 0
	m.Rewind(0, 0)
	m.Release(&value.Mark{})
}

// Run evaluates a function. The value lasts until the machine starts again.
func (m *Machine) Run(code *Code, args []value.Value) value.Value {
	base, top := m.base, m.top
	copy(m.Enter(code, len(args)), args)
	v := code.Run(m)
	m.base, m.top = base, top
	return v
}

// Enter makes a function's frame the current one, and returns the slots for its arguments.
func (m *Machine) Enter(code *Code, args int) []value.Value {
	m.base = m.push(code.slots)
	return m.stack[m.base : m.base+args]
}

func (m *Machine) push(slots int) (base int) {
	base = m.top
	m.top += slots
	if m.top > len(m.stack) {
		m.stack = append(m.stack, make([]value.Value, m.top)...)
	}
	return base
}

// Place gives a fault the place where it arose, unless it has one. Line is the input line.
func (m *Machine) Place(f *fault.Fault, line lang.Span) *fault.Fault {
	if f == fault.Reported {
		return f
	}
	placed := *f
	switch {
	case f.Source != nil:
	case m.at == nil || m.at.Span.Source == nil || f.Caller && m.at.Span.Source != line.Source:
		placed.Span = line
	default:
		placed.Span = m.at.Span
	}
	return &placed
}

// At identifies the part of the rules that is rolling dice.
func (m *Machine) At() *ir.Node { return m.at }

// State is a point in an evaluation, from which it can be run again.
type State struct {
	frame
	mark        value.Mark
	source      dice.Source
	steps, dice int
}

// Save returns the machine's state.
func (m *Machine) Save() State { return State{m.frame, m.Mark(), m.Source, m.Steps, m.Dice} }

// Restore goes back to a state, and returns how many steps were taken since.
func (m *Machine) Restore(s *State) (steps int) {
	steps = m.Steps - s.steps + m.Dice - s.dice
	m.frame, m.Source = s.frame, s.source
	m.Rewind(s.steps, s.dice)
	m.Release(&s.mark)
	return steps
}

// Refusal is a source of dice for work that must not roll any.
type Refusal struct{ Message, Hint string }

// Draw implements dice.Source.
func (r *Refusal) Draw(*dice.Term, *dice.Suffix) int {
	panic(fault.New("%s", r.Message).Fix("%s", r.Hint))
}

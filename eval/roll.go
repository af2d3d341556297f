package eval

import (
	"context"

	"github.com/houserule-lang/houserule/eval/internal/run"
	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/lang"
)

// Roll rolls the line. The actor may be nil, and gives way to one that the line names.
func (p *Program) Roll(ctx context.Context, actor *Character, args ...Value) (result Result, err error) {
	// This is small enough to be inlined, which saves copying the result.
	err = p.rollInto(ctx, &result, actor, args)
	return
}

// rollInto tries light code first, and a machine if that gives up.
func (p *Program) rollInto(ctx context.Context, result *Result, actor *Character, args []Value) error {
	if p.light == nil || ctx.Err() != nil {
		return p.rollOnMachine(ctx, result, actor, args, nil)
	}
	hand := dice.Hand{Random: p.source.Random}
	if p.rollLightly(result, actor, args, &hand) {
		result.tape, result.tapeSize = hand.Tape, hand.Drawn
		return nil
	}
	*result = Result{}
	return p.rollOnMachine(ctx, result, actor, args, &hand)
}

// rollLightly runs the line's light code, and reports whether that came to its end.
func (p *Program) rollLightly(result *Result, actor *Character, args []Value, hand *dice.Hand) (done bool) {
	defer func() {
		if !done {
			fault.From(recover()) // the machine will meet the same fault, and knows its place
		}
	}()
	result.program, result.actor = p, p.sheetOf(actor)
	frame := result.args[:] // which has room for most lines, and saves clearing and copying another
	if p.light.Slots > len(frame) {
		frame = make([]value.Value, run.LightSlots)
	}
	if !p.bindPlain(frame, args) {
		p.bind(frame, args)
	}
	if len(frame) > len(result.args) {
		result.keepArguments(frame[:len(args)])
	}
	var check value.Numbers
	n, stop := p.light.Run(frame, &check, result.actor, hand)
	switch t := p.fn.Result; {
	case stop != nil:
		return false
	case t.Kind == value.Result:
		result.summariseCheck(t.Shape, &check)
	default:
		result.summariseNumber(t, n)
	}
	return true
}

// rollOnMachine rolls the line, starting with the dice of the hand if there is one.
func (p *Program) rollOnMachine(ctx context.Context, result *Result, actor *Character, args []Value, hand *dice.Hand) (err error) {
	m := p.rules.machine()
	finished := false
	defer func() {
		if !finished {
			if mistake := fault.From(recover()); mistake != nil {
				*result, err = Result{}, errorsOf(m.Place(mistake, p.span))
			}
		}
		p.rules.release(m)
	}()
	if m.Start(ctx, nil, p.source); hand != nil {
		m.Source = m.Resumed.From(hand)
	}
	m.Heed()
	m.Actor = p.sheetOf(actor)
	result.program, result.actor = p.unscripted, m.Actor
	frame := m.Enter(p.code, len(p.fn.Params))
	if !p.bindPlain(frame, args) {
		p.bind(frame, args)
	}
	result.keepArguments(frame)
	result.summarise(p.fn.Result, p.evaluate(m))
	result.keepTape(m.Tape)
	finished = true
	return nil
}

func (p *Program) evaluate(m *run.Machine) value.Value {
	if p.noRolling && p.rolling != nil {
		panic(chosenDice(p.rolling))
	}
	if p.faces == nil {
		return p.code.Run(m)
	}
	script := &dice.Script{Faces: p.faces, Else: m.Source}
	m.Source = script
	v := p.code.Run(m)
	script.Finish()
	return v
}

func chosenDice(rolling *lang.Rolling) *fault.Fault {
	refused := fault.New("the dice cannot be chosen here").Fix("leave out \"rolling\"")
	refused.Span = rolling.Span
	return refused
}

package eval

import (
	"context"
	"encoding/binary"

	"github.com/houserule-lang/houserule/eval/internal/run"
	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
)

// A replay runs a line again with dice that are known.
type replay struct {
	ctx     context.Context
	m       *run.Machine
	program *Program
	actor   *value.Character
	args    []value.Value
}

func (r *replay) run(source dice.Source, trace *dice.Trace) value.Value {
	r.m.Start(r.ctx, r.actor, source)
	r.m.Trace = trace
	return r.m.Run(r.program.code, r.args)
}

// replaying lends work a machine that passes over "rolling", and returns the fault that stops it.
func (r *Result) replaying(ctx context.Context, work func(*replay, []byte)) *fault.Fault {
	if r.program == nil {
		return fault.New("nothing has been rolled")
	}
	core := r.program.rules.core
	m := r.program.rules.machine()
	// Explaining takes more steps than rolling, and must not fail where the roll did not.
	roomy := core.limits
	roomy.Steps *= 4
	m.Replaying, m.Limits = true, &roomy
	args, tape := r.recall()
	mistake := fault.Catch(func() { work(&replay{ctx, m, r.program, r.actor, args}, tape) })
	if mistake != nil {
		mistake = m.Place(mistake, r.program.span)
	}
	m.Replaying, m.Limits, m.Trace = false, &core.limits, nil
	r.program.rules.release(m)
	return mistake
}

// replay runs the line with its own dice. It cannot fail, unless a host function is not pure.
func (r *Result) replay(trace *dice.Trace, use func(*replay, value.Value)) *fault.Fault {
	return r.replaying(context.Background(), func(again *replay, tape []byte) {
		use(again, again.run(&tapeDice{tape}, trace))
	})
}

// tapeDice gives the faces on a tape, and then each die's first face.
type tapeDice struct{ tape []byte }

func (d *tapeDice) Draw(t *dice.Term, _ *dice.Suffix) int {
	index, size := binary.Uvarint(d.tape)
	d.tape = d.tape[size:]
	return int(min(index, uint64(t.Die.Sides-1)))
}

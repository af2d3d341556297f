package eval

import (
	"encoding/json"
	"slices"

	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/value"
)

// Result is what one roll gave. Its fields hold the headline. For the rest it remembers the dice,
// and its methods run the line again with them; so a roll pays only for what is asked of it.
type Result struct {
	// Outcome is the name of a check's outcome, or the value of a line that gives text or a name.
	Outcome string
	// Total is a check's total, or the value of a line that gives a whole number. For a line that can
	// give 7/2, a list or a row, use [Result.Value].
	Total int64
	// Roll is a check's natural roll. Target and Margin are 0 when it has no target.
	Roll, Modifier, Target, Margin int64
	// Succeeded is whether a check's outcome counts as success, or the value of a flag.
	Succeeded bool

	// These bring it to 192 bytes, the most that Go clears and copies without a loop.
	tapeSize uint8
	tape     [dice.HandSize]byte // the face of each die
	program  *Program
	actor    *value.Character
	args     [3]value.Value
	overflow *overflow
}

// overflow is what does not fit in a Result.
type overflow struct {
	args []value.Value
	tape []byte
}

func (r *Result) summarise(t *value.Type, v value.Value) {
	switch t.Kind {
	case value.Result:
		r.summariseCheck(t.Shape, &v.Record().Numbers)
	case value.Roll:
		r.Total = v.Roll().Total()
	case value.Fraction:
		r.Total, _ = v.Whole()
	case value.Text:
		r.Outcome = v.Text()
	default:
		r.summariseNumber(t, v.N)
	}
}

func (r *Result) summariseCheck(shape *value.Shape, n *value.Numbers) {
	r.Roll, r.Modifier, r.Total = n[value.RollField], n[value.ModifierField], n[value.TotalField]
	if shape.HasTarget {
		r.Target, r.Margin = n[value.TargetField], n[value.MarginField]
	}
	if outcomes := shape.Outcomes; outcomes != nil {
		outcome := &outcomes.Enum.Members[n[value.OutcomeField]]
		r.Outcome, r.Succeeded = outcome.Name, outcome.Succeeds
	}
}

// summariseNumber is for a line whose value comes to a number, a flag or a name.
func (r *Result) summariseNumber(t *value.Type, n int64) {
	switch t.Kind {
	case value.Number, value.Roll:
		r.Total = n
	case value.Flag:
		r.Succeeded = n != 0
	case value.Outcome, value.Choice, value.Rung, value.Attribute:
		member := &t.Enum.Members[n]
		r.Outcome, r.Succeeded, r.Total = member.Name, member.Succeeds, member.Number
	}
}

func (r *Result) keepArguments(args []value.Value) {
	for i, arg := range args {
		if i == len(r.args) {
			r.spill().args = slices.Clone(args[i:])
			return
		}
		r.args[i] = arg
	}
}

func (r *Result) spill() *overflow {
	if r.overflow == nil {
		r.overflow = &overflow{}
	}
	return r.overflow
}

func (r *Result) keepTape(tape []byte) {
	if len(tape) > len(r.tape) {
		r.spill().tape = slices.Clone(tape)
		return
	}
	r.tapeSize = uint8(copy(r.tape[:], tape))
}

// recall returns the arguments of the roll, and the tape of its dice.
func (r *Result) recall() (args []value.Value, tape []byte) {
	args, tape = slices.Clone(r.args[:min(len(r.args), len(r.program.fn.Params))]), slices.Clone(r.tape[:r.tapeSize])
	if r.overflow != nil {
		args, tape = append(args, r.overflow.args...), append(tape, r.overflow.tape...)
	}
	return args, tape
}

// Value returns all that the line gave: a check's whole result, a roll with its faces, a list.
// It is the zero Value if a host function is not pure, and fails when it is called again.
func (r Result) Value() (v Value) {
	_ = r.replay(nil, func(_ *replay, got value.Value) {
		v = Value{r.program.rules.core, r.program.fn.Result, got.Keep()}
	})
	return v
}

// Explain returns the result as a few lines of plain text: see [Details.Explain].
func (r Result) Explain() string { return r.Details().Explain() }

// String is [Result.Explain].
func (r Result) String() string { return r.Explain() }

// MarshalJSON writes the result's [Details].
func (r Result) MarshalJSON() ([]byte, error) { return json.Marshal(r.Details()) }

// With returns the same result, whose [Result.Reroll] and [Result.Add] draw new dice with the options.
func (r Result) With(opts ...RunOption) Result {
	if r.program != nil {
		r.program = r.program.With(opts...)
	}
	return r
}

package eval

import (
	"strings"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
)

// This file takes in who a program is run for, and its arguments. It panics with faults.

var (
	onlyOneResult fault.Later = func() *fault.Fault {
		return fault.New("\"everyone:\" gives a result for each character, and only one can be given here").
			Fix("name one character").ByCaller()
	}
	foreignActor fault.Later = func() *fault.Fault { return foreignCharacter().ByCaller() }
)

func (p *Program) sheetOf(actor *Character) *value.Character {
	switch {
	case p.actor != nil:
		return p.actor.sheet
	case p.everyone && actor == nil:
		panic(onlyOneResult)
	case actor == nil:
		return p.rules.nobody
	case actor.core != p.rules.core:
		panic(foreignActor)
	}
	return actor.sheet
}

// bindPlain is bind for arguments that are just what the parameters ask for. It is apart so that Go
// can inline it, and reports whether they were.
func (p *Program) bindPlain(frame []value.Value, args []Value) bool {
	params := p.fn.Params
	if len(args) != len(params) {
		return false
	}
	for i := range args {
		if args[i].t != params[i].Type || args[i].core != nil {
			return false
		}
		frame[i] = args[i].v
	}
	return true
}

// bind puts the arguments in the first slots of a frame.
func (p *Program) bind(frame []value.Value, args []Value) {
	params := p.fn.Params
	if len(args) != len(params) {
		panic(fault.New("this line takes %s, and was given %d", fault.Plural(len(params), "argument"), len(args)).ByCaller())
	}
	for i := range args {
		frame[i] = p.converted(args[i], &params[i])
	}
}

// converted returns a value as the argument for a parameter.
func (p *Program) converted(arg Value, param *ir.Param) value.Value {
	t := param.Type
	if arg.t == value.TextType && t.Enum != nil && !t.Narrow() {
		for place, member := range t.Enum.Members[:min(len(t.Enum.Members), 64)] {
			if strings.EqualFold(member.Name, arg.v.Text()) {
				return value.Value{N: int64(place)} // without the allocations of reading it as data
			}
		}
	}
	switch {
	case arg.t == nil:
		panic(fault.New("%s has no value", param.Name).ByCaller())
	case arg.t.Kind == value.Person && arg.core != p.rules.core:
		panic(foreignActor)
	case arg.t.Same(t) && t.OneOf == nil && t.Kind != value.Sequence && (t.Bounds == nil || t.Bounds.Has(arg.v.N)):
		return p.rules.adopt(arg).v
	case arg.t.Same(t) && !t.Narrow() && arg.core == p.rules.core:
		return arg.v
	case arg.t.Kind == value.Rung && t.Kind == value.Number:
		return p.converted(Int(int(arg.t.Enum.Members[arg.v.N].Number)), param)
	}
	return (&converter{core: p.rules.core, rules: p.rules, what: param.Name}).convert(arg.Any(), t)
}

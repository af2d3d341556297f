package run

import (
	"cmp"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/lang"
)

// A simplifier copies one function's tree, folding constants and inlining small rules.
type simplifier struct {
	slots int // in the new frame
	mode  mode
	// tailored is set for a line that is worth more code, to be rolled faster.
	tailored bool
	grown    int
	// byMargin is set within a check whose margin is at hand, and is its total less its target.
	byMargin bool
	// shown, unless it is nil, holds what stands for the check's shows, which are then just lets.
	shown map[int]*ir.Node
}

// bindings gives the constant or the new local that stands for each of a function's slots.
type bindings []*ir.Node

func (s *simplifier) newLocal(t *value.Type) *ir.Node {
	s.slots++
	return ir.New(ir.Local, t, noSpan, nil).At(s.slots - 1)
}

// params returns a function's bindings, with its parameters in the first slots.
func (s *simplifier) params(fn *ir.Func) bindings {
	env := make(bindings, fn.Slots)
	for i, param := range fn.Params {
		env[i] = s.newLocal(param.Type)
	}
	return env
}

// bind returns what stands for a value, and whether it needs a slot of its own.
func (s *simplifier) bind(v *ir.Node) (standIn *ir.Node, stored bool) {
	if v.Op == ir.Const || v.Op == ir.Local || isNatural(v) {
		return v, false
	}
	return s.newLocal(v.Type), true
}

func (s *simplifier) node(n *ir.Node, env bindings) *ir.Node {
	switch n.Op {
	case ir.Broken, ir.Const, ir.Actor:
		return n
	case ir.Self:
		return cmp.Or(s.shown[n.Slot], n)
	case ir.Local:
		return env[n.Slot]
	case ir.Let:
		v := s.node(n.Args[0], env)
		standIn, stored := s.bind(v)
		env[n.Slot] = standIn
		body := s.node(n.Args[1], env)
		if !stored {
			return body
		}
		return n.With(v, body).At(standIn.Slot)
	case ir.Each:
		list, item := s.node(n.Args[0], env), s.newLocal(n.Args[0].Type.Elem)
		env[n.Slot] = item
		return n.With(list, s.node(n.Args[1], env), s.node(n.Args[2], env)).At(item.Slot)
	case ir.If:
		cond := s.node(n.Args[0], env)
		if cond.Op == ir.Const {
			return s.node(n.Args[2-cond.Value.N], env)
		}
		return n.With(cond, s.node(n.Args[1], env), s.node(n.Args[2], env))
	}
	args, constant := make([]*ir.Node, len(n.Args)), true
	for i, arg := range n.Args {
		args[i] = s.node(arg, env)
		constant = constant && args[i].Op == ir.Const
	}
	switch {
	case n.Op == ir.Call && s.inlines(n):
		return s.inline(n.Callee, args)
	case n.Op == ir.Not && args[0].Op == ir.Compare:
		return ir.New(ir.Compare, n.Type, n.Span, &ir.Detail{Operator: opposites[args[0].Operator]}, args[0].Args...)
	case n.Op == ir.Compare && s.byMargin && isSelf(args[0], value.TotalField) && isSelf(args[1], value.TargetField):
		return n.With(self(value.MarginField), number(0))
	case n.Op == ir.Total && s.mode == forRoll:
		return totalOf(n, args[0])
	case n.Op == ir.Switch && len(args) > 1 && args[0].Op == ir.Const && n.Table.Indexed(args[0].Value.N) >= 0:
		return args[1+n.Table.Indexed(args[0].Value.N)]
	}
	if n = n.With(args...); constant && foldable(n) {
		return fold(n)
	}
	return n
}

var opposites = map[lang.Operator]lang.Operator{
	lang.Equal: lang.NotEqual, lang.NotEqual: lang.Equal, lang.Less: lang.GreaterEqual,
	lang.GreaterEqual: lang.Less, lang.Greater: lang.LessEqual, lang.LessEqual: lang.Greater,
}

// simplified returns what is left to run of a check's lines, and their size.
func (s *simplifier) simplified(written *ir.Check, env bindings) (check *ir.Check, size int) {
	check = &ir.Check{Shape: written.Shape, Setup: s.lines(written.Setup, env, &size), Caps: s.lines(written.Caps, env, &size)}
	s.byMargin = s.mode == forRoll && !written.Shape.Under
	for _, stage := range written.Stages {
		check.Stages = append(check.Stages, s.lines(stage, env, &size))
	}
	check.Report = s.lines(written.Report, env, &size)
	return check, size
}

func (s *simplifier) lines(written []ir.Line, env bindings, size *int) (lines []ir.Line) {
	for _, line := range written {
		if line.When != nil {
			line.When = s.node(line.When, env)
			if *size += int(line.When.Size); line.When.Op == ir.Const {
				if line.When.Value.N == 0 {
					continue
				}
				line.When = nil
			}
		}
		if line.Value != nil {
			line.Original, line.Value = line.Value, s.node(line.Value, env)
			*size += int(line.Value.Size)
		}
		if shown := line.Kind == ir.ShowLine && s.shown != nil && isWhole(line.Value.Type); shown || line.Kind == ir.LetLine {
			standIn, stored := s.bind(line.Value)
			if shown {
				s.shown[value.FirstShow+line.Slot] = standIn
			} else {
				env[line.Slot] = standIn
			}
			if line.Kind, line.Slot = ir.LetLine, standIn.Slot; !stored {
				continue
			}
		}
		lines = append(lines, line)
	}
	return lines
}

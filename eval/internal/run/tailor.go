package run

import (
	"slices"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/value"
)

// Tailored returns code for an input line that will be rolled often. It takes longer to make,
// because the line's check is compiled for just the arguments that it is given.
func Tailored(fn *ir.Func) *Code {
	return compile(fn, &compiler{simplifier: simplifier{tailored: true}})
}

// tailorable reports whether a node calls a check that can run in its caller's frame, and is small
// enough to be compiled again.
func tailorable(n *ir.Node) bool {
	if n.Op != ir.Call || !n.Callee.Func.IsCheck || n.Callee.Acting {
		return false
	}
	nodes := 0
	for slot, param := range n.Callee.Func.Params {
		if !slices.Contains(n.Callee.Params, slot) && param.Default.Rolls {
			return false
		}
		nodes += nodesIn(param.Default)
	}
	for n := range n.Callee.Func.Check.Nodes {
		nodes += nodesIn(n)
	}
	return nodes <= tailoredSize
}

// arguments returns the lets that give a tailored check its arguments and defaults, and what then
// stands for each.
func (s *simplifier) arguments(call *ir.Node) (lets []ir.Line, env bindings) {
	callee := call.Callee
	env = make(bindings, callee.Func.Slots)
	give := func(slot int, v *ir.Node) {
		stored := false
		if env[slot], stored = s.bind(v); stored {
			lets = append(lets, ir.Line{Kind: ir.LetLine, Value: v, Slot: env[slot].Slot})
		}
	}
	for i, slot := range callee.Params {
		give(slot, call.Args[i])
	}
	for slot, param := range callee.Func.Params {
		if env[slot] == nil {
			give(slot, s.node(param.Default, env))
		}
	}
	return lets, env
}

// tailoredCheck compiles the check afresh with its arguments in place, in the line's own frame.
func (c *compiler) tailoredCheck(call *checkCall) valueFn {
	lets, env := c.arguments(call.node)
	bind, code := inOrder(lets, c.quietLine, nil), &Code{check: c.check(call.fn.Check, env)}
	code.cost = cost(code.check.size)
	return func(m *Machine) value.Value {
		if bind != nil {
			m.follow(bind)
		}
		m.depth++
		for !call.attempt(m, code, nil) {
			m.Charge(code.cost)
		}
		return value.Of(m.check)
	}
}

package run

import (
	"slices"

	"github.com/houserule-lang/houserule/eval/internal/ir"
)

const (
	inlineSize  = 48
	inlineDepth = 6
	// tailoredSize is how many nodes a tailored line may gain by inlining larger rules, all told.
	tailoredSize = 1000
)

func (s *simplifier) inlines(call *ir.Node) bool {
	room := inlineSize
	if s.fits(call, &room, inlineDepth, false) {
		return true
	}
	room = tailoredSize - s.grown
	if !s.tailored || !s.fits(call, &room, inlineDepth, false) {
		return false
	}
	s.grown += int(call.Callee.Func.Body.Size) + inlineSize
	return true
}

// fits reports whether n, with the rules that it calls put in place, takes no more than room nodes.
func (s *simplifier) fits(n *ir.Node, room *int, depth int, withArgs bool) bool {
	if *room--; *room < 0 {
		return false
	}
	if n.Op == ir.Call {
		callee := n.Callee
		body := callee.Func.Body
		// For the odds a rule that rolls stays a call, so that all its uses share one summary.
		if depth == 0 || body == nil || body.Rolls && s.mode != forRoll || callee.Acting || len(callee.Params) < len(callee.Func.Params) ||
			!s.fits(body, room, depth-1, true) {
			return false
		}
	}
	for i := 0; withArgs && i < len(n.Args); i++ {
		if !s.fits(n.Args[i], room, depth, true) {
			return false
		}
	}
	return true
}

func (s *simplifier) inline(callee *ir.Callee, args []*ir.Node) *ir.Node {
	env := make(bindings, callee.Func.Slots)
	if body := callee.Func.Body; len(args) == 1 && body.Op == ir.Switch && body.Args[0].Op == ir.Local && !slices.ContainsFunc(body.Args[1:], readsFirstSlot) {
		env[0] = args[0] // a table's key needs no slot
		return s.node(body, env)
	}
	for i, arg := range args {
		env[callee.Params[i]], _ = s.bind(arg)
	}
	body := s.node(callee.Func.Body, env)
	for i := len(args) - 1; i >= 0; i-- {
		if standIn := env[callee.Params[i]]; standIn != args[i] {
			body = ir.New(ir.Let, body.Type, body.Span, nil, args[i], body).At(standIn.Slot)
		}
	}
	return body
}

func readsFirstSlot(n *ir.Node) bool {
	return n.Op == ir.Local && n.Slot == 0 || slices.ContainsFunc(n.Args, readsFirstSlot)
}

package run

import (
	"slices"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/value"
)

// totalOf returns a Total of some dice or a roll, as arithmetic on its parts where it has any.
func totalOf(total, of *ir.Node) *ir.Node {
	switch {
	case forks(of):
		args := slices.Clone(of.Args)
		for i := 1; i < len(args); i++ {
			args[i] = totalOf(total, args[i])
		}
		return ir.New(of.Op, total.Type, of.Span, of.Detail, args...).At(of.Slot)
	case of.Op == ir.Roll:
		return totalOf(total, of.Args[0])
	case of.Role == ir.Wrapped:
		return of.Args[0]
	case addsInOrder(of):
		op := ir.Add
		if subtracts(of) {
			op = ir.Sub
		}
		return ir.New(op, total.Type, of.Span, nil, totalOf(total, of.Args[0]), totalOf(total, of.Args[1]))
	case isBareNumber(of):
		return number(of.Value.Roll().Extra)
	}
	return total.With(of)
}

// addsInOrder reports whether a node is a sum of rolls or dice whose first part is all drawn before its second.
func addsInOrder(n *ir.Node) bool {
	return n.Role == ir.Sum && (n.Type.Kind == value.Roll || !n.Args[1].Rolls)
}

func subtracts(sum *ir.Node) bool { return sum.Args[2].Value.N != 0 }

// isBareNumber reports whether a node is a constant roll of no dice.
func isBareNumber(n *ir.Node) bool {
	return n.Op == ir.Const && n.Type.Kind == value.Roll && !n.Value.Roll().HasDice
}

package run

import (
	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/stdlib"
)

// overFaces reports whether a fold adds up something that each face of a roll decides alone.
func overFaces(fold stdlib.Fold, list *ir.Node) bool {
	return fold != stdlib.Least && fold != stdlib.Greatest &&
		list.Op == ir.Each && list.Args[0].Role == ir.FaceList && !list.Args[1].Rolls && !list.Args[2].Rolls
}

// foldFaces compiles such a fold for the odds. It works out what each face would add, and asks the
// roll for the sum, so that the faces need not be listed.
func (c *compiler) foldFaces(n *ir.Node) intFn {
	const mostFaces = 200
	each, faces := n.Args[0], n.Args[0].Args[0]
	kept := c.newLocal(value.RollType)
	bind := c.assign(kept.Slot, faces.Args[0], nil)
	listed := c.plainFold(n.With(each.With(faces.With(kept), each.Args[1], each.Args[2])))
	loop, item := &loop{node: each, when: c.number(each.Args[1]), cost: cost(int(each.Size))}, c.number(each.Args[2])
	start := n.Fold.Start()
	return func(m *Machine) int64 {
		m.follow(bind)
		roll := m.stack[m.base+kept.Slot].Roll()
		if !roll.Hidden() || len(roll.Possible()) > mostFaces {
			return listed(m)
		}
		q := &dice.Question{Measure: dice.Valued, Faces: dice.FaceSet{List: roll.Possible()}}
		saved := m.frame
		// A face that would be a mistake may not be in this roll.
		failed := fault.Catch(func() {
			for _, face := range q.Faces.List {
				var adds int64
				if loop.takes(m, value.Value{N: face}) {
					adds = m.follow(item) - start // for "all", -1 for each die that fails
				}
				if q.Values = append(q.Values, adds); adds < -dice.LargestFace || adds > dice.LargestFace {
					panic(fault.Reported)
				}
			}
		})
		if m.frame = saved; failed != nil {
			return listed(m)
		}
		sum := roll.Ask(q)
		if n.Fold == stdlib.Sum {
			return sum
		}
		return value.Bool((sum != 0) == (n.Fold == stdlib.Any)).N
	}
}

// rankedFace compiles faces(roll)[n] for the odds, as a question about that one die.
func (c *compiler) rankedFace(n *ir.Node) valueFn {
	faces := n.Args[0]
	kept, rank := c.newLocal(value.RollType), c.newLocal(value.NumberType)
	bind := c.assign(kept.Slot, faces.Args[0], c.assign(rank.Slot, n.Args[1], nil))
	listed := c.apply(n.With(faces.With(kept), rank))
	return func(m *Machine) value.Value {
		m.follow(bind)
		roll, place := m.stack[m.base+kept.Slot].Roll(), m.stack[m.base+rank.Slot].N
		if !roll.Hidden() || place < 1 || place > int64(m.Limits.Dice) ||
			roll.Ask(&dice.Question{Measure: dice.Size, Windowed: true, Only: int(place)}) < place {
			return listed(m)
		}
		return value.Value{N: roll.Ask(&dice.Question{Measure: dice.FaceSum, Windowed: true, Skip: int(place) - 1, Only: 1})}
	}
}

// rerolledPool compiles reroll(dice, faces) for the odds. Nothing else sees the first roll, so the
// reroll can be a suffix, and the pool stays one that any question can be asked of.
func (c *compiler) rerolledPool(n *ir.Node) valueFn {
	first := n.Args[0]
	unrolled, faces := c.dice(first.Args[0]), c.value(n.Args[1])
	return func(m *Machine) value.Value {
		d, showing := unrolled.get(m), faces(m)
		// In a list of faces the rerolled dice come last among equals, which a suffix would not show.
		if m.at = n; m.enumerating() && !m.Odds.Listing() {
			if rerolling := m.Rerolling(d, showing.FaceSet()); rerolling != nil {
				return value.Of(m.Roll(rerolling))
			}
		}
		m.at = first
		roll := value.Of(m.Roll(d))
		m.at = n
		return n.Func(&m.Env, roll, showing, value.Value{})
	}
}

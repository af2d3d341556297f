package run

import (
	"cmp"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/internal/whole"
)

// follow runs steps in the current frame, and returns the last number.
func (m *Machine) follow(s *step) int64 {
	var check *value.Numbers
	if m.check != nil {
		check = &m.check.Numbers
	}
	held, _ := follow(s, m.stack[m.base:], check, m.Actor, nil, m)
	return held
}

// follow runs steps to their end. Light code has a hand and no machine, and gives up at a step that
// needs one. Nothing here may keep the frame, the check or the hand, which are then on Go's stack.
func follow(s *step, frame []value.Value, check *value.Numbers, actor *value.Character, hand *dice.Hand, m *Machine) (held int64, done bool) {
	for s != nil {
		ok := true
		switch s.op {
		case loadConstant:
			held = s.a.n
		case loadLocal:
			held = frame[s.index].N
		case loadCheck:
			held = check[s.index]
		case loadField:
			if held, ok = actor.Number(int64(s.index)); !ok {
				s = s.slow
				continue
			}
		case loadFieldOf:
			attribute := &frame[s.index]
			if held, ok = actor.Number(attribute.N); !ok || attribute.Ref != nil {
				s = s.slow
				continue
			}
		case invoke:
			if m == nil {
				return 0, false
			}
			held = s.fn(m)
			frame = m.stack[m.base:] // which a call may have moved

		case add:
			m.mark(s.node)
			held = whole.Add(s.a.read(held, frame, check), s.b.read(held, frame, check))
		case subtract:
			m.mark(s.node)
			held = whole.Sub(s.a.read(held, frame, check), s.b.read(held, frame, check))
		case multiply:
			m.mark(s.node)
			held = whole.Mul(s.a.read(held, frame, check), s.b.read(held, frame, check))
		case order:
			held = int64(cmp.Compare(s.a.read(held, frame, check), s.b.read(held, frame, check)))
		case compute:
			m.mark(s.node)
			held = s.whole(s.a.read(held, frame, check), s.b.read(held, frame, check))
		case among:
			items := actor.ShortList(s.index)
			if items == nil {
				s = s.slow
				continue
			}
			held = contains(items.Items, s.a.read(held, frame, check))
		case lookUp, pickRow:
			row := s.table.Indexed(held)
			if row < 0 {
				m.mark(s.node)
				row = search(s.table, held)
			}
			if s.op == pickRow {
				s = s.rows[row]
				continue
			}
			held = s.table.Cells[row].N

		case store:
			frame[s.index] = value.Value{N: held}
		case modify:
			check.Modify(s.a.read(held, frame, check))
		case setCheck:
			check[s.index] = s.a.read(held, frame, check)
		case tally:
			check.Tally(s.flag)
		case show:
			m.check.Shows[s.index] = value.Value{N: held}

		case drawTerm:
			held, ok = hand.Draw(s.term, s.flag)
		case drawAttribute:
			held, ok = hand.Draw(actor.Dice.Term(s.index), s.flag)
		case drawWritten:
			held, ok = s.drawWritten(held, frame, check, hand)
		case addExtra:
			ok = hand.Add(s.a.read(held, frame, check), s.flag)
		case settle:
			natural, extra := hand.Split()
			check[value.RollField] = natural
			check.Modify(extra)
		case askTotal:
			natural, extra := hand.Split()
			held = natural + extra
		case askSize:
			held = hand.Size()
		case askEnd:
			held, ok = hand.End(s.flag)
		case askMatches:
			held = hand.Matches()
		case askCount:
			held = hand.Count(dice.Range{Low: s.a.read(held, frame, check), High: s.b.read(held, frame, check)})
		}
		if !ok {
			return 0, false
		}
		s = s.after(held)
	}
	return held, true
}

// mark notes the node whose work is about to start, unless there is no machine.
func (m *Machine) mark(n *ir.Node) {
	if m != nil {
		m.at = n
	}
}

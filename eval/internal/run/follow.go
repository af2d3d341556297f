package run

import (
	"cmp"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/internal/whole"
)

// follow runs steps in the current frame, and returns the last number.
func (m *Machine) follow(s *step) (held int64) {
	var check *value.Numbers
	if m.check != nil {
		check = &m.check.Numbers
	}
	for s != nil {
		if s.op != invoke {
			if held, s = follow(s, held, m.stack[m.base:], check, m.Actor, nil, &m.at); s == nil {
				break
			}
		}
		held = s.fn(m)
		s = s.after(held)
	}
	return held
}

// follow runs steps until they end or one needs a machine, which it returns. Only light code has a
// hand. At is told of each node whose work can fail.
//
// Nothing here may keep the frame, the check or the hand, or light code's would leave Go's stack.
func follow(s *step, held int64, frame []value.Value, check *value.Numbers, actor *value.Character, hand *dice.Hand, at **ir.Node) (int64, *step) {
	for s != nil {
		var ok bool
		switch s.op {
		case invoke:
			return 0, s
		case loadHeld:
		case loadConstant:
			held = s.a.n
		case loadLocal:
			held = frame[s.a.n].N
		case loadCheck:
			held = check[s.a.n]
		case loadField:
			field := actor.Field(int(s.index))
			if field == nil || field.Ref != nil {
				return 0, s.slow
			}
			held = field.N
		case loadFieldOf:
			attribute := &frame[s.index]
			field := actor.Field(int(attribute.N))
			if field == nil || field.Ref != nil || attribute.Ref != nil {
				return 0, s.slow
			}
			held = field.N
		case among:
			held = s.set.Count(held)
		case amongField:
			field := actor.Field(int(s.index))
			if field == nil || field.Set() == 0 {
				return 0, s.slow
			}
			held = field.Set().Count(s.a.read(held, frame, check))

		case add:
			*at = s.node
			held = whole.Add(s.a.read(held, frame, check), s.b.read(held, frame, check))
		case subtract:
			*at = s.node
			held = whole.Sub(s.a.read(held, frame, check), s.b.read(held, frame, check))
		case multiply:
			*at = s.node
			held = whole.Mul(s.a.read(held, frame, check), s.b.read(held, frame, check))
		case either:
			// This is arithmetic because dice make a branch a poor bet for the processor.
			held = s.b.n + (s.a.n-s.b.n)*value.Bool(s.choice.has(held)).N
		case order:
			held = int64(cmp.Compare(s.a.read(held, frame, check), s.b.read(held, frame, check)))
		case compute:
			*at = s.node
			held = s.whole(s.a.read(held, frame, check), s.b.read(held, frame, check))
		case lookUp, pickRow:
			row := s.table.Indexed(held)
			if row < 0 {
				*at = s.node
				row = search(s.table, held)
			}
			if s.op == pickRow {
				held, s = 0, s.rows[row]
				continue
			}
			held = s.table.Cells[row].N

		case tally:
			check[value.TargetField] = s.a.read(held, frame, check)
			*at = s.node
			check.Tally(s.flag)
			held = check[value.MarginField]

		case drawTerm, drawAttribute, drawWritten:
			var term *dice.Term
			switch s.op {
			case drawTerm:
				term = s.term
			case drawAttribute:
				term = actor.Dice.Term(int(s.index))
			default:
				term = s.written(new(dice.Term), held, frame, check)
			}
			if !s.flag {
				if held, ok = hand.Total(term); !ok {
					return 0, s
				}
				break
			}
			if check[value.RollField], ok = hand.Keep(term); !ok {
				return 0, s
			}
			held, s = 0, s.next
			continue
		case drawSelective:
			if held, ok = hand.Select(s.term, s.flag); !ok {
				return 0, s
			}
			if s.flag {
				check[value.RollField] = held
			}
		case addExtra:
			if !hand.Add(s.a.read(held, frame, check), s.flag) {
				return 0, s
			}
		case settle:
			natural, extra := hand.Split()
			check.Modify(extra)
			check[value.RollField], s = natural, s.next
			continue
		case askTotal:
			natural, extra := hand.Split()
			held = natural + extra
		case askSize:
			held = hand.Size()
		case askEnd:
			if hand.Size() == 0 {
				return 0, s
			}
			held = hand.End(s.flag)
		case askMatches:
			if held, ok = hand.FewMatches(); !ok {
				held = hand.Matches()
			}
		case askCount:
			held = hand.Count(dice.Range{Low: s.a.read(held, frame, check), High: s.b.read(held, frame, check)})
		}
		// The tests for no sink and for one way out save more jumps than they cost.
		if s.sink != nowhere {
			switch s.sink {
			case intoModifier:
				*at = s.line
				check.Modify(held)
			case intoCheck:
				check[s.place] = held
			default:
				frame[s.place] = value.Value{N: held}
			}
		}
		if s.next == s.otherwise {
			s = s.next
		} else {
			s = s.after(held)
		}
	}
	return held, nil
}

package run

import (
	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/stdlib"
)

type rollFn func(m *Machine) *dice.Roll

func (c *compiler) roll(n *ir.Node) rollFn {
	switch {
	case isNatural(n):
		return func(m *Machine) *dice.Roll { return m.check.Roll }
	case n.Op == ir.Local:
		slot := n.Slot
		return func(m *Machine) *dice.Roll { return m.stack[m.base+slot].Roll() }
	case n.Op == ir.Roll:
		unrolled := c.dice(n.Args[0])
		return func(m *Machine) *dice.Roll {
			d := unrolled.get(m)
			m.at = n
			return m.Quick(d, m.Actor.Dice)
		}
	}
	made := c.value(n)
	return func(m *Machine) *dice.Roll { return made(m).Roll() }
}

// unrolled gives dice, which are most often constant.
type unrolled struct {
	constant *dice.Dice
	fn       valueFn
}

func (u *unrolled) get(m *Machine) *dice.Dice {
	if u.fn == nil {
		return u.constant
	}
	return u.fn(m).Dice()
}

func (c *compiler) dice(n *ir.Node) *unrolled {
	if n.Op == ir.Const {
		return &unrolled{constant: n.Value.Dice()}
	}
	return &unrolled{fn: c.value(n)}
}

func (c *compiler) total(n *ir.Node, last bool) intFn {
	if n.Args[0].Type.Kind == value.Roll {
		roll := c.roll(n.Args[0])
		return func(m *Machine) int64 { return roll(m).Total() }
	}
	unrolled := c.dice(n.Args[0])
	return func(m *Machine) int64 {
		d := unrolled.get(m)
		m.at = n
		switch {
		case m.Odds == nil:
			return m.Total(d)
		case m.enumerating():
			return m.Odds.Total(d, last && m.whole)
		}
		return m.Roll(d).Total()
	}
}

// ask compiles a question about a roll, which is charged for going through the faces.
func (c *compiler) ask(n *ir.Node) intFn {
	roll, question := c.roll(n.Args[0]), n.Question
	switch question.Measure {
	case dice.Size:
		return func(m *Machine) int64 { return roll(m).Ask(question) }
	case dice.Count:
		faces := c.value(n.Args[1])
		return func(m *Machine) int64 {
			r := roll(m)
			m.Charge(r.Size() / 4)
			return r.Count(faces(m).FaceSet())
		}
	}
	return func(m *Machine) int64 {
		r := roll(m)
		switch {
		case r.Small() && question.Measure == dice.Matches:
			return r.Matches()
		case r.Small():
			return r.End(question.Lowest)
		}
		if m.at = n; question.Measure != dice.Matches && r.Empty() {
			panic(stdlib.NoFaces())
		}
		m.Charge(dice.SortSteps(r.Size()))
		return r.Ask(question)
	}
}

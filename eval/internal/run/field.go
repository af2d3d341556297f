package run

import (
	"cmp"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/value"
)

// pin returns v with its attributes tied to the sheet of whoever is acting.
func (m *Machine) pin(t *value.Type, v value.Value) value.Value {
	switch t.Kind {
	case value.Attribute:
		if v.Ref == nil {
			v.Ref = m.Actor
		}
	case value.Dice:
		v.Ref = m.Resolve(v.Dice())
	case value.Sequence, value.Row:
		items := m.Room(len(v.Items()))
		for i, item := range v.Items() {
			items[i] = m.pin(t.ItemType(i), item)
		}
		return m.NewList(items)
	}
	return v
}

// character compiles a node whose sheet is about to be used.
func (c *compiler) character(n *ir.Node) func(m *Machine) *value.Character {
	if n.Op == ir.Actor {
		return func(m *Machine) *value.Character { return m.Actor }
	}
	named := c.value(n)
	return func(m *Machine) *value.Character { return m.Recast.of(named(m).Character()) }
}

// Recast gives the changed sheets of those of the ruleset's own characters that have them.
type Recast map[*value.Character]*value.Character

func (r Recast) of(character *value.Character) *value.Character {
	return cmp.Or(r[character], character)
}

func (c *compiler) pin(n *ir.Node) valueFn {
	owner, body := c.character(n.Args[0]), c.value(n.Args[1])
	return func(m *Machine) value.Value {
		actor, v := owner(m), body(m)
		actor, m.Actor, m.at = m.Actor, actor, n
		v = m.pin(n.Type, v)
		m.Actor = actor
		return v
	}
}

// ownField returns the field that a node reads, if it is always the same one of the actor's.
func ownField(n *ir.Node) (field int, own bool) {
	owner, which := n.Args[0], n.Args[1]
	return int(which.Value.N), owner.Op == ir.Actor && which.Op == ir.Const && which.Value.Ref == nil && !n.Stored
}

func (c *compiler) field(n *ir.Node) valueFn {
	owner, which := n.Args[0], n.Args[1]
	if field, own := ownField(n); own {
		return func(m *Machine) value.Value {
			if values := m.Actor.Values; field < len(values) {
				if _, unread := values[field].Ref.(*value.Unread); !unread {
					return values[field]
				}
			}
			m.at = n
			return m.Read(m.Actor, field)
		}
	}
	ownerOf, whichOf := c.character(owner), c.value(which)
	return func(m *Machine) value.Value {
		character, field := ownerOf(m), whichOf(m)
		if pinned, ok := field.Ref.(*value.Character); ok && owner.Op == ir.Actor {
			character = pinned
		}
		m.at = n
		if n.Stored {
			return m.read(character, character.Stored, int(field.N))
		}
		return m.Read(character, int(field.N))
	}
}

// numberField reads a number from the actor's sheet, where one that cannot be read has a Ref.
func (c *compiler) numberField(n *ir.Node, e exit) *step {
	general, which := unboxed(c.field(n)), n.Args[1]
	if field, own := ownField(n); own {
		return (&step{op: loadField, index: int32(field), exit: e}).orElse(general)
	}
	if n.Args[0].Op == ir.Actor && !n.Stored && which.Op == ir.Local {
		return (&step{op: loadFieldOf, index: int32(which.Slot), exit: e}).orElse(general)
	}
	return e.calling(general)
}

package run

import (
	"errors"
	"slices"

	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
)

// NoSheet acts in a constant, where no field can be read.
var NoSheet = value.NewCharacter("", 0)

var sheetRollsNothing = &Refusal{"a field's default or adjustment cannot roll dice", "move the roll to a rule or a check"}

// Read returns a field of a character, after its adjustments.
func (m *Machine) Read(character *value.Character, field int) value.Value {
	return m.read(character, character.Values, field)
}

// AttributeDice implements dice.Sheet.
func (m *Machine) AttributeDice(field int) *dice.Dice { return m.Read(m.Actor, field).Dice() }

func (m *Machine) read(character *value.Character, values []value.Value, field int) value.Value {
	if field < len(values) {
		if _, unread := values[field].Ref.(*value.Unread); !unread {
			return values[field]
		}
	}
	return m.readUnsettled(character, values, field)
}

func (m *Machine) readUnsettled(character *value.Character, values []value.Value, field int) value.Value {
	if field >= len(values) || m.Fields == nil {
		panic(fault.New("this must be the same for everyone, so it cannot read a character's sheet").
			Fix("make it a rule, or a field with a default"))
	}
	switch values[field] {
	case value.Pending:
		m.settle(character, field)
		return m.read(character, values, field)
	case value.Settling:
		circular := fault.New("%s depends on itself", m.Fields[field].Name).
			Fix("in an adjust line, write it for the value so far, or base(%s) for the stored one", m.Fields[field].Name)
		circular.Cause = errCircular
		panic(circular)
	case value.Missing:
		panic(missing(character, m.Fields[field].Name))
	}
	panic(values[field].Ref.(*value.Unread).Fault)
}

// errCircular makes a field that needs its own value fail at once, and not only when it is read.
var errCircular = errors.New("a field depends on itself")

func missing(character *value.Character, field string) *fault.Fault {
	switch {
	case character.Name != "":
		return fault.New("%s has no %s", fault.Short(character.Name), field).ByCaller().
			Fix("add %s to the character's sheet", field)
	case slices.ContainsFunc(character.Given, func(v value.Value) bool { return v != value.Missing }):
		return fault.New("this character has no %s", field).ByCaller().Fix("set %s too", field)
	}
	return fault.New("this needs a character's %s, but nobody is acting", field).ByCaller().
		Fix("start the line with a character's name and a colon")
}

// Settle works out the defaults and adjustments of a new character, once. A field that cannot be
// worked out keeps its fault until it is read.
func (m *Machine) Settle(character *value.Character) {
	m.Charge(len(m.Fields))
	for field := range m.Fields {
		if character.Values[field] == value.Pending {
			m.settle(character, field)
		}
		if d, isDice := character.Values[field].Ref.(*dice.Dice); isDice && m.Fields[field].IsAttribute {
			character.Dice.Set(field, d)
		}
	}
}

func (m *Machine) settle(character *value.Character, index int) {
	field := m.Fields[index]
	stored := character.Given[index]
	if stored == value.Missing && field.Default == nil || stored.Ref == nil && field.Adjustments == nil {
		character.Stored[index], character.Values[index] = stored, stored
		return
	}
	character.Stored[index], character.Values[index] = value.Settling, value.Settling
	saved, source := m.frame, m.Source
	m.Actor, m.Source = character, sheetRollsNothing
	failed := fault.Catch(func() {
		if stored == value.Missing {
			stored = m.Run(For(field.Default), nil).Keep()
		}
		character.Stored[index] = stored
		character.Values[index] = m.adjusted(character, index, stored)
	})
	m.frame, m.Source = saved, source
	if failed == nil {
		return
	}
	if failed.Cause != nil || m.Steps > m.Limits.Steps {
		panic(failed)
	}
	if !failed.Caller {
		failed = m.Place(failed, field.Span)
	}
	character.Values[index] = value.Of(&value.Unread{Fault: failed})
	if character.Stored[index] == value.Settling {
		character.Stored[index] = character.Values[index]
	}
}

func (m *Machine) adjusted(character *value.Character, index int, v value.Value) value.Value {
	stored := v
	for _, adjustment := range m.Fields[index].Adjustments {
		it := []value.Value{v}
		m.Charge(int(adjustment.Value.Body.Size))
		if adjustment.When != nil && m.Run(For(adjustment.When), it).N == 0 {
			continue
		}
		v = m.Run(For(adjustment.Value), it)
		if character.Adjusted == nil {
			character.Adjusted = map[int][]string{}
		}
		character.Adjusted[index] = append(character.Adjusted[index], adjustment.Label)
	}
	if d, isDice := v.Ref.(*dice.Dice); isDice && m.Fields[index].IsAttribute {
		v.Ref = m.Resolve(d) // so that an attribute's dice never name another attribute
	}
	// Characters that share their dice take less memory, and roll faster for it.
	if t := m.Fields[index].Type; t.OneOf != nil {
		if place := m.Index(t, t.OneOf, v); place >= 0 {
			return t.OneOf[place]
		}
	}
	if v == stored {
		return v
	}
	return v.Keep()
}

package session

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-lang/houserule/eval"
)

// Set turns a setting, or changes a field of one character: the one named, or else who acts now.
// It also returns the change in words.
func (s *Session) Set(ctx context.Context, given Assignment) (*Session, string, error) {
	next, known := s.stepFor(given.Name, eval.Expr(given.Expr))
	if !known {
		return nil, "", knownToAny([]*Session{s}, given.Name)
	}
	if next.kind == setting {
		changed, err := build(ctx, s.with(next))
		if err != nil {
			return nil, "", err
		}
		entry, _ := find(changed.rules.Describe().Settings, next.name)
		return changed, entry.Name + " = " + entry.Value, nil
	}
	if next.kind == actingField {
		next.kind, next.who = field, s.ActorName()
	}
	value, err := s.fieldValue(ctx, next, given.Expr)
	if err != nil {
		return nil, "", err
	}
	// The value is kept, since a let that the expression names may change. A character is kept by name.
	if entry, _ := find(s.rules.Fields(), next.name); !strings.HasSuffix(entry.Type, "character") {
		next.value = value
	}
	changed, err := build(ctx, s.with(next))
	if next.who == "" {
		return changed, fmt.Sprintf("%s = %s, when no named character acts", next.name, value), err
	}
	return changed, fmt.Sprintf("%s: %s = %s", next.who, next.name, value), err
}

// fieldValue works out a field's new value, which may read the sheet as it is now: hp - 3.
func (s *Session) fieldValue(ctx context.Context, change step, expr string) (eval.Value, error) {
	owner, err := s.apply(change, nil)
	if err != nil {
		if change.value = s.fromSheet(ctx, change, expr); change.value != nil {
			owner, err = s.apply(change, nil)
		}
	}
	if err != nil {
		return eval.Value{}, err
	}
	return entryOf(owner, change.name).Base, nil
}

// fromSheet returns nil unless the expression has a value for the field's owner without rolling.
// It also does for an adjusted field, which would otherwise be stored adjusted, and adjusted again.
func (s *Session) fromSheet(ctx context.Context, change step, expr string) any {
	owner, err := s.Character(change.who)
	if err != nil || owner == nil {
		return nil
	}
	if now := entryOf(owner, change.name); now.Value.String() != now.Base.String() {
		return nil
	}
	result, err := s.rules.With(eval.Seed(0)).Roll(ctx, owner, expr) // not from the session's own dice
	if err != nil || len(result.Details().Dice) > 0 {
		return nil
	}
	return result.Value()
}

func entryOf(character *eval.Character, name string) eval.SheetEntry {
	sheet := character.Sheet()
	return sheet[slices.IndexFunc(sheet, func(e eval.SheetEntry) bool { return e.Name == name })]
}

// Package value holds the values that rules work with, their types, and the memory they live in.
package value

import (
	"encoding/binary"
	"fmt"

	"github.com/houserule-lang/houserule/internal/dice"
)

// Value is any value. Its type is known statically, and says which parts are in use:
//
//	number, flag          N
//	a name                N, its place in its Enum
//	attribute             N, its place; Ref, the *Character that it is pinned to, if any
//	fraction              see [Ratio]
//	text                  Ref, a string
//	the rest              Ref, a *dice.Dice, *dice.Roll, *dice.FaceSet, *List, *Record or *Character
type Value struct {
	N   int64
	Ref any
}

// Of returns the value that is just a reference.
func Of(ref any) Value { return Value{Ref: ref} }

// Bool returns a flag.
func Bool(b bool) Value {
	var n int64
	if b {
		n = 1
	}
	return Value{N: n}
}

// Text returns the string of a text.
func (v Value) Text() string { return v.Ref.(string) }

// Dice returns the dice of a dice value.
func (v Value) Dice() *dice.Dice { return v.Ref.(*dice.Dice) }

// Roll returns the roll of a roll value.
func (v Value) Roll() *dice.Roll { return v.Ref.(*dice.Roll) }

// FaceSet returns the faces that a rule asks about.
func (v Value) FaceSet() *dice.FaceSet { return v.Ref.(*dice.FaceSet) }

// Items returns the items of a list, or the cells of a row.
func (v Value) Items() []Value { return v.Ref.(*List).Items }

// Record returns the result of a check.
func (v Value) Record() *Record { return v.Ref.(*Record) }

// Character returns the character of a character value.
func (v Value) Character() *Character { return v.Ref.(*Character) }

// List is a list, or a table's row.
type List struct {
	Items []Value
	size  int
	// set is worked out for a list that lasts.
	set Set
}

// Set has a bit for each of some small numbers or names. The zero Set stands for one that is not known.
type Set uint64

const knownSet = 63

func setOf(items []Value) Set {
	set := Set(1 << knownSet)
	for _, item := range items {
		if item.Ref != nil || uint64(item.N) >= knownSet {
			return 0
		}
		set |= 1 << item.N
	}
	return set
}

// Set returns the items of a list, if they are known to be small numbers or names.
func (v *Value) Set() Set {
	if list, ok := v.Ref.(*List); ok {
		return list.set
	}
	return 0
}

// Count returns 1 for a number that is in the set, and otherwise 0.
func (s Set) Count(n int64) int64 { return int64(s << 1 >> 1 >> uint64(n) & 1) }

// ListOf returns a list that keeps items as its own.
func ListOf(items []Value) Value { return Of(&List{items, sizeOf(items), setOf(items)}) }

func sizeOf(items []Value) int {
	size := len(items)
	for i := range items {
		if items[i].Ref != nil {
			size += items[i].Size()
		}
	}
	return size
}

// Size bounds the work of going through everything that a value holds. Sharing does not lessen
// it, so that a list of a list of a list… cannot hide its cost.
func (v Value) Size() int {
	switch ref := v.Ref.(type) {
	case string:
		return len(ref) / 64
	case *List:
		return ref.size
	case *dice.Dice:
		return ref.Size
	case *dice.Roll:
		return ref.Size()
	case *Record:
		return ref.Size
	case *bigRatio:
		return ref.words()
	}
	return 0
}

// Keep returns a copy that outlives the evaluation's memory, and is safe to share.
func (v Value) Keep() Value {
	switch ref := v.Ref.(type) {
	case *dice.Dice:
		v.Ref = ref.Keep()
	case *dice.Roll:
		v.Ref = ref.Keep()
	case *dice.FaceSet:
		v.Ref = ref.Keep()
	case *List:
		v.Ref = &List{keepAll(ref.Items), ref.size, setOf(ref.Items)}
	case *Record:
		record := *ref
		record.Roll, record.Shows = ref.Roll.Keep(), keepAll(ref.Shows)
		v.Ref = &record
	}
	return v
}

func keepAll(values []Value) []Value {
	kept := make([]Value, len(values))
	for i, v := range values {
		kept[i] = v.Keep()
	}
	return kept
}

// AppendKey appends bytes that are equal only when two values of one type are interchangeable.
// Of a check's result it covers the fields that read lists.
func (v Value) AppendKey(key []byte, read func(*Shape) []int) []byte {
	key = binary.AppendVarint(key, v.N)
	switch ref := v.Ref.(type) {
	case nil:
		return append(key, 0)
	case int64:
		return binary.AppendVarint(append(key, 1), ref)
	case string:
		return append(binary.AppendUvarint(key, uint64(len(ref))), ref...)
	case *dice.Dice:
		return ref.AppendKey(key)
	case *dice.Roll:
		return ref.AppendKey(key)
	case *Character:
		return binary.AppendUvarint(append(key, 1), ref.id)
	case *List:
		key = binary.AppendUvarint(key, uint64(len(ref.Items)))
		for _, item := range ref.Items {
			key = item.AppendKey(key, read)
		}
		return key
	case *Record:
		fields := read(ref.Shape)
		key = binary.AppendUvarint(key, uint64(len(fields)))
		for _, field := range fields {
			key = ref.Field(field).AppendKey(key, read)
		}
		return key
	}
	return fmt.Appendf(append(key, 2), "%v;", v.Ref)
}

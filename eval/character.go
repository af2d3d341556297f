package eval

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"weak"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/lang"
)

// Character is a sheet that is bound to one load of some rules.
type Character struct {
	core  *core
	sheet *value.Character
}

// NewCharacter binds a character, whose name may be empty. Fields is nil, a map with string keys,
// or a struct with tags such as `houserule:"level"` or `houserule:"STR,omitempty"`. A key is a
// field's name or label, in any case.
//
// A value is data as people write it, and is never evaluated: 15, "15" or 15.0; "d8", or 8 where
// only dice fit; true or "yes"; a name; a slice, text with commas, or a map of flags for a list.
// Nil and "" leave the field out, as does a dash where that is no value.
// An [Expr], a [Value], a [Foreign] or a *Character may stand for data.
func (r *Rules) NewCharacter(name string, fields any) (*Character, error) {
	return r.bind(r.blankSheet(name), fields)
}

// Change returns a character like c, with some fields changed, or a nameless one if c is nil.
// Fields is as for [Rules.NewCharacter].
func (r *Rules) Change(c *Character, fields any) (*Character, error) {
	if c == nil {
		return r.NewCharacter("", fields)
	}
	if c.core != r.core {
		return nil, errorsOf(foreignCharacter())
	}
	sheet := value.NewCharacter(c.sheet.Name, len(r.program.Fields))
	copy(sheet.Given, c.sheet.Given)
	return r.bind(sheet, fields)
}

func (r *Rules) bind(sheet *value.Character, fields any) (*Character, error) {
	entries, ok := entriesOf(fields)
	if !ok {
		return nil, errorsOf(fault.New("a character's fields must be a map or a struct, not %T", fields))
	}
	b := binder{rules: r, ctx: context.Background()}
	b.begin(sheet)
	for key, data := range entries {
		b.give("", Datum{Key: key, Value: data})
	}
	if b.mistakes != nil {
		slices.SortStableFunc(b.mistakes, func(a, b *Error) int { return cmp.Compare(a.Field, b.Field) })
		return nil, b.mistakes
	}
	if err := r.settle(b.ctx, sheet); err != nil {
		return nil, err
	}
	return &Character{r.core, sheet}, nil
}

// Fields describes the fields of a sheet, as [Rules.Describe] does. All the Rules of one load give
// the same slice, which must not be changed.
func (r *Rules) Fields() []Entry {
	load := weak.Make(r.core)
	if fields, ok := fieldsByLoad.Load(load); ok {
		return fields.([]Entry)
	}
	var described []Entry
	for _, s := range r.program.FieldSymbols() {
		described = append(described, describe(s))
	}
	fields, raced := fieldsByLoad.LoadOrStore(load, described)
	if !raced {
		runtime.AddCleanup(r.core, func(load weak.Pointer[core]) { fieldsByLoad.Delete(load) }, load)
	}
	return fields.([]Entry)
}

var fieldsByLoad sync.Map

// entriesOf goes through a map or a tagged struct.
func entriesOf(fields any) (iter.Seq2[string, any], bool) {
	plain, isPlain := fields.(map[string]any)
	v := reflect.Indirect(reflect.ValueOf(fields))
	switch {
	case isPlain || fields == nil:
		return maps.All(plain), true
	case v.Kind() == reflect.Struct:
		return taggedFields(v), true
	case v.Kind() != reflect.Map || v.Type().Key().Kind() != reflect.String:
		return nil, false
	}
	return func(yield func(string, any) bool) {
		for key, item := range v.Seq2() {
			if !yield(key.String(), item.Interface()) {
				return
			}
		}
	}, true
}

func taggedFields(v reflect.Value) iter.Seq2[string, any] {
	return func(yield func(string, any) bool) {
		for _, field := range taggedIn(v.Type()) {
			item, err := v.FieldByIndexErr(field.index)
			if err != nil || field.omitEmpty && item.IsZero() { // err: an embedded pointer is nil
				continue
			}
			if !yield(field.key, item.Interface()) {
				return
			}
		}
	}
}

type taggedField struct {
	key       string
	index     []int
	omitEmpty bool
}

var taggedByType sync.Map

func taggedIn(t reflect.Type) (fields []taggedField) {
	if known, ok := taggedByType.Load(t); ok {
		return known.([]taggedField)
	}
	for _, field := range reflect.VisibleFields(t) {
		key, option, _ := strings.Cut(field.Tag.Get("houserule"), ",")
		if key != "" && key != "-" && field.IsExported() {
			fields = append(fields, taggedField{looseKey(key), field.Index, option == "omitempty"})
		}
	}
	taggedByType.Store(t, fields)
	return fields
}

// ReadCharacters reads a .rules file that holds only character blocks.
func (r *Rules) ReadCharacters(ctx context.Context, name, source string) ([]*Character, error) {
	file, diagnostics := lang.ParseFile(ctx, name, source, parserLimits(&r.limits))
	sheets, mistakes := r.program.CharacterFile(r.config(ctx), file, (*outside)(r))
	if mistakes = append(faultsOf(diagnostics...), mistakes...); mistakes != nil {
		return nil, errorsOf(inFileOrder(mistakes, nil)...)
	}
	return r.settled(ctx, sheets)
}

// overlaid returns c with the fields that are given on top of its own.
func (c *Character) overlaid(given []value.Value) (*Character, error) {
	sheet := value.NewCharacter(c.sheet.Name, len(given))
	for i, v := range given {
		if sheet.Given[i] = v; v == value.Missing {
			sheet.Given[i] = c.sheet.Given[i]
		}
	}
	return &Character{c.core, sheet}, c.core.settle(context.Background(), sheet)
}

// relink points the fields that name a character at the one that now has that name, after an
// overlay has replaced some, and works out again what depends on them.
func (r *Rules) relink() error {
	namesOne := func(field *ir.SheetField) bool { return field.Type.Innermost().Kind == value.Person }
	if !slices.ContainsFunc(r.program.Fields, namesOne) {
		return nil
	}
	earlier := r.Characters()
	sheets := make([]*value.Character, len(earlier))
	for i, character := range earlier {
		sheets[i] = r.blankSheet(character.Name())
		r.cast[r.order[i]] = &Character{r.core, sheets[i]}
	}
	for i, character := range earlier {
		for place, field := range r.program.Fields {
			v := character.sheet.Given[place]
			if v != value.Missing && namesOne(field) {
				v = r.relinked(v, field.Type)
			}
			sheets[i].Given[place] = v
		}
	}
	return r.settle(context.Background(), sheets...)
}

func (r *Rules) relinked(v value.Value, t *value.Type) value.Value {
	if t.Kind == value.Sequence {
		items := slices.Clone(v.Items())
		for i, item := range items {
			items[i] = r.relinked(item, t.Elem)
		}
		return value.ListOf(items)
	}
	if current := r.find(v.Character().Name); current != nil {
		return value.Of(current.sheet)
	}
	return v
}

// Name returns the character's name.
func (c *Character) Name() string { return c.sheet.Name }

// Value returns the character as an argument, or the zero Value for nil.
func (c *Character) Value() Value {
	if c == nil {
		return Value{}
	}
	return Value{c.core, value.CharacterType, value.Of(c.sheet)}
}

// SheetEntry is one field of a character.
type SheetEntry struct {
	Name  string `json:"name"`
	Label string `json:"label,omitempty"`
	// Value is how the field reads, and Base how it is stored. Both are zero when it cannot be read.
	Value Value `json:"value,omitzero"`
	Base  Value `json:"base,omitzero"`
	// Adjustments labels the "adjust" lines that applied.
	Adjustments []string `json:"adjustments,omitempty"`
	// Given is false for a field that has its default, or is missing.
	Given bool `json:"given"`
}

// Sheet returns every field of the character, the attributes first.
func (c *Character) Sheet() []SheetEntry {
	entries := make([]SheetEntry, len(c.sheet.Values))
	for i, field := range c.core.program.Fields {
		read := func(v value.Value) Value {
			if _, unread := v.Ref.(*value.Unread); unread {
				return Value{}
			}
			return Value{c.core, field.Type.Wide(), v}
		}
		entries[i] = SheetEntry{
			Name: field.Name, Label: field.Label, Value: read(c.sheet.Values[i]), Base: read(c.sheet.Stored[i]),
			Adjustments: slices.Clone(c.sheet.Adjusted[i]), Given: c.sheet.Given[i] != value.Missing,
		}
	}
	return entries
}

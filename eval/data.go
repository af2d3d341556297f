package eval

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-lang/houserule/eval/internal/run"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
)

// Expr is a value written in the rules language, such as "[slow]" or "d8", where data is expected.
type Expr string

// Foreign is data from another tool, whose lists may hold names that these rules do not know. Those
// are passed over, and given to Unknown.
type Foreign struct {
	Data    any
	Unknown func(name string)
}

// asExpr returns the source of data that is to be evaluated.
func asExpr(data any) (string, bool) {
	switch data := data.(type) {
	case Expr:
		return string(data), true
	case Value:
		if data.t != nil && data.t.Innermost().Kind != value.Text && data.t.Kind != value.Person {
			return value.Literal(data.t, data.v), true
		}
	}
	return "", false
}

// saysNothing reports whether text is what people put in a cell that does not apply, and is not one
// of the type's own values.
func saysNothing(text string, t *value.Type) bool {
	if len(text) > len("none") {
		return false
	}
	switch strings.ToLower(text) {
	case "-", "–", "—", "n/a":
		return true
	case "none":
		if t.Enum == nil {
			return true
		}
		_, isMember := t.Enum.Find("none")
		return !isMember
	}
	return false
}

// leavesOut reports whether data gives no value to a field.
func leavesOut(data any, t *value.Type) bool {
	text, isText := data.(string)
	mayBeMeant := t.Kind == value.Text || t.Kind == value.Flag || t.Kind == value.Sequence
	return isBlank(data) || isText && !mayBeMeant && saysNothing(strings.TrimSpace(text), t)
}

func isBlank(data any) bool {
	switch data := data.(type) {
	case Foreign:
		return isBlank(data.Data)
	case string:
		return strings.TrimSpace(data) == ""
	case Value:
		return data.t == nil
	}
	v := reflect.ValueOf(data)
	return data == nil || v.Kind() == reflect.Pointer && v.IsNil()
}

var jsonNumber = reflect.TypeFor[json.Number]()

// A converter turns data into a value of a declared type. It panics with a fault.
type converter struct {
	core        *core
	rules       *Rules // nil while loading
	peers       *peers
	owner, what string
	isAttribute bool
	inList      bool
	unknown     func(string)
}

func (c *converter) subject() string {
	if c.owner == "" {
		return c.what
	}
	return fault.Short(c.owner) + "'s " + c.what
}

func (c *converter) refuse(data any, wanted string) *fault.Fault {
	shown := "a list or an object"
	switch v := reflect.ValueOf(data); v.Kind() {
	case reflect.Map, reflect.Slice, reflect.Array, reflect.Struct:
	case reflect.String:
		if shown = fault.Short(v.String()); v.Type() != jsonNumber {
			shown = strconv.Quote(shown)
		}
	case reflect.Invalid:
		shown = "empty"
	default:
		shown = fmt.Sprint(data)
	}
	if c.inList {
		return fault.New("%s has %s, which is not %s", c.subject(), shown, wanted)
	}
	return fault.New("%s is %s, but must be %s", c.subject(), shown, wanted)
}

func (c *converter) convert(data any, t *value.Type) value.Value {
	v := c.wide(data, t)
	if !t.Narrow() || t.Bounds != nil && t.Bounds.Has(v.N) || slices.Contains(t.OneOf, v) {
		return v
	}
	var misfit string
	c.withEnv(func(e *value.Env) { misfit = e.Misfit(t, v) })
	if misfit != "" {
		panic(fault.New("%s is %s", c.subject(), misfit))
	}
	return v
}

func (c *converter) withEnv(work func(*value.Env)) {
	m, pooled := c.core.machines.Get().(*run.Machine)
	if pooled {
		defer c.core.machines.Put(m)
	} else {
		m = newMachine(&c.core.limits, nil)
	}
	m.Start(context.Background(), run.NoSheet, nil)
	work(&m.Env)
}

// wide converts data without looking at what narrows the type.
func (c *converter) wide(data any, t *value.Type) value.Value {
	switch d := data.(type) {
	case Foreign:
		c.unknown = d.Unknown
		return c.wide(d.Data, t)
	case Value:
		if t.Kind != value.Person || d.t != value.CharacterType {
			return c.wide(d.Any(), t)
		}
		data = &Character{d.core, d.v.Character()}
	}
	if character, ok := data.(*Character); ok && t.Kind == value.Person {
		if character == nil || character.core != c.core {
			panic(foreignCharacter())
		}
		return value.Of(character.sheet)
	}
	v := reflect.Indirect(reflect.ValueOf(data))
	if t.Kind == value.Sequence {
		return c.list(v, t.Elem)
	}
	if v.IsValid() {
		data = v.Interface()
	}
	text, ok := scalarText(v)
	if number, isJSON := data.(json.Number); isJSON && t.Kind != value.Text {
		text = plainNumber(number)
	}
	if !ok {
		panic(c.refuse(data, t.Noun()))
	}
	return c.scalar(strings.TrimSpace(text), data, t)
}

func scalarText(v reflect.Value) (string, bool) {
	switch {
	case v.Kind() == reflect.String:
		return v.String(), true
	case v.Kind() == reflect.Bool:
		return strconv.FormatBool(v.Bool()), true
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10), true
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10), true
	case v.CanFloat() && !math.IsInf(v.Float(), 0) && !math.IsNaN(v.Float()):
		return strconv.FormatFloat(v.Float(), 'f', -1, v.Type().Bits()), true
	}
	return "", false
}

var flagWords = map[string]bool{
	"true": true, "yes": true, "y": true, "x": true, "1": true, "on": true, "✓": true, "✔": true, "☑": true, "✅": true,
	"false": false, "no": false, "n": false, "0": false, "off": false, "-": false, "–": false, "—": false, "☐": false, "": false,
}

func (c *converter) scalar(text string, data any, t *value.Type) value.Value {
	switch t.Kind {
	case value.Number:
		if n, ok := wholeNumber(text); ok {
			return value.Value{N: n}
		}
		panic(c.refuse(data, "a whole number").Fix("%s", numberHint(text, "write one plain number: data is never worked out as a sum")))
	case value.Fraction:
		return c.fraction(text, data)
	case value.Flag:
		if b, ok := flagWords[strings.ToLower(text)]; ok {
			return value.Bool(b)
		}
		if n, ok := wholeNumber(text); ok && (n == 0 || n == 1) {
			return value.Bool(n == 1)
		}
		panic(c.refuse(data, "yes or no"))
	case value.Text:
		c.fitText(text)
		return value.Of(printable(text))
	case value.Dice:
		return c.dice(text, data, t)
	case value.Person:
		if c.rules != nil {
			return value.Of(c.character(text, data))
		}
	}
	if t.Enum == nil {
		panic(c.refuse(data, t.Noun()))
	}
	place, known := memberNamed(t, text)
	if !known {
		names := t.Enum.Names()
		panic(suggest(c.refuse(data, t.Noun()).Fix("it can be %s", fault.Series(names, "or")), text, names))
	}
	return value.Value{N: int64(place)}
}

func (c *converter) fitText(text string) {
	if most := c.core.limits.TextBytes; len(text) > most {
		panic(fault.New("%s is more than %s bytes of text, which is the limit", c.subject(), fault.Count(most)))
	}
}

func (c *converter) character(name string, data any) *value.Character {
	if peer := c.peers.find(name); peer != nil {
		return peer
	}
	if character := c.rules.find(name); character != nil {
		return character.sheet
	}
	if c.peers == nil {
		panic(c.refuse(data, "a character that is already loaded").Fix("%s", c.rules.noSuchCharacter(name).Hint))
	}
	mistake := c.refuse(data, "a character that is here or already loaded").Fix("add that character, or load its file first")
	panic(suggest(mistake, name, c.peers.namesAfter(c.rules.Characters())))
}

func memberNamed(t *value.Type, text string) (int, bool) {
	if place, ok := t.Enum.Find(text); ok {
		return place, true
	}
	key := looseKey(text)
	if place, ok := t.Enum.Find(key); ok {
		return place, true
	}
	place := -1
	switch t.Kind { // only attributes have labels, and only rungs have numbers
	case value.Attribute:
		place = slices.IndexFunc(t.Enum.Members, func(m value.Member) bool { return m.Label != "" && looseKey(m.Label) == key })
	case value.Rung:
		if n, isNumber := wholeNumber(text); isNumber {
			place = slices.IndexFunc(t.Enum.Members, func(m value.Member) bool { return m.Number == n })
		}
	}
	return place, place >= 0
}

package eval

import (
	"context"
	"strings"

	"github.com/houserule-lang/houserule/internal/budget"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
)

// A Draft is a character as a file has it, for [Rules.NewCharacters].
type Draft struct {
	Name   string
	File   string // for errors
	Fields []Datum
}

// A Datum is one value of a [Draft]. Key and Value are as for [Rules.NewCharacter].
type Datum struct {
	Key   string
	Value any
	Line  int // for errors
}

// MostMistakes is how many mistakes in data are reported before the rest is left unread.
const MostMistakes = 100

// NewCharacters binds characters whose fields may name each other, and reports the mistakes of all
// of them at once. They share one budget, [Limits].LoadSteps, for working out their fields.
func (r *Rules) NewCharacters(ctx context.Context, drafts []Draft) ([]*Character, error) {
	sheets := make([]*value.Character, len(drafts))
	for i, draft := range drafts {
		if err := ctx.Err(); err != nil {
			return nil, errorsOf(budget.Stopped(err))
		}
		sheets[i] = r.blankSheet(draft.Name)
	}
	b := binder{rules: r, ctx: ctx, peers: &peers{sheets: sheets}}
	for i, draft := range drafts {
		if err := ctx.Err(); err != nil {
			return nil, errorsOf(budget.Stopped(err))
		}
		b.begin(sheets[i])
		for _, datum := range draft.Fields {
			if b.give(draft.File, datum); len(b.mistakes) >= MostMistakes {
				return nil, b.mistakes
			}
		}
	}
	if b.mistakes != nil {
		return nil, b.mistakes
	}
	return r.settled(ctx, sheets)
}

// NewError makes an error for a reader of character data, with its text made safe for a terminal.
// The hint and the cause may be empty.
func NewError(message, hint string, cause error) *Error {
	mistake := fault.New("%s", message).Fix("%s", hint)
	mistake.Cause = cause
	return errorOf(mistake)
}

func (r *Rules) blankSheet(name string) *value.Character {
	return value.NewCharacter(oneLine(strings.TrimSpace(name)), len(r.program.Fields))
}

func (r *Rules) settled(ctx context.Context, sheets []*value.Character) ([]*Character, error) {
	if err := r.settle(ctx, sheets...); err != nil {
		return nil, err
	}
	characters := make([]*Character, len(sheets))
	for i, sheet := range sheets {
		characters[i] = &Character{r.core, sheet}
	}
	return characters, nil
}

// peers are the characters that are being bound together.
type peers struct {
	sheets []*value.Character
	byKey  map[string]*value.Character // made on first use, as few sheets name a character
}

func (p *peers) find(name string) *value.Character {
	if p == nil {
		return nil
	}
	if p.byKey == nil {
		p.byKey = make(map[string]*value.Character, len(p.sheets))
		for _, sheet := range p.sheets {
			p.byKey[looseKey(sheet.Name)] = sheet
		}
	}
	return p.byKey[looseKey(name)]
}

// namesAfter lists the names of some other characters, and then those of the peers.
func (p *peers) namesAfter(others []*Character) []string {
	names := make([]string, 0, len(others)+len(p.sheets))
	for _, other := range others {
		names = append(names, other.Name())
	}
	for _, sheet := range p.sheets {
		names = append(names, sheet.Name)
	}
	return names
}

// A binder puts data on one sheet after another, and collects the mistakes.
type binder struct {
	rules    *Rules
	ctx      context.Context
	peers    *peers
	sheet    *value.Character
	given    []bool
	mistakes Errors
}

func (b *binder) begin(sheet *value.Character) {
	b.sheet, b.given = sheet, append(b.given[:0], make([]bool, len(sheet.Given))...)
}

func (b *binder) give(file string, datum Datum) {
	field, faults := b.convert(datum.Key, datum.Value)
	for _, f := range faults {
		mistake := errorOf(f)
		mistake.Character, mistake.Field = b.sheet.Name, oneLine(fault.Short(field))
		if file != "" || datum.Line != 0 {
			mistake.File, mistake.Line, mistake.Column, mistake.EndColumn = oneLine(file), datum.Line, 0, 0
		}
		b.mistakes = append(b.mistakes, mistake)
	}
}

// convert puts one value on the sheet, and returns the field's name and any mistakes.
func (b *binder) convert(key string, data any) (string, []*fault.Fault) {
	r := b.rules
	place, known := r.fields[key]
	if !known {
		place, known = r.fields[looseKey(key)]
	}
	if !known {
		return key, []*fault.Fault{r.noSuchField(key)}
	}
	field := r.program.Fields[place]
	if b.given[place] {
		return field.Name, []*fault.Fault{fault.New("%s is given twice", field.Name).Fix("keep its name or its label, not both")}
	}
	b.given[place] = true
	c := converter{core: r.core, rules: r, peers: b.peers, owner: b.sheet.Name, what: field.Name, isAttribute: field.IsAttribute}
	if source, isExpr := asExpr(data); isExpr {
		n, mistakes := r.constant(b.ctx, source, field.Type, c.subject())
		if mistakes == nil {
			b.sheet.Given[place] = n.Value
		}
		return field.Name, mistakes
	}
	if leavesOut(data, field.Type) {
		return field.Name, nil
	}
	if mistake := fault.Catch(func() { b.sheet.Given[place] = c.convert(data, field.Type) }); mistake != nil {
		return field.Name, []*fault.Fault{mistake}
	}
	return field.Name, nil
}

func (r *Rules) noSuchField(key string) *fault.Fault {
	var names []string
	for _, field := range r.program.Fields {
		names = append(names, field.Name)
	}
	mistake := fault.New("a character has no field called %q", fault.Short(key))
	if len(names) > 0 {
		mistake.Fix("there is %s", fault.Series(names, "and"))
	}
	return suggest(mistake, key, names)
}

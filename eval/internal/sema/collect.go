package sema

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/lang"
	"github.com/houserule-lang/houserule/stdlib"
)

const meetOrBeat = "meet_or_beat"

var preludeUnit = sync.OnceValue(func() *Unit {
	file, _ := lang.ParseFile(context.Background(), "prelude.rules", stdlib.Prelude, lang.Limits{})
	return &Unit{File: file}
})

func (c *checker) declareLibrary(hosts []Host) {
	c.Outcome = &value.Type{Kind: value.Outcome, Enum: &value.Enum{Name: "outcome"}}
	for place, name := range []string{value.Fumble: "fumble", value.Failure: "failure", value.Success: "success", value.Critical: "critical"} {
		c.declareOutcome(&lang.Name{Text: name, Key: name}, place >= value.Success, nil)
	}
	for _, decl := range preludeUnit().File.Decls {
		check := decl.(*lang.Check)
		c.library[check.Name.Key] = &Symbol{Kind: Check, Name: check.Name, Help: check.Help, Parts: []Part{{decl, preludeUnit()}}}
	}
	for i, host := range hosts {
		name := &lang.Name{Text: host.Name, Key: lang.Fold(host.Name)}
		c.library[name.Key] = &Symbol{Kind: Function, Name: name, Help: host.Help, Type: host.Result, host: &hosts[i], state: resolved}
	}
}

// collect enters a unit's names. Its changes come after its declarations, in whatever order they
// are written.
func (c *checker) collect(unit *Unit) {
	c.Help, c.units[unit.File.Source] = cmp.Or(unit.File.Help, c.Help), unit
	for _, change := range []lang.Change{lang.Declare, lang.Override, lang.Amend} {
		for _, decl := range unit.File.Decls {
			if decl.Head().Change == change && !c.halted {
				c.charge(decl.Head().Span, nodeSteps)
				c.collectDecl(Part{decl, unit})
			}
		}
		if change == lang.Declare {
			c.declareBroken(unit.File.Broken...)
		}
	}
}

func (c *checker) declareBroken(names ...*lang.Name) {
	for _, name := range names {
		if c.hasBrokenNames = true; c.names[name.Key] == nil {
			c.names[name.Key] = &Symbol{Kind: unknown, Name: name, Type: value.InvalidType, state: resolved}
		}
	}
}

func (c *checker) collectDecl(part Part) {
	switch d := part.Decl.(type) {
	case *lang.Title:
		c.Title = d.Text.Value
	case *lang.Setting:
		c.enter(Setting, d.Name, part)
	case *lang.Rule:
		c.enter(Rule, d.Name, part)
	case *lang.Table:
		if s := c.enter(Table, d.Name, part); s != nil && d.Change == lang.Amend && d.On != nil {
			c.changes = append(c.changes, change{s, "the dice", part.Unit, d.On.Place(), true})
		}
	case *lang.Check:
		if s := c.enter(Check, d.Name, part); s != nil {
			c.noteLines(s, d, part.Unit)
			if d.Default && !s.Default {
				s.Default, c.defaults = true, append(c.defaults, s)
			}
		}
	case *lang.Choice:
		c.enterEntries(c.enter(Choice, d.Name, part), d.Members, part)
	case *lang.Ladder:
		c.enterEntries(c.enter(Ladder, d.Name, part), d.Rungs, part)
	case *lang.Character:
		c.enter(Character, d.Name, part)
	case *lang.Outcomes:
		for _, name := range d.Names {
			c.declareOutcome(name, d.Succeeds, &part)
		}
	case *lang.Attributes:
		c.collectAttributes(d, part)
	case *lang.Sheet:
		for _, field := range d.Fields {
			c.collectField(Field, field, part)
		}
	}
}

func (c *checker) declareOutcome(name *lang.Name, succeeds bool, part *Part) {
	s := c.declare(Outcome, name, part)
	if s != nil {
		s.Type, s.Value.N = c.Outcome, int64(len(c.Outcome.Enum.Members))
		c.Outcome.Enum.Add(name.Key, value.Member{Name: name.Text, Succeeds: succeeds})
	}
}

// declare adds a new name, or returns nil if it is taken.
func (c *checker) declare(kind Kind, name *lang.Name, part *Part) *Symbol {
	if taken := c.names[name.Key]; taken != nil {
		c.reportTaken(kind, name, taken, part)
		return nil
	}
	s := &Symbol{Kind: kind, Name: name}
	if part != nil {
		s.Parts, s.Help = []Part{*part}, part.Decl.Head().Help
	}
	c.names[name.Key], c.Symbols = s, append(c.Symbols, s)
	return s
}

func (c *checker) reportTaken(kind Kind, name *lang.Name, taken *Symbol, part *Part) {
	if taken.Kind == unknown {
		return
	}
	mistake := c.fail(name.Span, "%s is already %s%s", name.Text, taken.Kind.noun(), where(taken.Name.Span, name.Span))
	switch {
	case kind == Outcome && taken.Name.Source == nil:
		mistake.Fix("fumble, failure, success and critical always exist: leave this one out")
	case kind == Field && taken.Kind == Choice || kind == Choice && taken.Kind == Field:
		mistake.Fix("a field and its choice need a name each, such as %s and %[1]s_kind", name.Text)
		taken.Kind, taken.Type, taken.state = unknown, value.InvalidType, resolved // its uses could mean either
	case kind != taken.Kind || kind == Character || kind == Outcome:
		mistake.Fix("choose another name")
	case !part.Unit.sees(taken.Parts[0].Unit):
		mistake.Fix("rename it in one of the two files, or extend only one of them")
	case taken.Parts[0].Unit == part.Unit:
		mistake.Fix("keep one of the two, or give this one another name")
	case kind == Field:
		mistake.Fix("to change it, write amend sheet")
	case kind == Attribute:
		mistake.Fix("to change it, write amend attributes")
	case kind == Choice:
		mistake.Fix("to add to it, write amend choice %s", name.Text)
	case kind == Setting || kind == Rule:
		mistake.Fix("to change it, write override %s %s", kind, name.Text)
	default:
		mistake.Fix("to replace it, write override %s %s; to change a part of it, amend %[1]s %[2]s", kind, name.Text)
	}
}

// where says where something is, as seen from another place.
func where(at, from lang.Span) string {
	if at.Source == nil {
		return ""
	}
	line, _ := at.Source.Position(at.Start)
	if at.Source == from.Source {
		return fmt.Sprintf(" (line %d)", line)
	}
	return fmt.Sprintf(" (%s, line %d)", fault.Short(at.Source.Name), line)
}

// enter declares, overrides or amends a name, and returns its symbol unless that is a mistake.
func (c *checker) enter(kind Kind, name *lang.Name, part Part) *Symbol {
	head := part.Decl.Head()
	if head.Change == lang.Declare {
		return c.declare(kind, name, &part)
	}
	s := c.changed(kind, name, part)
	if s == nil {
		return nil
	}
	c.changes = append(c.changes, change{s, "", part.Unit, name.Span, head.Change == lang.Override})
	if head.Change == lang.Amend {
		s.Parts = append(s.Parts, part)
		return s
	}
	if s.original == nil {
		s.original = &s.Parts[0]
	} else if s.Parts[0].Unit == part.Unit {
		c.fail(name.Span, "%s is overridden twice in this file%s", name.Text, where(s.Parts[0].Decl.Head().Span, name.Span)).
			Fix("keep one of the two")
	}
	s.Parts, s.Help = []Part{part}, cmp.Or(head.Help, s.Help)
	c.dropEntries(s, name)
	return s
}

// changed returns the symbol that an override or an amendment names.
func (c *checker) changed(kind Kind, name *lang.Name, part Part) *Symbol {
	verb := "amend"
	if part.Decl.Head().Change == lang.Override {
		verb = "override"
	}
	s := c.names[name.Key]
	switch {
	case s == nil:
		mistake := c.fail(name.Span, "there is no %s called %q to %s", kind, fault.Short(name.Text), verb).
			Fix("to make a new one, leave out %q", verb)
		if c.halted = len(part.Unit.Above) == 0; c.halted {
			mistake.Fix("name the ruleset that has it with an extends line; or, to make a new one, leave out %q", verb)
		}
		suggest(mistake, name.Text, c.namesOf(kind))
	case s.Kind == kind:
		return s
	case s.Kind == Member:
		owner := s.Owners[0]
		c.fail(name.Span, "%s is a part of the %s %s, not %s", name.Text, owner.Kind, owner.Name.Text, kind.noun()).
			Fix("write amend %s %s { %s: … }", owner.Kind, owner.Name.Text, name.Text)
	case s.Kind == Field || s.Kind == Attribute:
		c.fail(name.Span, "%s is %s, not %s", name.Text, s.Kind.noun(), kind.noun()).Fix("write amend sheet or amend attributes")
	case s.Kind != unknown:
		c.fail(name.Span, "%s is %s, not %s", name.Text, s.Kind.noun(), kind.noun()).Fix("write %s %s %s", verb, s.Kind, name.Text)
	}
	return nil
}

// namesOf lists the names of one kind, for a hint.
func (c *checker) namesOf(kind Kind) (names []string) {
	if !c.mayOffer() {
		return nil
	}
	for _, s := range c.Symbols {
		if s.Kind == kind {
			names = append(names, s.Name.Text)
		}
	}
	return names
}

// enterEntries adds members to a choice or a ladder. An amendment's take the place of those with
// the same names.
func (c *checker) enterEntries(owner *Symbol, entries []*lang.Entry, part Part) {
	places := map[string]int{}
	if owner != nil {
		c.charge(owner.Name.Span, len(owner.entries))
		for i, old := range owner.entries {
			places[old.Name.Key] = i
		}
	}
	here := map[string]bool{}
	for _, e := range entries {
		c.charge(e.Span, nodeSteps)
		key := e.Name.Key
		switch place, replaces := places[key]; {
		case owner == nil:
			c.declareBroken(e.Name)
			continue
		case here[key]:
			c.fail(e.Name.Span, "%s is in %s twice", e.Name.Text, owner.Name.Text).Fix("keep one of the two")
		case replaces:
			owner.entries[place] = e
		default:
			owner.entries = append(owner.entries, e)
			c.addMember(owner, e.Name, part)
		}
		here[key] = true
		if part.Decl.Head().Change == lang.Amend {
			c.changes = append(c.changes, change{owner, key, part.Unit, e.Name.Span, true})
		}
	}
}

func (c *checker) addMember(owner *Symbol, name *lang.Name, part Part) {
	member := c.names[name.Key]
	if member == nil || member.Kind != Member {
		member = c.declare(Member, name, &part)
	}
	if member != nil {
		member.Owners = append(member.Owners, owner)
	}
}

// dropEntries forgets the rungs of a ladder that is being overridden.
func (c *checker) dropEntries(owner *Symbol, override *lang.Name) {
	if len(owner.entries) == 0 {
		return
	}
	for _, e := range owner.entries {
		if member := c.names[e.Name.Key]; member.Kind == Member {
			member.Owners = slices.DeleteFunc(member.Owners, func(s *Symbol) bool { return s == owner })
			if len(member.Owners) == 0 {
				delete(c.names, e.Name.Key)
				c.dropped[e.Name.Key] = override
			}
		}
	}
	c.charge(owner.Name.Span, len(c.Symbols)/16)
	c.Symbols = slices.DeleteFunc(c.Symbols, func(s *Symbol) bool { return s.Kind == Member && len(s.Owners) == 0 })
	owner.entries = nil
}

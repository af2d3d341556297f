package protocol

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/houserule-lang/houserule/cmd/internal/bundled"
	"github.com/houserule-lang/houserule/eval"
	"github.com/houserule-lang/houserule/lang"
)

// completion is the words that could replace the text from an offset up to the cursor. The editor
// narrows them down as the word is typed.
type completion struct {
	From    int      `json:"from"`
	Options []option `json:"options"`

	offered map[string]bool
}

type option struct {
	Name   string `json:"name"`
	Kind   string `json:"kind"`
	Detail string `json:"detail,omitempty"`
	Help   string `json:"help,omitempty"`
}

func (c *completion) offer(o option) {
	if key := lang.Fold(o.Name); !c.offered[key] {
		c.offered[key], c.Options = true, append(c.Options, o)
	}
}

func (c *completion) offerEntries(entries []eval.Entry) {
	for _, e := range entries {
		signature, _, _ := strings.Cut(e.Signature, "\n")
		detail := cmp.Or(signature, e.Label, e.Type)
		if e.Kind == settingKind {
			detail = "= " + e.Value
		}
		c.offer(option{strings.ReplaceAll(e.Name, " ", "_"), e.Kind, detail, e.Help})
	}
}

func isNameRune(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// complete takes names from the ruleset as it last loaded, since text that is being typed seldom loads.
func (h *Handler) complete(ctx context.Context, q *request) (any, error) {
	source := *q.Source
	if len(source) > maxSourceBytes {
		return nil, tooMuchSource()
	}
	cursor, ok := byteOffset(source, *q.Offset)
	if !ok {
		return nil, mistake("the text has no offset %d", *q.Offset).fix("count UTF-16 units, from 0 to %d", units(source))
	}
	set, err := h.shelf.find(ctx, q.Rules)
	if err != nil {
		return nil, err
	}
	t, err := h.seat(ctx, set, q, nil)
	if err != nil {
		return nil, err
	}
	start := len(strings.TrimRightFunc(source[:cursor], isNameRune))
	c := &completion{From: units(source[:start]), Options: []option{}, offered: map[string]bool{}}
	tokens := lang.Highlight(source)
	class, before := surroundings(source, tokens, start, cursor)
	switch {
	case class == "text" && before[1] == "extends":
		for _, name := range bundled.Names() {
			c.offer(option{Name: name, Kind: "ruleset"})
		}
	case class != "" && class != "name" && class != "keyword":
	case before[0] == "override" || before[0] == "amend":
		d := set.description
		c.offerEntries(slices.DeleteFunc(slices.Concat(d.Checks, d.Settings, d.Others), func(e eval.Entry) bool { return e.Kind != before[1] }))
	case before[1] == ".":
		c.offerMembers(set.description, before[0])
	default:
		c.offerEverything(t.rules, set.description)
		for _, token := range tokens {
			if token.Class == "name" && token.Start != start {
				c.offer(option{Name: source[token.Start:token.End], Kind: "name"})
			}
		}
	}
	return c, nil
}

// surroundings returns the class of the token that is being typed, if any, and the two before it on its line.
func surroundings(source string, tokens []lang.Highlighted, start, cursor int) (class string, before [2]string) {
	lineStart := strings.LastIndexByte(source[:start], '\n') + 1
	for _, t := range tokens {
		word := source[t.Start:t.End]
		open := t.Class == "comment" || t.Class == "text" && (len(word) == 1 || !strings.HasSuffix(word, `"`))
		switch {
		case t.End <= lineStart:
		case t.Start >= cursor:
			return "", before
		case t.End > start || open:
			return t.Class, before
		default:
			before = [2]string{before[1], lang.Fold(word)}
		}
	}
	return "", before
}

// offerMembers offers what can follow a name and a dot.
func (c *completion) offerMembers(d *eval.Description, owner string) {
	for _, e := range d.Others {
		if lang.Fold(e.Name) == owner && hasMembers(e) {
			c.offerOptions(e)
			return
		}
	}
	for _, name := range []string{"outcome", "succeeded", "roll", "modifier", "total", "target", "margin"} {
		c.offer(option{Name: name, Kind: "show", Detail: "of a check's result"})
	}
	for _, check := range d.Checks {
		c.offerEntries(check.Shows)
	}
	c.offerEntries(slices.Concat(d.Fields, d.Checks))
}

func hasMembers(e eval.Entry) bool { return e.Kind == "choice" || e.Kind == "ladder" }

func (c *completion) offerOptions(e eval.Entry) {
	for _, name := range e.Options {
		c.offer(option{Name: name, Kind: "member", Detail: e.Name})
	}
}

func (c *completion) offerEverything(rules *eval.Rules, d *eval.Description) {
	c.offerEntries(d.All())
	for _, e := range d.Others {
		if hasMembers(e) {
			c.offerOptions(e)
		}
	}
	for _, character := range rules.Characters() {
		c.offerEntries([]eval.Entry{{Name: character.Name(), Kind: "character"}})
	}
	for _, word := range lang.Keywords() {
		c.offer(option{Name: word, Kind: "keyword"})
	}
}

package eval

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/lang"
)

// Error is one mistake in rules, data or an input line. Its text holds no control characters.
type Error struct {
	// File is empty for an input line.
	File string `json:"file,omitempty"`
	// Line and Column count characters from 1, and are 0 when the mistake has no place.
	// EndColumn is just past the mistake, or at the end of its first line.
	Line      int    `json:"line,omitempty"`
	Column    int    `json:"column,omitempty"`
	EndColumn int    `json:"end_column,omitempty"`
	Message   string `json:"message"`
	// Hint is the fix, where there is one.
	Hint string `json:"hint,omitempty"`
	// Character and Field are set for a mistake in a character's data.
	Character string `json:"character,omitempty"`
	Field     string `json:"field,omitempty"`
	// Excerpt is the line of the mistake, cut to fit a screen: before it, it, and after it.
	Excerpt [3]string `json:"-"`

	cause error
}

// Error returns the place, the message and the hint on one line.
func (e *Error) Error() string {
	text := e.Message
	if e.Hint != "" {
		text += " (" + e.Hint + ")"
	}
	if place := e.Place(); place != "" {
		return place + ": " + text
	}
	return text
}

// Place returns "file:line:column" as far as those are known, and "" for an input line.
func (e *Error) Place() string {
	switch {
	case e.File == "" || e.Line == 0:
		return e.File
	case e.Column == 0:
		return fmt.Sprintf("%s:%d", e.File, e.Line)
	}
	return fmt.Sprintf("%s:%d:%d", e.File, e.Line, e.Column)
}

// Unwrap returns the error of the context or of the host function that stopped the work, if any.
func (e *Error) Unwrap() error { return e.cause }

// Errors is all the mistakes that were found at once. errors.As finds it, or its first [Error].
type Errors []*Error

// Error returns one line for each mistake.
func (all Errors) Error() string {
	lines := make([]string, len(all))
	for i, e := range all {
		lines[i] = e.Error()
	}
	return strings.Join(lines, "\n")
}

// Unwrap returns each mistake.
func (all Errors) Unwrap() []error {
	each := make([]error, len(all))
	for i, e := range all {
		each[i] = e
	}
	return each
}

func errorsOf(faults ...*fault.Fault) error {
	if len(faults) == 0 {
		return nil
	}
	all := make(Errors, len(faults))
	for i, f := range faults {
		all[i] = errorOf(f)
	}
	return all
}

func faultsOf(diagnostics ...*lang.Diagnostic) (faults []*fault.Fault) {
	for _, d := range diagnostics {
		faults = append(faults, &fault.Fault{Span: d.Span, Message: d.Message, Hint: d.Hint})
	}
	return faults
}

func errorOf(f *fault.Fault) *Error {
	const longest = 1000
	e := &Error{Message: oneLine(head(f.Message, longest)), Hint: oneLine(head(f.Hint, longest)), cause: f.Cause}
	if f.Source == nil {
		return e
	}
	e.File = oneLine(head(f.Source.Name, longest))
	e.Line, e.Column = f.Source.Position(f.Start)
	line := f.Source.LineAround(f.Start)
	start := len(prefix(line, e.Column-1))
	before, rest := line[:start], line[start:]
	at := rest[:min(len(rest), max(0, f.End-f.Start))]
	e.EndColumn = e.Column + utf8.RuneCountInString(at)
	const context = 60
	e.Excerpt = [3]string{oneLine(tail(before, context)), oneLine(head(at, 2*context)), oneLine(head(rest[len(at):], context))}
	return e
}

func prefix(text string, characters int) string {
	for i := range text {
		if characters--; characters < 0 {
			return text[:i]
		}
	}
	return text
}

func head(text string, characters int) string {
	if start := prefix(text, characters); len(start) < len(text) {
		return start + "…"
	}
	return text
}

func tail(text string, characters int) string {
	if extra := utf8.RuneCountInString(text) - characters; extra > 0 {
		return "…" + text[len(prefix(text, extra)):]
	}
	return text
}

// printable replaces what a terminal would obey: control characters other than line ends, and the
// marks that turn text around.
func printable(text string) string {
	plain := 0
	for plain < len(text) && (text[plain]-' ' <= '~'-' ' || text[plain] == '\n') {
		plain++
	}
	if plain == len(text) {
		return text
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r >= ' ' && r <= '~' || r == '\n':
			return r
		case r == '\r':
			return -1
		case r == '\t':
			return ' '
		case unicode.IsControl(r) || r >= '\u202a' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069':
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func oneLine(text string) string { return strings.ReplaceAll(printable(text), "\n", " ") }

// suggest offers the nearest of some names, in place of any hint so far.
func suggest(mistake *fault.Fault, name string, names []string) *fault.Fault {
	if near := lang.Suggest(name, slices.Values(names)); near != "" {
		mistake.Fix("did you mean %s?", near)
	}
	return mistake
}

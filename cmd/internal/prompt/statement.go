package prompt

import (
	"strings"

	"github.com/houserule-lang/houserule/lang"
)

// The most lines in one statement. They keep a bracket that is never closed from swallowing a whole pipe.
const (
	mostDeclarationLines = 2000
	mostExpressionLines  = 100
)

// A statement is a command, a declaration, a let or a line to roll.
type statement struct {
	text string
	kind lang.InputKind
	// comments holds the comment lines directly above, which are a declaration's help.
	comments string
}

// A gatherer joins lines into statements.
type gatherer struct {
	statement
	lines int
}

// waiting reports whether a statement has begun and not ended.
func (g *gatherer) waiting() bool { return g.lines > 0 }

// interrupts reports whether a line cannot belong to the statement that is waiting.
func (g *gatherer) interrupts(line string) bool {
	if !g.waiting() {
		return false
	}
	if g.kind == lang.Declaration {
		return isCommand(line) || g.lines >= mostDeclarationLines
	}
	return isCommand(line) || g.lines >= mostExpressionLines || strings.TrimSpace(line) == ""
}

// gather takes a line, and returns the statement that it ends, if any.
func (g *gatherer) gather(line string) (st statement, ended bool) {
	if g.waiting() {
		g.text += "\n" + line
	} else {
		g.text = line
	}
	g.lines++
	switch kind := lang.Classify(g.text); {
	case isCommand(g.text):
	case kind == lang.Unfinished:
		if g.lines == 1 {
			g.kind = kindBegun(line)
		}
		return statement{}, false
	case kind == lang.Blank && strings.TrimSpace(line) != "":
		const mostHelp = 4096
		if g.lines = 0; len(g.comments) < mostHelp {
			g.comments += line + "\n"
		}
		return statement{}, false
	default:
		g.kind = kind
	}
	return g.cut(), true
}

// cut ends the statement that is waiting, so that running it reports what it lacks.
func (g *gatherer) cut() (st statement) {
	st, *g = g.statement, gatherer{}
	return st
}

// kindBegun classifies an unfinished line by its words before the first bracket or operator.
func kindBegun(line string) lang.InputKind {
	if end := strings.IndexAny(line, `([{=+*/#"`); end >= 0 {
		line = line[:end]
	}
	return lang.Classify(line + " name")
}

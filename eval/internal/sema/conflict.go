package sema

import (
	"slices"

	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/lang"
)

// A change is one file's override or amendment of a name, or of one entry or line under it.
type change struct {
	symbol   *Symbol
	entry    string // empty for the name as a whole
	unit     *Unit
	at       lang.Span
	replaces bool
}

// noteLines records which of a check's lines an amendment replaces or builds on.
func (c *checker) noteLines(s *Symbol, decl *lang.Check, unit *Unit) {
	if decl.Change != lang.Amend {
		return
	}
	bound := boundIn(decl)
	for _, stmt := range decl.Body {
		entry := lineKey(stmt)
		if _, ok := stmt.(*lang.Target); ok {
			entry = "target"
		}
		if entry != "" {
			c.changes = append(c.changes, change{s, entry, unit, stmt.Place(), !readsOld(stmt, bound)})
		}
	}
}

func mentions(e lang.Expr, key string) (found bool) {
	lang.Walk(e, func(e lang.Expr) bool {
		found = found || isNamed(e, key)
		return !found
	})
	return found
}

// reportConflicts refuses what two files, neither of which extends the other, both change, where
// the order of two extends lines would otherwise decide.
func (c *checker) reportConflicts() {
	type subject struct {
		symbol *Symbol
		entry  string
	}
	// One change stands for each file, so that the pairs are bounded by the limit on files.
	byFile := map[subject][]change{}
	var subjects []subject
	for _, ch := range c.changes {
		about := subject{ch.symbol, ch.entry}
		all := byFile[about]
		switch last := len(all) - 1; {
		case last < 0:
			subjects = append(subjects, about)
		case all[last].unit == ch.unit:
			all[last].replaces = all[last].replaces || ch.replaces
			continue
		}
		byFile[about] = append(all, ch)
	}
	for _, about := range subjects {
		all := byFile[about]
		settlers := slices.Concat(all, byFile[subject{about.symbol, ""}])
		for i, second := range all {
			c.charge(second.at, i*len(settlers)/16)
			for _, first := range all[:i] {
				if (first.replaces || second.replaces) && !second.unit.sees(first.unit) && !settled(first, second, settlers) {
					c.conflict(first.at, second.at, about.symbol, about.entry)
				}
			}
		}
	}
}

func settled(first, second change, settlers []change) bool {
	return slices.ContainsFunc(settlers, func(ch change) bool {
		return ch.replaces && ch.unit.Above[first.unit] && ch.unit.Above[second.unit]
	})
}

func (c *checker) conflict(first, second lang.Span, s *Symbol, entry string) {
	what := s.Name.Text
	if entry != "" {
		what = fault.Short(entry) + " in " + what
	}
	c.fail(second, "another file changes %s too%s, and neither file extends the other", what, where(first, second)).
		Fix("say which you want by replacing it once more, in the file that extends both")
}

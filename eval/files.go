package eval

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/houserule-lang/houserule/eval/internal/sema"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/lang"
)

const extension = ".rules"

// A loader reads and parses a file and all that it extends.
type loader struct {
	*options
	ctx context.Context
	// units is in the order that the files apply.
	units    []*sema.Unit
	byPlace  map[place]*sema.Unit
	bytes    int
	mistakes []*fault.Fault
	// partial is set when a file is missing, so that checking the rest would only report its names.
	partial bool
}

// place is where a file is.
type place struct {
	bundled bool
	name    string
}

func (l *loader) fail(at lang.Span, mistake *fault.Fault) {
	mistake.Span, l.partial = at, true
	l.mistakes = append(l.mistakes, mistake)
}

// locate returns the place that a name means, as written in a file.
func locate(name string, from place) place {
	name = strings.ReplaceAll(name, `\`, "/")
	switch {
	case !strings.ContainsAny(name, "/."):
		return place{true, strings.ToLower(strings.TrimSpace(name)) + extension}
	case path.IsAbs(name):
		return place{false, path.Clean(name)}
	}
	return place{from.bundled, path.Join(path.Dir(from.name), name)}
}

// identity is the same for every spelling of one file's name.
func (l *loader) identity(p place) place {
	if !p.bundled && !path.IsAbs(p.name) {
		p.name = path.Join(l.dir, p.name)
	}
	if path.IsAbs(l.dir) {
		p.name = strings.TrimPrefix(p.name, "/")
	}
	return p
}

func (l *loader) open(p place, at lang.Span) *sema.Unit {
	switch unit, seen := l.byPlace[l.identity(p)]; {
	case seen && !slices.Contains(l.units, unit):
		l.fail(at, fault.New("%s extends itself", fault.Short(p.name)).Fix("a file cannot build on one that builds on it: remove this line"))
	case seen:
		return unit
	case len(l.byPlace) >= l.limits.Files:
		l.fail(at, fault.New("this ruleset has more than %s, which is the limit", fault.Plural(l.limits.Files, "file")))
	default:
		text, mistake := l.read(p)
		if mistake == nil {
			return l.parse(p, text)
		}
		l.fail(at, mistake)
	}
	return nil
}

func (l *loader) parse(p place, text string) *sema.Unit {
	unit := &sema.Unit{Above: map[*sema.Unit]bool{}}
	l.byPlace[l.identity(p)] = unit
	if l.bytes += len(text); l.bytes > l.limits.SourceBytes && len(text) <= l.limits.SourceBytes {
		l.fail(lang.Span{}, fault.New("the files of this ruleset come to more than %s bytes, which is the limit", fault.Count(l.limits.SourceBytes)))
		return nil
	}
	file, diagnostics := lang.ParseFile(l.ctx, p.name, text, parserLimits(&l.limits))
	unit.File, l.mistakes = file, append(l.mistakes, faultsOf(diagnostics...)...)
	for _, d := range diagnostics {
		start := strings.ToLower(strings.TrimSpace(head(d.Source.LineAround(d.Start), 20)))
		l.partial = l.partial || len(file.Decls) == 0 || strings.HasPrefix(start, "extend")
	}
	const mostMistakes = 100
	for _, decl := range file.Decls {
		if extends, ok := decl.(*lang.Extends); ok && len(l.mistakes) < mostMistakes {
			if base := l.open(locate(extends.Path.Value, p), extends.Path.Span); base != nil {
				unit.Above[base] = true
				maps.Copy(unit.Above, base.Above)
			}
		}
	}
	l.units = append(l.units, unit)
	return unit
}

func (l *loader) read(p place) (string, *fault.Fault) {
	fsys, name, shown := l.files, l.identity(p).name, tail(p.name, 200)
	if p.bundled {
		fsys = l.library
	}
	switch {
	case fsys == nil && p.bundled:
		return "", l.noSuchRuleset(p.name)
	case fsys == nil:
		return "", fault.New("these rules cannot read files, such as %s", shown).Fix("%s", l.bundledHint("paste its text in"))
	case !fs.ValidPath(name):
		return "", fault.New("%s is outside the folder that these rules may read", shown).Fix("give a path from this file, such as \"./base.rules\"")
	}
	text, err := readFile(fsys, name, l.limits.SourceBytes)
	switch {
	case err == nil:
		return text, nil
	case !errors.Is(err, fs.ErrNotExist):
		if inner := errors.Unwrap(err); inner != nil {
			err = inner
		}
		return "", fault.New("cannot read %s: %v", shown, err)
	case p.bundled:
		return "", l.noSuchRuleset(p.name)
	}
	mistake := fault.New("there is no file %s", shown).Fix("%s", l.bundledHint("check the path"))
	if near := lang.Suggest(path.Base(name), slices.Values(rulesIn(fsys, path.Dir(name)))); near != "" {
		mistake.Fix("did you mean %s?", path.Join(path.Dir(p.name), near))
	}
	return "", mistake
}

var errNotFile = errors.New("it is not an ordinary file")

// readFile reads one byte past the limit at most, which the parser then refuses.
func readFile(fsys fs.FS, name string, limit int) (string, error) {
	// A pipe or a device would block on opening.
	if info, err := fs.Stat(fsys, name); err == nil && !info.Mode().IsRegular() {
		return "", errNotFile
	}
	file, err := fsys.Open(name)
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	return string(text), errors.Join(err, file.Close())
}

func rulesIn(fsys fs.FS, dir string) (names []string) {
	if fsys == nil {
		return nil
	}
	entries, _ := fs.ReadDir(fsys, dir) // only hints come of this
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), extension) {
			names = append(names, entry.Name())
		}
	}
	return names
}

func (l *loader) bundledNames() []string {
	names := rulesIn(l.library, ".")
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, extension)
	}
	return names
}

func (l *loader) bundledHint(first string) string {
	if names := l.bundledNames(); len(names) > 0 {
		return first + ", or name a bundled ruleset: " + fault.Series(names, "or")
	}
	return first
}

func (l *loader) noSuchRuleset(file string) *fault.Fault {
	name := strings.TrimSuffix(file, extension)
	mistake := fault.New("there is no bundled ruleset called %q", fault.Short(name)).
		Fix("%s", l.bundledHint("for a file, write ./"+fault.Short(file)))
	return suggest(mistake, name, l.bundledNames())
}

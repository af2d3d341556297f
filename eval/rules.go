package eval

import (
	"context"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/eval/internal/run"
	"github.com/houserule-lang/houserule/eval/internal/sema"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/lang"
)

// Rules is a loaded ruleset, and the characters and values that its input lines can name.
type Rules struct {
	*core
	cast  map[string]*Character
	order []string // the keys of cast
	party []string // those that the host added
	// recast gives the changed sheets of the ruleset's own characters, for the rules that name them.
	recast  run.Recast
	lets    map[string]named[Value]
	running runOptions
}

// Roll rolls an input line, such as a chat message: an expression, never a declaration. The actor
// may be nil, and a line that starts with "Name:" chooses its own.
func (r *Rules) Roll(ctx context.Context, actor *Character, line string) (Result, error) {
	p, err := r.compile(ctx, line, nil, false)
	if err != nil {
		return Result{}, err
	}
	if p.everyone {
		return Result{}, errorsOf(onlyOneResult())
	}
	return p.Roll(ctx, actor)
}

// With returns the same rules, whose lines run with the options.
func (r *Rules) With(opts ...RunOption) *Rules {
	changed := *r
	changed.running = r.running.with(opts)
	return &changed
}

// Character returns the character with a name, whatever its case, and its spaces, - and _.
func (r *Rules) Character(name string) (*Character, error) {
	if character := r.find(name); character != nil {
		return character, nil
	}
	return nil, errorsOf(r.noSuchCharacter(name))
}

func (r *Rules) find(name string) *Character { return r.cast[looseKey(name)] }

func (r *Rules) noSuchCharacter(name string) *fault.Fault {
	var names []string
	for _, character := range r.Characters() {
		names = append(names, character.Name())
	}
	mistake := fault.New("there is no character called %q", fault.Short(name)).Fix("no characters are loaded")
	if len(names) > 0 {
		mistake.Fix("there is %s", fault.Series(names, "and"))
	}
	return suggest(mistake, name, names)
}

// Characters returns the ruleset's own characters, and then those that were added.
func (r *Rules) Characters() []*Character { return r.charactersAt(r.order) }

// Party returns the characters that were added or, when none were, the ruleset's own. It is who
// "everyone:" means.
func (r *Rules) Party() []*Character {
	if r.party == nil {
		return r.Characters()
	}
	return r.charactersAt(r.party)
}

func (r *Rules) charactersAt(keys []string) []*Character {
	characters := make([]*Character, len(keys))
	for i, key := range keys {
		characters[i] = r.cast[key]
	}
	return characters
}

func (r *Rules) enrol(character *Character) {
	key := looseKey(character.Name())
	if r.cast[key] == nil {
		r.order = append(r.order, key)
	}
	r.cast[key] = character
}

// WithCharacters returns the same rules, whose lines can name the characters. One that has the name
// of an earlier character adds to that one's fields, and overrides them.
func (r *Rules) WithCharacters(characters ...*Character) (*Rules, error) {
	changed := *r
	changed.cast, changed.order, changed.party = maps.Clone(r.cast), slices.Clone(r.order), slices.Clone(r.party)
	inParty := map[string]bool{}
	for _, key := range r.party {
		inParty[key] = true
	}
	overlaid := false
	for _, character := range characters {
		if character == nil || character.core != r.core {
			return nil, errorsOf(foreignCharacter())
		}
		key := looseKey(character.Name())
		if earlier := changed.cast[key]; earlier != nil && earlier != character {
			var err error
			if character, err = earlier.overlaid(character.sheet.Given); err != nil {
				return nil, err
			}
			overlaid = true
		}
		if changed.enrol(character); !inParty[key] {
			inParty[key], changed.party = true, append(changed.party, key)
		}
	}
	if overlaid {
		if err := changed.relink(); err != nil {
			return nil, err
		}
		changed.recast = run.Recast{}
		for _, own := range r.program.Characters {
			changed.recast[own] = changed.cast[looseKey(own.Name)].sheet
		}
	}
	return &changed, nil
}

// machine returns a machine from the pool, to be started.
func (r *Rules) machine() *run.Machine {
	m := r.machines.Get().(*run.Machine)
	m.Recast = r.recast
	return m
}

// release gives a machine back, unless it has done so much that its memory is not worth keeping.
func (r *Rules) release(m *run.Machine) {
	const largeEvaluation = 1 << 16
	if m.Steps < largeEvaluation {
		r.machines.Put(m)
	}
}

func foreignCharacter() *fault.Fault {
	return fault.New("this character was made for other rules").Fix("make it again with these")
}

// Let returns the same rules, whose lines can name a value. The value may come from other rules,
// such as an earlier load of the same file, if these have its names.
func (r *Rules) Let(name string, v Value) (*Rules, error) {
	e, _ := lang.ParseExpr("", name, lang.Limits{})
	word, isName := e.(*lang.Name)
	if !isName {
		return nil, errorsOf(fault.New("%q cannot be a name", fault.Short(name)).Fix("use letters, digits and _, starting with a letter"))
	}
	if s := r.program.Lookup(word.Key); s != nil && s.Kind == sema.Outcome {
		return nil, errorsOf(fault.New("%s is an outcome, so nothing else can have that name", name).Fix("choose another name"))
	}
	if mistake := fault.Catch(func() { v = r.adopt(v) }); mistake != nil {
		return nil, errorsOf(mistake)
	}
	changed := *r
	changed.lets = map[string]named[Value]{}
	maps.Copy(changed.lets, r.lets)
	changed.lets[word.Key] = named[Value]{word.Text, v}
	return &changed, nil
}

// Evaluate works out an expression that is the same every time, and leaves its dice unrolled:
// 1..14, a ladder's name, an attribute's name, [d6, d8].
func (r *Rules) Evaluate(ctx context.Context, expr string) (Value, error) {
	n, mistakes := r.constant(ctx, expr, nil, "this")
	if mistakes != nil {
		return Value{}, errorsOf(mistakes...)
	}
	return Value{r.core, n.Type, n.Value}, nil
}

func (r *Rules) constant(ctx context.Context, expr string, t *value.Type, what string) (*ir.Node, []*fault.Fault) {
	e, mistake := lang.ParseExpr("", expr, parserLimits(&r.limits))
	if mistake != nil {
		return nil, faultsOf(mistake)
	}
	return r.program.Constant(r.config(ctx), e, t, what, (*outside)(r))
}

// TestResult is how one example went.
type TestResult struct {
	Title string `json:"title"`
	Line  int    `json:"line"`
	// Failure is nil when the example passed.
	Failure *Error `json:"failure,omitempty"`
}

var exampleRollsNothing = &run.Refusal{
	Message: "this example leaves a die to chance, so it would not always give the same answer",
	Hint:    "give the faces, as in … rolling 12, or ask about all rolls with chance(…) or average(…)",
}

// Test runs the examples of the file that was loaded, and not those of the files that it extends.
// The error is the context's; an example that fails is a result.
func (r *Rules) Test(ctx context.Context) ([]TestResult, error) {
	m := newMachine(&r.limits, r.program.Fields)
	results := make([]TestResult, len(r.program.Examples))
	for i, example := range r.program.Examples {
		results[i].Title = printable(example.Title)
		results[i].Line, _ = example.Span.Source.Position(example.Span.Start)
		actor := example.Actor
		if actor == nil {
			actor = r.nobody
		}
		m.Start(ctx, actor, exampleRollsNothing)
		mistake := fault.Catch(func() {
			m.Heed()
			m.Run(run.For(example.Func), nil)
		})
		switch {
		case mistake == nil:
		case ctx.Err() != nil:
			return nil, errorsOf(mistake)
		default:
			results[i].Failure = errorOf(m.Place(mistake, example.Span))
		}
	}
	return results, nil
}

// outside is Rules as the checker sees them.
type outside Rules

func (o *outside) Lookup(key string, declared *sema.Symbol) *ir.Node {
	if let, ok := o.lets[key]; ok {
		return ir.Constant(let.value.t, lang.Span{}, let.value.v)
	}
	if declared != nil && declared.Kind != sema.Character {
		return nil
	}
	if character := o.cast[looseKey(key)]; character != nil {
		return ir.Constant(value.CharacterType, lang.Span{}, value.Of(character.sheet))
	}
	return nil
}

func (o *outside) Names() iter.Seq[string] {
	var names []string
	for _, key := range slices.Sorted(maps.Keys(o.lets)) {
		names = append(names, o.lets[key].name)
	}
	for _, key := range o.party {
		names = append(names, strings.Join(strings.FieldsFunc(o.cast[key].Name(), isSeparator), "_"))
	}
	return slices.Values(names)
}

func isSeparator(r rune) bool { return r == ' ' || r == '-' }

// looseKey is the key of a name as people write it in data.
func looseKey(name string) string {
	return lang.Fold(strings.TrimSpace(strings.ReplaceAll(name, "-", " ")))
}

package eval

import (
	"context"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/eval/internal/run"
	"github.com/houserule-lang/houserule/eval/internal/sema"
	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/lang"
)

// Program is a compiled input line.
type Program struct {
	*compiled
	runOptions
	evaluate func(*run.Machine) value.Value
	light    *run.Light // to be tried first, if the options allow it
	// unscripted is the same program without its faces, which a result remembers by itself.
	unscripted *Program
}

// compiled is what the Programs made by With share.
type compiled struct {
	rules     *Rules
	input     sema.Input
	note      string
	span      lang.Span
	actor     *Character // named on the line
	everyone  bool
	reused    bool          // worth more work at compiling
	rolling   *lang.Rolling // one that is on the line, if any is
	fn        *ir.Func
	code      *run.Code
	lightened *run.Light // nil unless the line is reused and has light code

	lastNeeds atomic.Pointer[neededFace]
	oddsOnce  sync.Once
	oddsFn    *ir.Func
}

// Parameter is a name in a compiled line, whose value is an argument of each roll.
type Parameter struct{ name, typeName string }

// IntParam declares a whole number.
func IntParam(name string) Parameter { return Param(name, "number") }

// Param declares a parameter of any type, written as in a ruleset: "flag", "attribute", "character", "1..6".
func Param(name, typeName string) Parameter { return Parameter{name, typeName} }

// Compile checks an input line once, to be rolled many times.
func (r *Rules) Compile(line string, params ...Parameter) (*Program, error) {
	return r.compile(context.Background(), line, params, true)
}

// CompileLet compiles "let name = …". A result's [Result.Value] is then what the let keeps, for [Rules.Let].
func (r *Rules) CompileLet(line string) (name string, p *Program, err error) {
	let, mistake := lang.ParseLet("", line, parserLimits(&r.limits))
	if mistake != nil {
		return "", nil, errorsOf(faultsOf(mistake)...)
	}
	p, err = r.link(context.Background(), &compiled{span: let.Value.Place(), input: sema.Input{Expr: let.Value, Let: let}})
	return let.Name.Text, p, err
}

func (r *Rules) compile(ctx context.Context, text string, params []Parameter, reused bool) (*Program, error) {
	line, mistake := lang.ParseLine("", text, parserLimits(&r.limits))
	if mistake != nil {
		return nil, errorsOf(faultsOf(mistake)...)
	}
	c := &compiled{reused: reused, span: line.Expr.Place(), note: oneLine(line.Note), input: sema.Input{Expr: line.Expr}}
	for _, param := range params {
		let, mistake := lang.ParseLet("", "let "+param.name+": "+param.typeName+" = 0", lang.Limits{})
		if mistake != nil {
			return nil, errorsOf(fault.New("the parameter %q of type %q is not valid: %s", param.name, param.typeName, mistake.Message))
		}
		c.input.Params = append(c.input.Params, &lang.Param{Name: let.Name, Type: let.Type})
	}
	if name := line.Actor; name != nil {
		var missing *fault.Fault
		c.actor, missing = r.find(name.Text)
		if c.everyone = missing != nil && name.Key == "everyone"; missing != nil && !c.everyone {
			missing.Span = name.Span
			return nil, errorsOf(missing)
		}
	}
	return r.link(ctx, c)
}

func (r *Rules) link(ctx context.Context, c *compiled) (*Program, error) {
	c.rules, c.input.Outside = r, (*outside)(r)
	var mistakes []*fault.Fault
	if c.fn, mistakes = r.program.Line(r.config(ctx), &c.input, false); mistakes != nil {
		return nil, errorsOf(mistakes...)
	}
	for _, e := range append([]lang.Expr{c.input.Expr}, c.input.Added...) {
		lang.Walk(e, func(e lang.Expr) bool {
			if rolling, ok := e.(*lang.Rolling); ok {
				c.rolling = rolling
			}
			return c.rolling == nil
		})
	}
	if c.reused {
		c.code, c.lightened = run.Tailored(c.fn), run.Lightened(c.fn, &r.limits, r.recast)
	} else {
		c.code = run.For(c.fn)
	}
	return c.program(r.running), nil
}

func (c *compiled) program(o runOptions) *Program {
	if o.source == nil {
		o.source = defaultDice
	}
	p := &Program{compiled: c, runOptions: o, evaluate: c.evaluator(o)}
	if p.unscripted = p; o.faces != nil {
		o.faces = nil
		p.unscripted = c.program(o)
	} else {
		p.light = c.lightened
	}
	return p
}

// With returns the same line, to be run with the options.
func (p *Program) With(opts ...RunOption) *Program { return p.program(p.with(opts)) }

// Note returns what followed # on the line.
func (p *Program) Note() string { return p.note }

// Actors returns who the line is to be rolled for: the party for "everyone:", the one that it
// names, or else just the given actor, who may be nil.
func (p *Program) Actors(actor *Character) ([]*Character, error) {
	switch {
	case p.actor != nil:
		actor = p.actor
	case !p.everyone:
	case len(p.rules.order) == 0:
		return nil, errorsOf(fault.New("there is nobody for \"everyone:\" to mean").Fix("load some characters first"))
	default:
		return p.rules.Party(), nil
	}
	return []*Character{actor}, nil
}

// Roll rolls the line. The actor may be nil, and gives way to one that the line names.
func (p *Program) Roll(ctx context.Context, actor *Character, args ...Value) (result Result, err error) {
	// This is small enough to be inlined, which saves copying the result.
	err = p.rollInto(ctx, &result, actor, args)
	return
}

// rollInto tries light code first, and a machine if that gives up.
func (p *Program) rollInto(ctx context.Context, result *Result, actor *Character, args []Value) error {
	var hand dice.Hand
	if p.light != nil && ctx.Err() == nil {
		if hand.Random = p.source.Random; p.rollLightly(result, actor, args, &hand) {
			result.tape, result.tapeSize = hand.Tape, hand.Drawn
			return nil
		}
		*result = Result{}
	}
	return p.rollOnMachine(ctx, result, actor, args, &hand)
}

// rollLightly runs the line's light code, and reports whether that came to its end.
func (p *Program) rollLightly(result *Result, actor *Character, args []Value, hand *dice.Hand) (done bool) {
	defer func() {
		if !done {
			fault.From(recover()) // the machine will meet the same fault, and knows its place
		}
	}()
	result.program, result.actor = p, p.sheetOf(actor)
	frame := result.args[:] // which is room enough for most lines, and already cleared
	if p.light.Slots > len(frame) {
		frame = make([]value.Value, run.LightSlots)
		p.bind(frame, args)
		result.keepArguments(frame[:len(args)])
	} else if !p.bindPlain(frame, args) {
		p.bind(frame, args)
	}
	var check value.Numbers
	n, stop := p.light.Run(frame, &check, result.actor, hand)
	switch t := p.fn.Result; {
	case stop != nil:
		return false
	case t.Kind == value.Result:
		result.summariseCheck(t.Shape, &check)
	default:
		result.summariseNumber(t, n)
	}
	return true
}

func (p *Program) bindPlain(frame []value.Value, args []Value) bool {
	params := p.fn.Params
	if len(args) != len(params) {
		return false
	}
	for i := range args {
		if args[i].t != params[i].Type || args[i].core != nil {
			return false
		}
		frame[i] = args[i].v
	}
	return true
}

func (p *Program) bind(frame []value.Value, args []Value) {
	params := p.fn.Params
	if len(args) != len(params) {
		panic(p.wrongCount(len(args)))
	}
	for i := range args {
		frame[i] = p.converted(args[i], &params[i])
	}
}

// rollOnMachine rolls the line, starting with the dice of a hand that light code gave up on, if any.
func (p *Program) rollOnMachine(ctx context.Context, result *Result, actor *Character, args []Value, hand *dice.Hand) (err error) {
	m := p.rules.machine()
	finished := false
	defer func() {
		if !finished {
			*result, err = Result{}, p.failure(m, recover())
		}
	}()
	if m.Start(ctx, nil, p.source); hand.Drawn > 0 {
		m.Source = m.Resumed.From(hand)
	}
	m.Heed()
	m.Actor = p.sheetOf(actor)
	result.program, result.actor = p.unscripted, m.Actor
	frame := m.Enter(p.code, len(p.fn.Params))
	if !p.bindPlain(frame, args) {
		p.bind(frame, args)
	}
	result.keepArguments(frame)
	result.summarise(p.fn.Result, p.evaluate(m))
	result.keepTape(m.Tape)
	finished = true
	p.rules.release(m)
	return nil
}

// failure is the error for what stopped a roll.
func (p *Program) failure(m *run.Machine, recovered any) error {
	mistake := fault.From(recovered)
	if mistake == nil { // the goroutine is ending
		return nil
	}
	defer p.rules.release(m)
	return errorsOf(m.Place(mistake, p.span))
}

// evaluator returns what runs the line under some options.
func (c *compiled) evaluator(o runOptions) func(*run.Machine) value.Value {
	switch {
	case o.noRolling && c.rolling != nil:
		return func(*run.Machine) value.Value { panic(chosenDice(c.rolling)) }
	case o.faces == nil:
		return c.code.Run
	}
	faces := o.faces
	return func(m *run.Machine) value.Value {
		script := &dice.Script{Faces: faces, Else: m.Source}
		m.Source = script
		v := c.code.Run(m)
		script.Finish()
		return v
	}
}

func chosenDice(rolling *lang.Rolling) *fault.Fault {
	refused := fault.New("the dice cannot be chosen here").Fix("leave out \"rolling\"")
	refused.Span = rolling.Span
	return refused
}

var foreignActor fault.Later = func() *fault.Fault { return foreignCharacter().ByCaller() }

var onlyOneResult fault.Later = func() *fault.Fault {
	return fault.New("\"everyone:\" gives a result for each character, and only one can be given here").
		Fix("name one character").ByCaller()
}

func (p *Program) sheetOf(actor *Character) *value.Character {
	switch {
	case p.actor != nil:
		return p.actor.sheet
	case p.everyone && actor == nil:
		panic(onlyOneResult)
	case actor == nil:
		return p.rules.nobody
	case actor.core != p.rules.core:
		panic(foreignActor)
	}
	return actor.sheet
}

func (p *Program) wrongCount(given int) *fault.Fault {
	return fault.New("this line takes %s, and was given %d", fault.Plural(len(p.fn.Params), "argument"), given).ByCaller()
}

// converted is the argument for a value that is not plainly of the parameter's very type.
func (p *Program) converted(arg Value, param *ir.Param) value.Value {
	t := param.Type
	if arg.t == value.TextType && t.Enum != nil && !t.Narrow() {
		for place, member := range t.Enum.Members[:min(len(t.Enum.Members), 64)] {
			if strings.EqualFold(member.Name, arg.v.Text()) {
				return value.Value{N: int64(place)} // without the allocations of reading it as data
			}
		}
	}
	switch {
	case arg.t == nil:
		panic(fault.New("%s has no value", param.Name).ByCaller())
	case arg.t.Kind == value.Person && arg.core != p.rules.core:
		panic(foreignCharacter().ByCaller())
	case arg.t.Same(t) && t.OneOf == nil && t.Kind != value.Sequence && (t.Bounds == nil || t.Bounds.Has(arg.v.N)):
		return p.rules.adopt(arg).v
	case arg.t.Same(t) && !t.Narrow() && arg.core == p.rules.core:
		return arg.v
	case arg.t.Kind == value.Rung && t.Kind == value.Number:
		return p.converted(Int(int(arg.t.Enum.Members[arg.v.N].Number)), param)
	}
	return (&converter{core: p.rules.core, rules: p.rules, what: param.Name}).convert(arg.Any(), t)
}

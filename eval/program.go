package eval

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/eval/internal/run"
	"github.com/houserule-lang/houserule/eval/internal/sema"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/lang"
)

// Program is a compiled input line.
type Program struct {
	*compiled
	runOptions
	light *run.Light // to be tried first, if the options allow it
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
		c.actor = r.find(name.Text)
		if c.everyone = c.actor == nil && name.Key == "everyone"; c.actor == nil && !c.everyone {
			missing := r.noSuchCharacter(name.Text)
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
		if c.code = run.Tailored(c.fn); c.rolling == nil {
			c.lightened = run.Lightened(c.fn, &r.limits, r.recast)
		}
	} else {
		c.code = run.For(c.fn)
	}
	return c.program(r.running), nil
}

func (c *compiled) program(o runOptions) *Program {
	if o.source == nil {
		o.source = defaultDice
	}
	p := &Program{compiled: c, runOptions: o}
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

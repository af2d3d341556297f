package eval

import (
	"context"
	"slices"

	"github.com/houserule-lang/houserule/eval/internal/run"
	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
	"github.com/houserule-lang/houserule/lang"
)

// Reroll returns the result with some dice rolled again, or all of them if none is named. Dice are
// numbered from 1, as in [Details].Dice. The others keep their faces, each with the term that drew
// it. Dice from before a check started over play no more part.
func (r Result) Reroll(ctx context.Context, numbers ...int) (Result, error) {
	return r.redo(ctx, r.program, func(drawn []drawnDie) {
		if len(drawn) == 0 {
			panic(fault.New("this result has no dice to reroll").ByCaller())
		}
		for _, n := range numbers {
			switch {
			case n < 1 || n > len(drawn):
				panic(fault.New("there is no die %d: this result has %d", n, len(drawn)).
					Fix("dice are numbered from 1 in the order rolled, not by their faces").ByCaller())
			case drawn[n-1].undone:
				panic(fault.New("die %d no longer counts, because the check started over", n).
					Fix("dice are numbered from 1 in the order rolled, and the last is %d", len(drawn)).ByCaller())
			}
			drawn[n-1].index = toBeRolled
		}
		for i := 0; len(numbers) == 0 && i < len(drawn); i++ {
			drawn[i].index = toBeRolled
		}
	})
}

// Add returns the result with one more modifier, such as "2" or "d4[blessing]". Its dice keep their
// faces. The modifier may end in "rolling".
func (r Result) Add(ctx context.Context, modifier string) (Result, error) {
	if r.program == nil {
		return r.Reroll(ctx)
	}
	old := r.program
	if t := old.fn.Result; t.Kind != value.Result && t.Kind != value.Number && t.Kind != value.Roll && t.Kind != value.Fraction {
		return Result{}, errorsOf(fault.New("this result is %s, which takes no modifier", t.Noun()).
			Fix("for a roll that can be added to afterwards, write a check, as in d20 vs 15"))
	}
	e, mistake := lang.ParseExpr("", modifier, parserLimits(&old.rules.limits))
	if mistake != nil {
		return Result{}, errorsOf(faultsOf(mistake)...)
	}
	options := old.runOptions
	if rolling, ok := e.(*lang.Rolling); ok {
		if e, options.faces = rolling.X, rolling.Faces; options.noRolling {
			return Result{}, errorsOf(chosenDice(rolling))
		}
	}
	c := &compiled{input: old.input, note: old.note, span: old.span, actor: old.actor, everyone: old.everyone}
	c.input.Let, c.input.Added = nil, append(slices.Clip(c.input.Added), e)
	if _, err := old.rules.link(ctx, c); err != nil {
		return Result{}, err
	}
	return r.redo(ctx, c.program(options), func([]drawnDie) {})
}

// redo runs p with the dice of r, once change has had its say about them.
func (r *Result) redo(ctx context.Context, p *Program, change func([]drawnDie)) (Result, error) {
	var redone Result
	mistake := r.replaying(ctx, func(again *replay, tape []byte) {
		m := again.m
		m.Context = ctx
		m.Heed()
		noted, trace := &notedDice{from: &tapeDice{tape}, m: m}, &dice.Trace{}
		again.run(noted, trace)
		for i, drawn := range trace.Draws {
			role, _ := trace.Throws[drawn.Throw].Within.(value.Role)
			noted.drawn[i].undone = role.Report.Undone()
		}
		change(noted.drawn)

		script := &dice.Script{Faces: p.faces, Else: p.source}
		again.program, m.Limits = p, &p.rules.limits
		redone = Result{program: p.unscripted, actor: r.actor}
		redone.summarise(p.fn.Result, again.run(keptDiceOf(m, noted.drawn, script), nil))
		script.Finish()
		redone.keepArguments(again.args)
		redone.keepTape(m.Tape)
	})
	if mistake != nil {
		return Result{}, errorsOf(mistake)
	}
	return redone, nil
}

// origin is what drew a die. A redo gives a die the face of one with the same origin.
type origin struct {
	written *lang.Span
	actor   *value.Character
	sides   int
}

// drawnDie is one die of the result that is being redone.
type drawnDie struct {
	origin
	face, parent int32
	cause        lang.SuffixKind
	index        int // of its face
	undone       bool
}

const toBeRolled = -1

func dieOf(m *run.Machine, t *dice.Term, cause *dice.Suffix) drawnDie {
	die := drawnDie{origin: origin{t.Written, m.Actor, t.Die.Sides}, face: m.Drawing, parent: m.Parent}
	if cause != nil {
		die.cause = cause.Kind
	}
	return die
}

// notedDice passes on another source's dice, and notes where each goes.
type notedDice struct {
	from  dice.Source
	m     *run.Machine
	drawn []drawnDie
}

func (d *notedDice) Draw(t *dice.Term, cause *dice.Suffix) int {
	die := dieOf(d.m, t, cause)
	die.index = d.from.Draw(t, cause)
	d.drawn = append(d.drawn, die)
	return die.index
}

// A family is the draws that stem in one way from one of an origin's first dice.
type family struct {
	origin
	first   int
	descent string
}

// families tells which family each die of one roll is of, as they are drawn.
type families struct {
	firsts map[origin]int
	byFace map[int32]family
}

func newFamilies() families { return families{map[origin]int{}, map[int32]family{}} }

func (seen families) of(die drawnDie) family {
	own := seen.byFace[die.parent]
	if die.parent == 0 {
		own = family{origin: die.origin, first: seen.firsts[die.origin]}
		seen.firsts[die.origin]++
	} else {
		own.descent += "/" + string(die.cause)
	}
	if die.face != die.parent {
		seen.byFace[die.face] = own
	}
	return own
}

// keptDice gives back the faces of an earlier roll, and draws afresh where there is none.
type keptDice struct {
	m     *run.Machine
	faces map[family][]int
	seen  families
	fresh dice.Source
}

func keptDiceOf(m *run.Machine, drawn []drawnDie, fresh dice.Source) *keptDice {
	d, seen := &keptDice{m, map[family][]int{}, newFamilies(), fresh}, newFamilies()
	for _, die := range drawn {
		if !die.undone {
			key := seen.of(die)
			d.faces[key] = append(d.faces[key], die.index)
		}
	}
	return d
}

func (d *keptDice) Draw(t *dice.Term, cause *dice.Suffix) int {
	key := d.seen.of(dieOf(d.m, t, cause))
	if queue := d.faces[key]; len(queue) > 0 {
		if d.faces[key] = queue[1:]; queue[0] != toBeRolled {
			return queue[0]
		}
	}
	return d.fresh.Draw(t, cause)
}

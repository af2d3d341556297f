package main

import (
	"context"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-lang/houserule/cmd/internal/bundled"
	"github.com/houserule-lang/houserule/cmd/internal/display"
	"github.com/houserule-lang/houserule/cmd/internal/session"
	"github.com/houserule-lang/houserule/eval"
)

type rollCommand struct {
	Times times `short:"n" default:"1" placeholder:"N" help:"Roll N times."`
	Line  words `arg:"" name:"EXPR" help:"What to roll."`
}

func (c *rollCommand) run(ctx context.Context, in *invocation) error {
	s, err := in.open(ctx)
	if err != nil {
		return err
	}
	line := c.Line.join(in.out)
	turns, err := s.Compile(line)
	if err != nil {
		return rulesMeant(ctx, s, line, err)
	}
	var mistakes []error
	in.out.Results(func(yield func(eval.Result) bool) {
		for n := times(0); n < c.Times && mistakes == nil; n++ {
			// One character's mistake does not keep the others from rolling.
			for _, turn := range turns {
				if result, err := turn.Roll(ctx); err != nil {
					mistakes = append(mistakes, err)
				} else if !yield(result) {
					return
				}
			}
		}
	}, turns[0].Named)
	return errors.Join(mistakes...)
}

// rulesMeant points out a missing -r, when a line that failed without rules fits a bundled ruleset.
func rulesMeant(ctx context.Context, s *session.Session, line string, err error) error {
	if _, mistake := s.Compile(line); mistake == nil || s.Ruleset() != "" {
		return err
	}
	first, _, _ := strings.Cut(line, " ")
	for _, name := range bundled.Names() {
		other, mistake := session.Open(ctx, session.Config{Ruleset: name})
		if mistake == nil && first != name {
			_, mistake = other.Compile(line)
		}
		if mistake == nil {
			mistakes := display.Mistakes(err)[:1]
			mistakes[0].Hint = "no rules are chosen: write -r " + name
			return mistakes
		}
	}
	return err
}

type times int

func (t *times) UnmarshalText(text []byte) error {
	n, err := strconv.Atoi(string(text))
	if err != nil || n < 1 {
		return errors.New("give a whole number, 1 or more")
	}
	*t = times(n)
	return nil
}

// words is an input line, which the shell cut up if it was not in quotes.
type words []string

func (w words) join(out *display.Printer) string {
	if len(w) > 1 && slices.ContainsFunc(w, func(word string) bool { return strings.Contains(word, ".") && exists(word) }) {
		out.Notice("this line names a file. If it had a *, the shell replaced that: put the line in quotes")
	}
	trimmed := make([]string, len(w))
	for i, word := range w {
		if trimmed[i] = word; strings.HasPrefix(word, " -") { // see shieldMinus
			trimmed[i] = word[1:]
		}
	}
	return strings.Join(trimmed, " ")
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

package prompt

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/houserule-lang/houserule/cmd/internal/bundled"
	"github.com/houserule-lang/houserule/cmd/internal/display"
	"github.com/houserule-lang/houserule/cmd/internal/session"
	"github.com/houserule-lang/houserule/cmd/internal/survey"
	"github.com/houserule-lang/houserule/eval"
)

// A command is a line that starts with a colon.
type command struct {
	name string
	// argument is empty if there is none, and in brackets if it may be left out.
	argument, help string
	run            func(p *Prompt, ctx context.Context, argument string) error
	// offers lists what Tab can complete the argument to.
	offers func(p *Prompt, begun string) []string
}

func commands() []command {
	return []command{
		{"odds", "EXPR", "Show the exact odds.", (*Prompt).odds, nil},
		{"reroll", "[N…]", "Reroll the last result's dice: all, or the Nth from the top.", (*Prompt).reroll, nil},
		{"add", "EXPR", "Add a modifier to the last result, and keep its dice.", (*Prompt).add, nil},
		{"as", "[NAME]", "Choose who acts. With no name, nobody does.", (*Prompt).as, (*Prompt).characterNames},
		{"sheet", "[NAME]", "Show a character's fields.", (*Prompt).sheet, (*Prompt).characterNames},
		{"set", "NAME = EXPR", "Change a setting, a field of who acts, or Name.field.", (*Prompt).set, nil},
		{"rules", "[RULESET]", "Switch to other rules. With no name, show what these have.", (*Prompt).rules, (*Prompt).rulesetNames},
		{"load", "FILE", "Add the characters in a file.", (*Prompt).load, (*Prompt).fileNames},
		{"reload", "", "Read the rules and character files again.", (*Prompt).reload, nil},
		{"seed", "N", "Start the dice from a number, to get the same rolls again.", (*Prompt).reseed, nil},
		{"help", "[NAME]", "Show this list, or explain a name.", (*Prompt).help, nil},
		{"quit", "", "Leave. So does Ctrl-D.", (*Prompt).leave, nil},
	}
}

var aliases = map[string]string{"q": "quit", "exit": "quit", "h": "help", "?": "help"}

func findCommand(name string) (command, bool) {
	if name = strings.ToLower(name); aliases[name] != "" {
		name = aliases[name]
	}
	for _, c := range commands() {
		if c.name == name {
			return c, true
		}
	}
	return command{}, false
}

func commandNames() (names []string) {
	for _, c := range commands() {
		names = append(names, ":"+c.name)
	}
	return names
}

func (c command) usage() string { return strings.TrimSpace(":" + c.name + " " + c.argument) }

// firstWord splits text at its first space.
func firstWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if space := strings.IndexFunc(text, unicode.IsSpace); space >= 0 {
		return text[:space], strings.TrimSpace(text[space:])
	}
	return text, ""
}

func (p *Prompt) command(ctx context.Context, line string) error {
	name, argument := firstWord(line[1:])
	c, known := findCommand(name)
	if !strings.HasSuffix(c.argument, "EXPR") {
		argument = plain(argument)
	}
	switch {
	case !known:
		return &eval.Error{Message: fmt.Sprintf("there is no command :%.40s", name), Hint: session.Nearest(":"+name, commandNames())}
	case c.argument == "" && argument != "":
		return &eval.Error{Message: ":" + c.name + " takes nothing after it"}
	case c.argument != "" && c.argument[0] != '[' && argument == "":
		return &eval.Error{Message: ":" + c.name + " needs more after it", Hint: "write " + c.usage()}
	}
	return c.run(p, ctx, argument)
}

// plain strips an argument that is not an expression of its quotes, or else of a comment.
func plain(argument string) string {
	for _, quote := range []string{`"`, `'`} {
		if inner, quoted := strings.CutPrefix(argument, quote); quoted {
			inner, _, _ = strings.Cut(inner, quote)
			return inner
		}
	}
	argument, _, _ = strings.Cut(" "+argument, " #")
	return strings.TrimSpace(argument)
}

// commandMeant points out the command or the let that a line which failed was probably meant to be.
func commandMeant(line string, err error) error {
	word, _ := firstWord(line)
	mistakes := display.Mistakes(err)
	first := mistakes[0]
	if first.Line != 1 || first.Column > len(word)+2 {
		return mistakes
	}
	switch c, known := findCommand(word); {
	case first.Excerpt[1] == "=":
		first.Hint = "write :set before it to change a field or a setting, let to keep a value, or == to compare"
	case known && len(word) > 1:
		first.Hint = "a command starts with a colon: " + c.usage()
	case slices.Contains([]string{"roll", "/r", "/roll", "!r", "!roll"}, strings.ToLower(word)):
		first.Hint = fmt.Sprintf("leave out %q: every line is rolled", strings.ToLower(word))
	}
	return mistakes
}

func (p *Prompt) odds(ctx context.Context, line string) error {
	odds, err := survey.Take(ctx, p.out, []*session.Session{p.session}, nil, line)
	if err != nil {
		return err
	}
	return odds.Print(p.out)
}

func (p *Prompt) as(ctx context.Context, name string) error { return p.adopt(p.session.As(ctx, name)) }

func (p *Prompt) sheet(_ context.Context, name string) error {
	character, err := p.session.Character(name)
	switch {
	case err != nil:
		return err
	case character == nil && len(p.characterNames("")) == 0:
		return &eval.Error{Message: "there are no characters", Hint: "add some with :load FILE"}
	case character == nil:
		return &eval.Error{Message: "nobody is acting", Hint: "write :sheet NAME; " + session.Nearest("", p.characterNames(""))}
	}
	p.out.Sheet(character)
	return nil
}

func (p *Prompt) set(ctx context.Context, argument string) error {
	given, err := session.ParseAssignment(argument)
	if err != nil {
		return err
	}
	changed, change, err := p.session.Set(ctx, given)
	if err == nil {
		p.session = changed
		p.confirm("%s", change)
	}
	return err
}

func (p *Prompt) rules(ctx context.Context, ruleset string) error {
	switch {
	case ruleset != "":
		return p.carryOver(p.session.Switch(ctx, ruleset))
	case p.session.Ruleset() == "":
		return &eval.Error{Message: "no ruleset is loaded", Hint: "write :rules and a file, or one of " + strings.Join(bundled.Names(), ", ")}
	}
	p.out.Contents(p.session.Ruleset(), p.session.Rules().Describe())
	return nil
}

func (p *Prompt) reload(ctx context.Context, _ string) error {
	err := p.carryOver(p.session.Reload(ctx))
	if err == nil {
		p.confirm("Read the files again.")
	}
	return err
}

func (p *Prompt) carryOver(changed *session.Session, dropped []string, err error) error {
	if err == nil {
		p.session = changed
		p.out.Notice(slices.Concat(dropped, changed.Notices())...)
	}
	return err
}

func (p *Prompt) load(ctx context.Context, path string) error {
	if err := p.adopt(p.session.Load(ctx, path)); err != nil {
		return err
	}
	p.out.Notice(p.session.Notices(path)...)
	const most = 12
	names := p.session.Party()
	if len(names) > most {
		names = append(names[:most], fmt.Sprintf("and %d more", len(names)-most))
	}
	p.confirm("The party: %s", strings.Join(names, ", "))
	return nil
}

func (p *Prompt) reseed(_ context.Context, number string) error {
	seed, err := ParseSeed(number)
	if err == nil {
		p.session, p.seed = p.session.With(seed), seed
	}
	return err
}

// ParseSeed reads the number of a stream of dice.
func ParseSeed(text string) (eval.RunOption, error) {
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return nil, errors.New("a seed is a whole number of up to 19 digits, such as 7")
	}
	return eval.Seed(n), nil
}

func (p *Prompt) help(ctx context.Context, name string) error {
	if name == "" {
		p.listCommands(commands()...)
		p.out.Say("%s", overview)
		return nil
	}
	entry, err := p.session.Lookup(name)
	c, isCommand := findCommand(strings.TrimPrefix(name, ":"))
	_, notCharacter := p.session.Character(name)
	switch {
	case err == nil:
		p.out.Help(entry)
	case isCommand:
		p.listCommands(c)
	case notCharacter == nil:
		return p.sheet(ctx, name)
	default:
		return err
	}
	return nil
}

const overview = `
Any other line is rolled. It may start with "Name:" or "everyone:", and end with
"rolling 4, 6" to give the faces or "# a note". Keep a roll with let r = 2d6.
Declarations, such as rule and character, can be typed or pasted. Tab completes.`

func (p *Prompt) listCommands(list ...command) {
	rows := make([][2]string, len(list))
	for i, c := range list {
		if rows[i] = [2]string{c.usage(), c.help}; p.out.JSON {
			p.out.Object(map[string]string{"command": c.usage(), "help": c.help})
		}
	}
	if !p.out.JSON {
		p.out.Table(rows)
	}
}

func (p *Prompt) leave(context.Context, string) error {
	p.quit = true
	return nil
}

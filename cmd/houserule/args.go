package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/houserule-lang/houserule/cmd/internal/bundled"
	"github.com/houserule-lang/houserule/cmd/internal/prompt"
	"github.com/houserule-lang/houserule/cmd/internal/session"
	"github.com/houserule-lang/houserule/eval"
	"github.com/houserule-lang/houserule/lang"
)

// grammar is the command line. A command's "takes" tag lists the shared flags that apply to it.
type grammar struct {
	flags

	Prompt  promptCommand  `cmd:"" default:"1" takes:"rules characters as set seed json" help:"Open the prompt, or run piped lines. This is the default."`
	Roll    rollCommand    `cmd:"" takes:"rules characters as set seed json" help:"Roll, and explain the result."`
	Odds    oddsCommand    `cmd:"" takes:"rules characters as set seed json" help:"Show the exact odds."`
	Compare compareCommand `cmd:"" takes:"characters as set seed json" help:"Show the odds under two rulesets, and the difference."`
	Test    testCommand    `cmd:"" takes:"rules characters set json" help:"Report every mistake in rules, and run their examples."`
	Show    showCommand    `cmd:"" takes:"rules set json" help:"List the bundled rulesets, what one has, or one rule."`
	New     newCommand     `cmd:"" takes:"json" help:"Start a file of house rules."`
	Fmt     fmtCommand     `cmd:"" takes:"json" help:"Lay out rules files in the standard way."`
	Serve   serveCommand   `cmd:"" takes:"json" help:"Answer JSON Lines requests from another program."`
}

// flags are shared, so that they can come before the command's name or after it.
type flags struct {
	Rules      string       `short:"r" placeholder:"RULESET" help:"A bundled ruleset or a file. Without it: just dice."`
	Characters []string     `short:"c" placeholder:"FILE" sep:"none" help:"A character file. Repeat it for more."`
	As         string       `placeholder:"NAME" help:"Who acts."`
	Set        []assignment `placeholder:"NAME=EXPR" sep:"none" help:"Change a setting, or a field of whoever acts. Repeat it for more."`
	Seed       seed         `placeholder:"N" help:"Roll the same dice every time."`
	JSON       bool         `help:"Print one JSON object a line."`
	Version    versionFlag  `help:"Show the version."`
}

func (f *flags) config() session.Config {
	config := session.Config{Ruleset: f.Rules, CharacterFiles: f.Characters, Actor: f.As, Set: assignments(f.Set)}
	if f.Seed.option != nil {
		config.Run = append(config.Run, f.Seed.option)
	}
	return config
}

type assignment struct{ given session.Assignment }

func (a *assignment) UnmarshalText(text []byte) (err error) {
	a.given, err = session.ParseAssignment(string(text))
	return err
}

func assignments(flags []assignment) (all []session.Assignment) {
	for _, flag := range flags {
		all = append(all, flag.given)
	}
	return all
}

type seed struct{ option eval.RunOption }

func (s *seed) UnmarshalText(text []byte) (err error) {
	s.option, err = prompt.ParseSeed(string(text))
	return err
}

type versionFlag bool

// BeforeReset is kong's hook for a flag that needs no command.
func (versionFlag) BeforeReset(app *kong.Kong) error {
	_, err := fmt.Fprintln(app.Stdout, "houserule", currentVersion())
	return errors.Join(err, errAnswered)
}

// errAnswered ends parsing once the help or the version has been printed.
var errAnswered = errors.New("answered")

// usageError is a command line that makes no sense, whatever the files hold.
type usageError struct{ mistake *eval.Error }

func (e usageError) Error() string { return e.mistake.Error() }

func misuse(command, format string, args ...any) usageError {
	help := strings.Join(strings.Fields("houserule "+command+" --help"), " ")
	return usageError{&eval.Error{Message: fmt.Sprintf(format, args...), Hint: help + " shows how, with examples"}}
}

// parse returns the command to run, which is nil if there is nothing more to do.
func parse(args []string, stdout io.Writer) (command, *flags, error) {
	var g grammar
	parser := kong.Must(&g, kong.Name("houserule"), kong.Writers(stdout, stdout), kong.Help(printHelp))
	if len(args) > 0 && args[0] == "help" {
		args = append(slices.Clone(args[1:]), "--help")
	}
	parsed, err := parser.Parse(shieldMinus(args))
	if errors.Is(err, errAnswered) {
		return nil, &g.flags, nil
	}
	if err != nil {
		return nil, &flags{JSON: slices.Contains(args, "--json")}, reword(err)
	}
	node := parsed.Selected()
	for _, step := range parsed.Path {
		if flag := step.Flag; flag != nil && !applies(flag, node) {
			return nil, &g.flags, misuse(node.Name, "%s does not take --%s", node.Name, flag.Name)
		}
	}
	return node.Target.Addr().Interface().(command), &g.flags, nil
}

func applies(flag *kong.Flag, to *kong.Node) bool {
	return flag.Name == "help" || slices.Contains(to.Flags, flag) || slices.Contains(strings.Fields(to.Tag.Get("takes")), flag.Name)
}

// shieldMinus puts a space before words such as -2 and -d4, which are part of a line and not flags.
func shieldMinus(args []string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		if len(arg) > 1 && arg[0] == '-' && strings.ContainsRune("0123456789dD( ", rune(arg[1])) {
			args[i] = " " + arg
		}
	}
	return args
}

// reword puts kong's message plainly, with what to do next.
func reword(err error) usageError {
	message := strings.NewReplacer(`"<`, "", `> ..."`, "", `>"`, "", "> <", " ").Replace(err.Error())
	if flag, rest, _ := strings.Cut(message, ": "); strings.HasPrefix(rest, "expected ") || strings.HasPrefix(rest, "missing value") {
		message = flag + " needs a value after it"
	}
	failed, ok := errors.AsType[*kong.ParseError](err)
	if !ok {
		return misuse("", "%s", message)
	}
	if node := failed.Context.Selected(); node != nil && node != failed.Context.Model.DefaultCmd {
		return misuse(node.Name, "%s", message)
	}
	word, isWord := strings.CutPrefix(err.Error(), "unexpected argument ")
	if !isWord {
		return misuse("", "%s", message)
	}
	word, _, _ = strings.Cut(word, ", did you mean")
	wrong := misuse("", "there is no command called %q", word)
	var names []string
	for _, node := range failed.Context.Model.Children {
		names = append(names, node.Name)
	}
	if near := lang.Suggest(word, slices.Values(names)); near != "" {
		wrong.mistake.Hint = "did you mean " + near + "?"
	} else if strings.HasSuffix(word, ".rules") || slices.Contains(bundled.Names(), word) {
		wrong.mistake.Hint = "to open the prompt with those rules: houserule -r " + word
	} else if strings.ContainsAny(word, "0123456789 ") {
		wrong.mistake.Hint = `to roll it: houserule roll "` + word + `"`
	}
	return wrong
}

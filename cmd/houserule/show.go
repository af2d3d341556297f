package main

import (
	"context"
	"io/fs"
	"strings"

	"github.com/houserule-lang/houserule/cmd/internal/bundled"
	"github.com/houserule-lang/houserule/cmd/internal/disk"
	"github.com/houserule-lang/houserule/cmd/internal/session"
	"github.com/houserule-lang/houserule/rulesets"
)

const extension = ".rules"

type showCommand struct {
	Source  bool   `help:"Print the ruleset's whole file."`
	Ruleset string `arg:"" optional:"" name:"RULESET" help:"A bundled ruleset or a file."`
	Name    string `arg:"" optional:"" name:"NAME" help:"One of its checks, rules, tables or other names."`
}

func (c *showCommand) run(ctx context.Context, in *invocation) error {
	name := c.Name
	switch {
	case in.Rules == "":
		in.Rules = c.Ruleset
	case name == "":
		name = c.Ruleset
	default:
		return misuse("show", "give the ruleset once: with -r, or before the name")
	}
	if in.Rules == "" {
		return listBundled(ctx, in)
	}
	s, err := in.open(ctx)
	switch {
	case err != nil:
		return err
	case name != "":
		entry, err := s.Lookup(name)
		if err == nil {
			in.out.Source(entry)
		}
		return err
	case c.Source:
		return showSource(in)
	}
	in.out.Contents(in.Rules, s.Rules().Describe())
	return nil
}

func showSource(in *invocation) error {
	data, err := fs.ReadFile(rulesets.FS, strings.ToLower(in.Rules)+extension)
	text := string(data)
	if err != nil {
		if text, err = disk.NewSnapshot().Text(in.Rules); err != nil {
			return err
		}
	}
	if in.JSON {
		in.out.Object(map[string]string{"source": text})
	}
	in.out.Say("%s", strings.TrimSuffix(text, "\n"))
	return nil
}

func listBundled(ctx context.Context, in *invocation) error {
	var rows [][2]string
	for _, name := range bundled.Names() {
		s, err := session.Open(ctx, session.Config{Ruleset: name})
		if err != nil {
			return err
		}
		title := s.Rules().Describe().Title
		if rows = append(rows, [2]string{name, title}); in.JSON {
			in.out.Object(map[string]string{"name": name, "title": title})
		}
	}
	if !in.JSON {
		in.out.Heading("Bundled rulesets")
		in.out.Table(rows)
	}
	return nil
}

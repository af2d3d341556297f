package main

import (
	"context"
)

type testCommand struct {
	Rulesets []string `arg:"" optional:"" name:"RULESET" help:"Bundled rulesets or files."`
}

func (c *testCommand) run(ctx context.Context, in *invocation) error {
	rulesets := c.Rulesets
	if in.Rules != "" {
		rulesets = append([]string{in.Rules}, rulesets...)
	}
	if len(rulesets) == 0 {
		return misuse("test", "expected RULESET")
	}
	for _, in.Rules = range rulesets {
		if err := testOne(ctx, in); err != nil {
			in.out.Error(err)
		}
	}
	return nil
}

func testOne(ctx context.Context, in *invocation) error {
	s, err := in.open(ctx)
	if err != nil {
		return err
	}
	results, err := s.Rules().Test(ctx)
	if err == nil {
		in.out.Tests(in.Rules, results)
	}
	return err
}

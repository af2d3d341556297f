package main

import (
	"context"

	"github.com/houserule-lang/houserule/cmd/internal/protocol"
)

type serveCommand struct{}

func (*serveCommand) run(ctx context.Context, in *invocation) error {
	return protocol.Serve(ctx, in.stdin, in.stdout)
}

// Command saltrender renders Salt state trees without Salt.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/saltrender/saltrender/internal/cli"
)

func main() {
	runtime.MemProfileRate = 0
	collectSeldom()
	growStack()
	// The first interrupt lets the run finish the file that it is writing, and clean up. A second ends it at once.
	ctx, release := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, release)
	// A write to a closed pipe then fails, instead of ending the process before it has removed its copy of a revision.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	os.Exit(cli.Run(ctx, os.Args, cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}

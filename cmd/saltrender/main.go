// Command saltrender renders Salt state trees without Salt.
package main

import (
	"context"
	"os"
	"runtime"

	"github.com/saltrender/saltrender/internal/cli"
)

func main() {
	runtime.MemProfileRate = 0
	collectSeldom()
	growStack()
	ctx, cancel := context.WithCancel(context.Background())
	go watchSignals(cancel) // it starts threads, for which a short run should not wait
	os.Exit(cli.Run(ctx, os.Args, cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}

// Command saltrender renders Salt state trees without Salt.
package main

import (
	"context"
	"os"

	"github.com/saltrender/saltrender/internal/cli"
)

func main() {
	os.Exit(cli.Run(context.Background(), os.Args, cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}

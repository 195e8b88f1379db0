package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// watchSignals cancels a run at the first interrupt, so that it finishes the file that it is writing, and cleans up.
// A second ends it at once.
func watchSignals(cancel context.CancelFunc) {
	interrupted, release := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A write to a closed pipe then fails, instead of ending the process before it has removed its copy of a revision.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	<-interrupted.Done()
	release()
	cancel()
}

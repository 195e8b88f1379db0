package cli

import (
	"errors"
	"fmt"
	"runtime/debug"
	"syscall"

	"github.com/saltrender/saltrender/internal/source"
)

// exitInterrupted is the code by which a shell knows that Ctrl-C ended a program.
const exitInterrupted = 130

// exitBrokenPipe is the code of a program whose reader has gone.
const exitBrokenPipe = 141

// exitCode is a failure that chooses its own code.
type exitCode struct {
	code int
	error
}

func (a *app) dispatchSafely() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = usageError{source.Errorf(source.Pos{}, "internal error: %v", cause).WithHint(fmt.Sprintf(
				"this is a fault in saltrender %s, not in your files; please report it, with this:\n\n%s", buildVersion(), debug.Stack()))}
		}
	}()
	defer a.releaseWarnings()
	return a.dispatch(a.words)
}

// exit reports a run's failure, if it has one, and returns its code.
func (a *app) exit(err error) int {
	code := exitFailed
	if usage, ok := errors.AsType[usageError](err); ok {
		code, err = exitUsage, usage.error
		a.secretsIn(err)
	} else if chosen, ok := errors.AsType[exitCode](err); ok {
		code, err = chosen.code, chosen.error
	}
	switch {
	case err == nil:
		return exitOK
	case a.ctx.Err() != nil:
		return exitInterrupted
	case errors.Is(err, syscall.EPIPE):
		return exitBrokenPipe
	case !errors.Is(err, errReported):
		a.report(err)
	}
	return code
}

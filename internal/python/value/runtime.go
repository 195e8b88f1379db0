package value

import (
	"context"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/source/account"
)

// Runtime is the Python of one minion's run: its methods are Python's operations in the run's dialect.
// It belongs to one goroutine.
type Runtime struct {
	*dialect.Dialect
	Budget Budget
	Env    Environment
	Host   Host
	// Account, if set, records what the run reads. Set it before anything renders.
	Account *account.Account

	// Watch, if set, is the one on the run's grains and options.
	Watch        *Watch
	LoadedYamlex bool // set once the run may hold yamlex's classes
	// Effects counts the calls that might give or do something else if they were made again with the same data.
	Effects int

	methods     [familyCount]*methodTable
	lastIndexed indexedText
	scratch     []byte
	texts       textStore
}

// NewRuntime starts a run with the default limits and clock, an empty library and no host.
func NewRuntime(ctx context.Context, d *dialect.Dialect) *Runtime {
	rt := &Runtime{Dialect: d, Budget: Budget{Limits: DefaultLimits, ctx: ctx}, Host: noHost}
	rt.Env = Environment{Library: &Library{}, Newline: "\n", rt: rt}
	return rt
}

// borrowBuffer is an empty buffer in which to build text, which saves each small text the cost of growing one.
func (rt *Runtime) borrowBuffer() []byte {
	buffer := rt.scratch[:0]
	rt.scratch = nil
	return buffer
}

// returnBuffer gives back a borrowed buffer, and is its text.
func (rt *Runtime) returnBuffer(buffer []byte) string {
	const largestKept = 64 << 10
	if cap(buffer) <= largestKept {
		rt.scratch = buffer
	}
	return rt.TextOf(buffer)
}

// Switch makes the run that of another Salt, as when a master works for a minion, until restore is called.
// Its budget, host and observers stay. No value may cross over as it is.
func (rt *Runtime) Switch(d *dialect.Dialect, library *Library, allowUndefined bool) (restore func()) {
	was, env, methods := rt.Dialect, rt.Env, rt.methods
	if d != was {
		rt.methods = [familyCount]*methodTable{}
	}
	rt.Dialect, rt.Env.Library, rt.Env.AllowUndefined = d, library, allowUndefined
	return func() { rt.Dialect, rt.Env, rt.methods = was, env, methods }
}

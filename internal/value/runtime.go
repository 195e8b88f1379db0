package value

import (
	"context"
	"time"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/source"
)

// Runtime is the state of one minion's run. It belongs to one goroutine.
type Runtime struct {
	*dialect.Dialect
	Limits  Limits
	Library *Library

	AllowUndefined bool   // Salt's allow_undefined
	Autoescape     bool   // set by the engine inside an autoescape block
	LoadedYamlex   bool   // set once the run may hold yamlex's classes
	Newline        string // Jinja's newline_sequence, set by the engine

	Now  time.Time // the fixed clock
	Seed int64     // the seed of what Salt leaves to chance
	// Chance is the generator that package pyrandom starts from Seed when it is first needed.
	Chance interface{ Uint32() uint32 }
	// Host answers a call that would reach the host or the network, from the mocks.
	Host func(name string, args Args) (Value, error)
	// Calling, if set, is told the place of each call that a template makes, other than of a pure filter or a method.
	Calling func(source.Pos)
	// Observer, if set, follows what templates print.
	Observer Observer
	// Warn reports something that does not change the result.
	Warn func(message string)

	ctx   context.Context
	steps int64
	depth int

	nextCheck     int64     // the count of steps at which to look at the limits again
	largest       int       // the size of the largest text so far, roughly
	began         time.Time // of the outermost level, roughly
	memoryChecked time.Time
	heapAtStart   int64

	methods     [familyCount]*methodTable
	lastIndexed indexedText
	scratch     []byte
}

// Library is the filters, tests and globals that a dialect's templates can name. It is never changed once built.
type Library struct {
	Filters map[string]*Builtin
	Tests   map[string]*Builtin
	Globals map[string]Value
	// Foreign, if set, finds a filter that is not in Filters, or returns nil.
	Foreign func(name string) *Builtin
	// Of, if set, is the library of another dialect, so that a message can say which release has a name.
	Of func(d *dialect.Dialect) *Library
}

// defaultNow is the time that templates see unless another is chosen.
var defaultNow = time.Date(2025, time.January, 1, 0, 0, 0, 0, time.UTC)

// NewRuntime starts a run with the default limits and clock, an empty library and no host.
func NewRuntime(ctx context.Context, d *dialect.Dialect) *Runtime {
	return &Runtime{
		Dialect: d,
		Limits:  DefaultLimits,
		Library: &Library{},
		Newline: "\n",
		Now:     defaultNow,
		Host: func(name string, _ Args) (Value, error) {
			return nil, Unsupported.New("%s needs the host, and there are no mocks", name)
		},
		Warn: func(string) {},
		ctx:  ctx,
	}
}

// Context is the context that cancels the run.
func (rt *Runtime) Context() context.Context { return rt.ctx }

// borrowBuffer is an empty buffer in which to build text, which spares each small text the cost of growing one.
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
	return string(buffer)
}

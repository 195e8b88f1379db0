package worker

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"time"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// link is one run's conversation with a process. Either side may ask while it is being asked.
type link struct {
	mirror
	run     *Run
	rt      *value.Runtime
	process *process
	cleanup runtime.Cleanup
	watched context.Context         // ends when the open question must
	files   map[string]*source.File // those that the worker has compiled, by the path that it knows

	depth   int   // of our questions that are open
	reading bool  // a message is being decoded
	broken  error // why nothing more can be asked
}

// ErrDied is in the failure of a run whose process did not start, or ended unasked.
var ErrDied = value.Unsupported.New("the Python process ended")

func died(cause error) error { return fmt.Errorf("%w: %s", ErrDied, cause.Error()) }

var errEnded = value.Unsupported.New("a Python object is used after its minion's run has ended")

// connect takes a process and starts a run on it. If that fails, the link is broken.
func connect(r *Run) *link {
	rt := r.pipeline.Runtime()
	l := &link{mirror: mirror{numbers: map[value.Value]int{}}, run: r, rt: rt, files: map[string]*source.File{}}
	var err error
	if l.process, err = r.pool.take(rt.Budget.Context()); err != nil {
		l.broken = died(err)
		return l
	}
	pool := r.pool
	// A program may drop a session without closing it.
	l.cleanup = runtime.AddCleanup(l, func(p *process) { go pool.discard(p) }, l.process)
	settings := []value.Value{value.Int(rt.Host.Now.Unix()), value.Int(rt.Host.Seed), value.Bool(rt.Account != nil), texts(r.foldersOf(utilities))}
	if _, err := l.converse("begin", settings...); err != nil {
		l.fail(err)
	}
	return l
}

// close gives the process back, unless a panic has left a question open.
func (l *link) close() {
	if l.depth > 0 {
		l.fail(errEnded)
	}
	if l.broken == nil {
		l.cleanup.Stop()
		l.run.pool.giveBack(l.process)
		l.broken = errEnded
	}
}

func (l *link) fail(cause error) {
	if l.broken == nil {
		l.cleanup.Stop()
		l.run.pool.discard(l.process)
		l.broken = cause
	}
}

// answer is what came of a question.
type answer struct {
	value value.Value
	lines map[string][]int // of the tree's files, which ran for it
}

// ask has the worker do an operation for the run's present minion, and counts the lines that ran.
func (l *link) ask(operation string, args ...value.Value) (value.Value, error) {
	got, err := l.askUncounted(operation, args...)
	l.count(got.lines)
	return got.value, err
}

func (l *link) askUncounted(operation string, args ...value.Value) (answer, error) {
	const stepsForEach = 256 // so that the time is checked between calls
	if err := l.rt.Budget.Enter(); err != nil {
		return answer{}, err
	}
	defer l.rt.Budget.Leave()
	if err := l.rt.Budget.Steps(stepsForEach); err != nil {
		return answer{}, err
	}
	seconds, m := value.None, l.run.minion
	if l.depth == 0 {
		seconds = value.Float(l.rt.Budget.Limits.Time.Seconds())
	}
	return l.converse("on_minion", append([]value.Value{
		seconds, value.Int(l.run.loaded.number), l.ifShared(m.Pillar), l.ifShared(m.Grains), l.ifShared(m.Opts), value.Str(operation),
	}, args...)...)
}

// converse asks a question, and serves the worker's own until it answers.
func (l *link) converse(operation string, args ...value.Value) (answer, error) {
	if l.broken == nil && l.depth == 0 {
		defer l.watch()()
	}
	l.depth++
	got, err := l.serveUntilAnswered(value.NewTuple(append([]value.Value{value.Str(operation)}, args...)...))
	l.depth--
	return got, err
}

func (l *link) serveUntilAnswered(question value.Value) (answer, error) {
	var refusal error // It stands even if the tree's code catches it.
	for kind, data, aside := "ask", question, false; ; {
		received, err := l.exchange(kind, data, aside)
		if err != nil {
			return answer{}, err
		}
		got := l.receive(received)
		switch {
		case received.Kind == "ask" && refusal != nil:
			err = refusal
		case received.Kind == "ask":
			data, err = l.serve(received.Stack, items(got))
		case refusal != nil:
			return answer{}, refusal
		case received.Kind == "raise":
			return l.failure(received, items(got))
		default:
			return answer{got, received.Lines}, nil
		}
		kind, aside = "return", received.Aside
		if err != nil {
			kind, data = "raise", l.describe(err)
		}
		if err != nil && !value.Caught(err) {
			refusal = err
		}
	}
}

func (l *link) exchange(kind string, data value.Value, aside bool) (message, error) {
	if l.broken != nil {
		return message{}, l.broken
	}
	changes := [][]any{}
	if !aside {
		changes = l.encodeChanges()
	}
	received, err := l.process.exchange(message{Kind: kind, Changes: changes, Data: l.encode(data)})
	switch {
	case received.Kind == "late":
		l.fail(l.placed(received.Stack, l.rt.Budget.OutOfTime()))
	case err != nil && l.watched.Err() != nil:
		l.fail(context.Cause(l.watched))
	case err != nil:
		l.fail(died(err))
	}
	return received, l.broken
}

// watch kills the process if the run is cancelled, or if it lets its own time limit pass, until stop is called.
func (l *link) watch() (stop func()) {
	const grace, forever = 2 * time.Second, 1000 * time.Hour
	ctx, cancel := context.WithTimeoutCause(l.rt.Budget.Context(), cmp.Or(max(l.rt.Budget.Limits.Time, 0), forever)+grace, l.rt.Budget.OutOfTime())
	l.watched = ctx
	callOff := context.AfterFunc(ctx, l.process.kill)
	return func() {
		if !callOff() {
			l.fail(context.Cause(ctx))
		}
		cancel()
	}
}

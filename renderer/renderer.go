// Package renderer renders Salt's templates and SLS files without Salt.
//
// A Renderer holds one tree in one dialect, and is safe for concurrent use. A Session is one
// minion's run of that tree. Packages pillar and renderer/highstate compile a session's pillar and states.
// Unless Options.Python is set, rendering never runs a command, reaches the network or reads outside the roots.
package renderer

import (
	"context"

	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/salt/worker"
	"github.com/saltrender/saltrender/internal/support/opaque"
)

// Renderer is one tree in one dialect. It reads and compiles each file once, however many
// sessions use it, so make a new one to see a file's changes.
type Renderer struct {
	inner  *session.Renderer
	fleet  session.Fleet
	python *worker.Pool
}

// New checks the options and reads the configuration.
func New(options Options) (*Renderer, error) {
	given := options.inner()
	if options.Python != "" {
		python, err := worker.NewPool(options.Python)
		if err != nil {
			return nil, err
		}
		given.Python = python
	}
	inner, err := session.NewRenderer(given)
	if err != nil {
		return nil, publicError(err)
	}
	fleet, err := newFleet(options.Fleet)
	if err != nil {
		return nil, err
	}
	return &Renderer{inner, fleet, given.Python}, nil
}

// Close ends the processes that Options.Python has started.
func (r *Renderer) Close() { r.python.Close() }

// Session is one minion's run. It owns the minion's grains, pillar and options, which templates can change,
// so it belongs to one goroutine. It compiles the pillar when that is first needed.
type Session struct{ sessionHandle }

// NewSession starts a run. Cancelling ctx stops whatever the session is rendering.
func (r *Renderer) NewSession(ctx context.Context, minion Minion) (*Session, error) {
	member := minion.inner()
	member.Fleet = r.fleet
	inner, err := r.inner.NewSession(ctx, member)
	if err != nil {
		return nil, publicError(err)
	}
	return opaque.Wrap[Session](inner), nil
}

// Close frees the session's Python process, if it has one, for another session.
func (s *Session) Close() { opaque.Inner(s).Close() }

// Grains is the minion's grains.
func (s *Session) Grains() *Dict { return opaque.Wrap[Dict](opaque.Inner(s).Grains()) }

// Pillar is the minion's pillar, or as much of it as compiled. pillar.Load says what did not.
func (s *Session) Pillar() *Dict { return opaque.Wrap[Dict](opaque.Inner(s).Pillar()) }

// Render is the text of the Jinja template at a salt:// URL.
func (s *Session) Render(url string) (string, error) {
	text, err := opaque.Inner(s).Render(url)
	return text, publicError(err)
}

// RenderFile is the text of a Jinja template that need not lie in the roots, from which it imports.
func (s *Session) RenderFile(file *File) (string, error) {
	text, err := opaque.Inner(s).RenderFile(file.inner())
	return text, publicError(err)
}

// Call runs a function of the salt object, such as "pillar.get" or "state.show_top".
func (s *Session) Call(function string, args Args) (Value, error) {
	result, err := opaque.Inner(s).Call(function, args.inner())
	return publicValue(result), publicError(err)
}

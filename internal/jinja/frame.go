package jinja

import (
	"slices"
	"strings"

	"github.com/flosch/pongo2/v6"

	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/value"
)

// render is the state of one call of Render.
type render struct {
	Request
	rt    *value.Runtime
	cache *Cache
	pongo *pongo2.ExecutionContext

	out        *buffer
	buffers    []*buffer
	latest     source.Text   // the last captured text
	remembered []source.Text // captured texts that variables hold

	active   []*function
	spare    []*frame
	stack    []value.Value // of the arguments of the calls in progress
	keywords []value.Keyword

	loaded   map[string]*loadedTemplate
	location *layer // tpldir and its kin, once an import has changed them

	undefined   *value.Undefined // the last one that a lookup gave, for errors
	undefinedAt source.Pos
}

// frame is one call of a function. It is also the writer that pongo2 passes from tag to tag.
type frame struct {
	*render
	slots   []value.Value
	outer   *frame
	fn      *function
	context *templateContext

	stream         *buffer         // for a template or a block, the output outside any capture
	extended       *loadedTemplate // for a template, the one that it extends
	extendedAt     int
	callerEscaping bool
}

// enter starts a call. Unless it fails, leave must follow.
func (r *render) enter(fn *function, outer *frame, context *templateContext) (*frame, error) {
	// Stopping at half the limit leaves the rest to values, so that recursion is reported as what it is.
	if len(r.active) > r.rt.Limits.Depth/2 {
		return nil, r.tooDeep(fn)
	}
	if err := r.rt.Enter(); err != nil {
		return nil, err
	}
	var f *frame
	if last := len(r.spare) - 1; last >= 0 {
		f, r.spare = r.spare[last], r.spare[:last]
	} else {
		f = &frame{render: r}
	}
	f.slots = slices.Grow(f.slots[:0], len(fn.variables))[:len(fn.variables)]
	f.fn, f.outer, f.context, f.stream, f.extended = fn, outer, context, nil, nil
	f.callerEscaping, r.rt.Autoescape = r.rt.Autoescape, context.autoescape
	r.active = append(r.active, fn)
	return f, nil
}

func (f *frame) leave() {
	f.rt.Leave()
	f.rt.Autoescape = f.callerEscaping
	f.active = f.active[:len(f.active)-1]
	if !f.fn.captured {
		clear(f.slots)
		f.spare = append(f.spare, f)
	}
}

func (r *render) tooDeep(fn *function) error {
	cycle := []string{fn.String()}
	for _, caller := range slices.Backward(r.active) {
		if cycle = append(cycle, caller.String()); caller == fn {
			slices.Reverse(cycle)
			return value.LimitExceeded.New("endless recursion: %s", strings.Join(cycle, " -> ")).
				WithAdvice("if it does end, raise the limit: --limit depth=N")
		}
	}
	return value.LimitExceeded.New("calls and imports are nested more than %d levels deep", len(r.active)-1).
		WithAdvice("if that is intended, raise the limit: --limit depth=N")
}

func (f *frame) get(v *variable) value.Value {
	for range v.hops {
		f = f.outer
	}
	return f.slots[v.slot]
}

// set assigns a local, unless there is none.
func (f *frame) set(v *variable, to value.Value) {
	if v != nil {
		f.slots[v.slot] = to
	}
}

// run renders a whole template to the current output.
func (r *render) run(t *template, context *templateContext) error {
	f, err := r.enter(t.root, nil, context)
	if err != nil {
		return err
	}
	f.stream = r.out
	err = t.execute(f)
	f.leave()
	return err
}

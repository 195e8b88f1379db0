package engine

import (
	"slices"
	"strings"
	"unique"

	"github.com/flosch/pongo2/v6"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// render is the state of one call of Render.
type render struct {
	Request
	rt      *value.Runtime
	cache   *Cache
	pongo   *pongo2.ExecutionContext
	options unique.Handle[syntax.Options] // those of the request

	out        *buffer
	buffers    []*buffer
	latest     source.Text // the last captured text
	remembered map[identity][]source.Piece
	serialized serialization

	active   []*frame
	free     []*frame      // those of finished calls, to use again
	stack    []value.Value // of the arguments of the calls in progress
	keywords []value.Keyword
	operands []value.Value // of the expressions in progress, in a traced run

	recording *recording // the import in progress, if its result is to be kept

	loaded   map[string]*loadedTemplate
	location *layer // tpldir and its kin, once an import has changed them
	plain    bool   // Salt's loader, which sets tpldir and its kin, is not used
}

// maxCalls bounds the calls and imports in progress. Python's own limit stops Salt well short of it.
const maxCalls = 500

// frame is one call of a function. It is also the writer that pongo2 passes from tag to tag.
type frame struct {
	*render
	rt      *value.Runtime // the render's, one step nearer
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
	if len(r.active) >= min(maxCalls, r.rt.Budget.Limits.Depth/2+1) {
		return nil, r.tooDeep()
	}
	if err := r.rt.Budget.Enter(); err != nil {
		return nil, err
	}
	var f *frame
	if last := len(r.free) - 1; last >= 0 {
		f, r.free = r.free[last], r.free[:last]
	} else {
		f = &frame{render: r, rt: r.rt}
	}
	f.slots = slices.Grow(f.slots[:0], len(fn.variables))[:len(fn.variables)]
	f.fn, f.outer, f.context, f.stream, f.extended = fn, outer, context, nil, nil
	f.callerEscaping, r.rt.Env.Autoescape = r.rt.Env.Autoescape, context.autoescape
	r.active = append(r.active, f)
	return f, nil
}

func (f *frame) leave() {
	f.rt.Budget.Leave()
	f.rt.Env.Autoescape = f.callerEscaping
	f.active = f.active[:len(f.active)-1]
	if !f.fn.captured {
		clear(f.slots)
		f.free = append(f.free, f)
	}
}

// tooDeep names the innermost cycle among the calls in progress.
func (r *render) tooDeep() error {
	last := map[*function]int{}
	for first, f := range slices.Backward(r.active) {
		if again, repeats := last[f.fn]; repeats {
			var cycle []string
			for _, caller := range r.active[first : again+1] {
				cycle = append(cycle, caller.fn.String())
			}
			return value.LimitExceeded.New("endless recursion: %s", strings.Join(cycle, " -> "))
		}
		last[f.fn] = first
	}
	return value.LimitExceeded.New("calls and imports are nested more than %d levels deep", len(r.active))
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
	if r.rt.Env.Observer != nil {
		r.rt.Env.Observer.Rendering(t.root.file)
	}
	f.stream = r.out
	if r.pongo == nil {
		err = t.execute(f)
	} else {
		err = t.run(f) // in the execution that is under way, as pongo2 runs a macro
	}
	f.leave()
	return err
}

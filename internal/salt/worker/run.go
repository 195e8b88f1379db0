package worker

import (
	"errors"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/mocks"
	"github.com/saltrender/saltrender/internal/salt/render"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
	"github.com/saltrender/saltrender/internal/source"
)

// Run is the tree's Python for one minion. It takes a process when it first needs one, and keeps that until Close.
// It belongs to one goroutine.
type Run struct {
	pool     *Pool
	pipeline *render.Pipeline
	link     *link
	minion   *saltfn.Minion // as the code that is running sees it
	loaded   *loaded
	sets     int // counts those of loaded modules
}

// NewRun starts nothing yet.
func (p *Pool) NewRun(pipeline *render.Pipeline) *Run {
	r := &Run{pool: p, pipeline: pipeline, minion: pipeline.Minion()}
	r.LoadAfresh(false)
	return r
}

// Close gives the process back. If the run goes on, its modules are loaded anew.
func (r *Run) Close() {
	if r.link != nil {
		r.link.close()
		r.link = nil
		r.LoadAfresh(false)
	}
}

// LoadAfresh implements saltfn.Python.
func (r *Run) LoadAfresh(forPillar bool) (restore func()) {
	outer := r.loaded
	r.sets++
	r.loaded = &loaded{number: r.sets, forPillar: forPillar, modules: map[kind][]*module{}}
	return func() { r.loaded = outer }
}

func (r *Run) connection() *link {
	if r.link == nil {
		r.link = connect(r)
	}
	return r.link
}

// actFor makes m the minion whose data the tree's code sees, until restore is called.
func (r *Run) actFor(m *saltfn.Minion) (restore func()) {
	outer := r.minion
	r.minion = m
	return func() { r.minion = outer }
}

// Find implements saltfn.Python.
func (r *Run) Find(m *saltfn.Minion, name string, builtIn bool) (saltfn.Presence, error) {
	defer r.actFor(m)()
	moduleName, _, _ := strings.Cut(name, ".")
	replaces := named(r.modulesOf(executionModules), moduleName) != nil
	if builtIn && !replaces {
		return saltfn.Elsewhere, nil
	}
	switch function, err := r.find(executionModules, name); {
	case function != nil:
		return saltfn.Present, nil
	case isStopped(err), value.Caught(err):
		return saltfn.Unloadable, nil
	case err != nil:
		return saltfn.Unloadable, err
	case replaces:
		return saltfn.Absent, nil
	}
	return saltfn.Elsewhere, nil
}

// Call implements saltfn.Python.
func (r *Run) Call(m *saltfn.Minion, name string, args value.Args) (value.Value, error) {
	defer r.actFor(m)()
	written := args
	written.Keywords = slices.DeleteFunc(slices.Clone(args.Keywords), func(k value.Keyword) bool { return strings.HasPrefix(k.Name, "__pub_") })
	return r.unlessMocked(name, written, func() (value.Value, error) {
		function, err := r.find(executionModules, name)
		if err != nil {
			return nil, err
		}
		return m.Runtime.Call(function, args)
	})
}

// Render implements saltfn.Python.
func (r *Run) Render(doc saltfn.Document, path string) (value.Value, error) {
	defer r.actFor(doc.Minion)()
	l := r.connection()
	l.files[path] = doc.File
	if l.rt.Account != nil {
		l.count(map[string][]int{path: {0}}) // so that it counts by its lines, even if none runs
	}
	return r.unlessMocked("py.run", value.ArgsOf(value.Str(doc.File.Name)), func() (value.Value, error) {
		variables := value.NewTuple()
		for name, v := range doc.Context.All() {
			variables.Items = append(variables.Items, value.Pair(name, v))
		}
		defer func(outer source.Origin) { l.origin = outer }(l.origin)
		l.origin = source.Verbatim(doc.File).At(strings.Index(doc.File.Text, "\ndef run(") + 1)
		return l.ask("render", value.Str(path), value.Bytes(doc.File.Text), variables)
	})
}

// ExternalPillar implements saltfn.Python.
func (r *Run) ExternalPillar(m *saltfn.Minion, name string, pillar *value.Dict, args value.Args) (value.Value, error) {
	defer r.actFor(m)()
	id := m.Opts.Get("id")
	return r.unlessMocked("_pillar."+name, value.ArgsOf(id), func() (value.Value, error) {
		function, err := r.find(pillarModules, name+".ext_pillar")
		if function == nil {
			return nil, err
		}
		args.Positional = append([]value.Value{id, pillar}, args.Positional...)
		return m.Runtime.Call(function, args)
	})
}

// unlessMocked runs the tree's code if no mock fits its call. If the code is stopped, the call goes to the mocks after all.
func (r *Run) unlessMocked(name string, args value.Args, code func() (value.Value, error)) (value.Value, error) {
	rt := r.minion.Runtime
	if r.minion.Mocks.Fits(rt, name, args) {
		return rt.Host.Call(name, args)
	}
	result, stop := code()
	if !isStopped(stop) {
		return result, stop
	}
	at := source.Place(source.Pos{}, stop).Pos
	if rt.Env.Calling != nil && at.Known() && (name[0] == '_' || name == "py.run") {
		rt.Env.Calling(at) // no template makes these calls
	}
	result, err := rt.Host.Call(name, args)
	if _, unanswered := errors.AsType[*mocks.Unanswered](err); unanswered {
		cause, _ := errors.AsType[stopped](stop)
		return nil, source.Place(source.Pos{}, err).WithNote(at, "stopped where it %s", cause.deed)
	}
	return result, err
}

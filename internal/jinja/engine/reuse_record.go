package engine

import (
	"strings"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
)

// recording is an import whose result is to be kept, while it runs.
type recording struct {
	importResult
	given      *layer
	checkpoint *value.Checkpoint
	spoiled    bool // it did or read something that another import might not
}

// outerVariable is a name that an import looked up: in what it was given, and in the globals, for what it imports without context.
type outerVariable struct {
	given, global value.Value
	onlyRoot      bool // only its text up to the first slash was used
}

func (i *fromImport) record(f *frame, t *loadedTemplate, given *layer, history *importHistory) (values []value.Value, err error) {
	rt := f.rt
	r := &recording{given: given, checkpoint: f.Imports.checkpoint}
	r.variables, r.loads, r.locationFirst = map[string]*outerVariable{}, map[string]*loadedTemplate{}, f.location
	steps, effects, call, warn := rt.Budget.Spent(), rt.Effects, rt.Host.Call, rt.Host.Warn
	rt.Host.Call = func(name string, args value.Args) (value.Value, error) { r.spoiled = true; return call(name, args) }
	rt.Host.Warn = func(message string) { r.spoiled = true; warn(message) }
	f.recording = r
	serialized := f.serialized
	defer func() { f.recording, rt.Host.Call, rt.Host.Warn = nil, call, warn }()

	r.reads = rt.Account.Apart(func() { values, err = i.afresh(f, t, given) })
	if err != nil || r.spoiled || rt.Effects != effects || !f.Imports.isCurrent() || f.Imports.checkpoint != r.checkpoint || !r.noteLoads(f) {
		history.wasted++
		return values, err
	}
	r.locationLast, r.callSite, r.steps = f.location, rt.Env.CallSite, rt.Budget.Spent()-steps
	if f.serialized != serialized {
		r.serialized = f.serialized
	}
	r.exports = value.NewStencil(r.checkpoint.Holds, values...)
	if r.exports == nil || r.exports.Has(f.hasSourceMap) {
		history.wasted += mostWasted
		return values, nil
	}
	r.keptBy, history.results = i, append(history.results, &r.importResult)
	return values, nil
}

// hasSourceMap reports whether v is text of which the render knows more than its characters.
func (r *render) hasSourceMap(v value.Value) bool {
	text, _ := value.AsString(v)
	return text != "" && (len(r.piecesOf(text)) > 0 || text == r.serialized.text)
}

func (r *render) outerVariable(given *layer, name string) outerVariable {
	return outerVariable{given: given.find(name), global: r.global(name)}
}

// noteVariable is told of a name that the running template did not find among its own.
func (r *recording) noteVariable(f *frame, name string) {
	onlyRoot := name == directoryName && f.fn.directoryReads == 0
	if known := r.variables[name]; known != nil {
		known.onlyRoot = known.onlyRoot && onlyRoot
		return
	}
	variable := f.outerVariable(r.given, name)
	variable.onlyRoot, r.variables[name] = onlyRoot, &variable
	for _, v := range [...]value.Value{variable.given, variable.global} {
		steady := v == nil || value.IsScalar(v) && !f.hasSourceMap(v) ||
			v == f.Imports.Salt || v == f.cache.library.Globals[name] || r.checkpoint.Holds(v)
		r.spoiled = r.spoiled || !steady
	}
}

func (v *outerVariable) fits(other outerVariable) bool {
	same := func(a, b value.Value) bool {
		if v.onlyRoot {
			a, b = rootOf(a), rootOf(b)
		}
		_, isFloat := a.(value.Float) // == takes 0.0 for -0.0
		return a == b && !isFloat
	}
	return same(v.given, other.given) && same(v.global, other.global)
}

// noteLoad is told of each name that is loaded. One that the render had loaded before may come with a module in use.
func (r *recording) noteLoad(name string, known bool) {
	if _, own := r.loads[name]; !own {
		r.loads[name], r.spoiled = nil, r.spoiled || known
	}
}

// noteLoads reports whether other renders can share what was loaded, since no module has anything that could change.
func (r *recording) noteLoads(f *frame) bool {
	for name := range r.loads {
		t := f.loaded[name]
		if t == nil {
			continue
		}
		r.loads[name] = new(*t)
		if t.module == nil {
			continue
		}
		for _, a := range t.module.context.assigned {
			if a.exported && (!value.IsScalar(a.value) || f.hasSourceMap(a.value)) {
				return false
			}
		}
	}
	return true
}

// Formulas find their own name as tpldir.split('/')[0], which is the same for all their SLS files, though tpldir is not.
const directoryName = "tpldir"

func rootOf(directory value.Value) value.Value {
	if text, ok := directory.(value.Str); ok {
		root, _, _ := strings.Cut(string(text), "/")
		return value.Str(root)
	}
	return directory
}

func takesRootOfDirectory(e *syntax.Item) bool {
	index, _ := e.Key.(*syntax.Literal)
	call, _ := e.Object.(*syntax.Call)
	if index == nil || index.Value != value.Int(0) || call == nil {
		return false
	}
	method, _ := call.Callee.(*syntax.Attr)
	args := &call.Args
	if method == nil || method.Name != "split" || len(args.Positional) != 1 || len(args.Keywords) > 0 || args.Star != nil || args.StarStar != nil {
		return false
	}
	name, _ := method.Object.(*syntax.Name)
	separator, _ := args.Positional[0].(*syntax.Literal)
	return name != nil && name.Name == directoryName && separator != nil && (separator.Value == value.Str("/") || separator.Value == value.ByteStr("/"))
}

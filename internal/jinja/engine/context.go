package engine

import (
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/saltrender/saltrender/internal/python/value"
)

// templateContext is Jinja's Context: the names that a running template can look up.
type templateContext struct {
	assigned   map[string]*assignment // by the template's top level
	count      int                    // of assignments so far
	inherited  *layer
	blocks     map[string][]*block // the most derived first
	autoescape bool
}

// assignment is a top-level value, with those that the name had before. Keeping them lets an
// import see the context as it once was without a copy, and no top-level tag runs twice.
type assignment struct {
	value    value.Value
	exported bool
	number   int
	previous *assignment
}

func newContext(t *template, inherited *layer) *templateContext {
	context := &templateContext{inherited: inherited}
	context.addBlocks(t)
	return context
}

func (c *templateContext) addBlocks(t *template) {
	for _, b := range t.blocks {
		if c.blocks == nil {
			c.blocks = map[string][]*block{}
		}
		c.blocks[b.name] = append(slices.Clip(c.blocks[b.name]), b)
	}
}

func (c *templateContext) assign(name string, v value.Value, exported bool) {
	if c.assigned == nil {
		c.assigned = map[string]*assignment{}
	}
	c.count++
	c.assigned[name] = &assignment{v, exported && name[0] != '_', c.count, c.assigned[name]}
}

// layer is names that a template was given, above the globals. It never changes.
type layer struct {
	shared *sharedNames
	values []value.Value // of the shared names; nil for one without a value

	assigned map[string]*assignment // under those, a context's first count assignments
	count    int

	below *layer
}

// sharedNames is the variables that an include, an import or a scoped block is given.
type sharedNames struct {
	variables []*variable
	index     map[string]int
}

func (s *sharedNames) add(v *variable) {
	if s.index == nil {
		s.index = map[string]int{}
	}
	s.index[v.name], s.variables = len(s.variables), append(s.variables, v)
}

func (l *layer) lookUp(name string) value.Value {
	if i, found := l.shared.index[name]; found && l.values[i] != nil {
		return l.values[i]
	}
	for a := l.assigned[name]; a != nil; a = a.previous {
		if a.number <= l.count {
			return a.value
		}
	}
	return nil
}

// names lists, in order, those that may have a value in this layer.
func (l *layer) names() []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(l.shared.index)), maps.Keys(l.assigned))
	slices.Sort(names)
	return names
}

// snapshot is what another template inherits when it is given this one's context and these variables.
func (f *frame) snapshot(shared *sharedNames) *layer {
	l := &layer{shared: shared, values: make([]value.Value, len(shared.variables)), below: f.context.inherited}
	if !f.rt.Jinja.FunctionScope {
		l.assigned, l.count = f.context.assigned, f.context.count
	}
	for i, v := range shared.variables {
		if found := f.get(v); found != (missing{}) {
			l.values[i] = found
		}
	}
	return l
}

// resolve is the context's value for a name, or nil.
func (f *frame) resolve(name string) value.Value {
	if a := f.context.assigned[name]; a != nil {
		return a.value
	}
	if f.recording != nil {
		f.recording.noteVariable(f, name)
	}
	if v := f.context.inherited.find(name); v != nil {
		return v
	}
	return f.global(name)
}

// find is lookUp in a layer, which may be nil, and in those below it.
func (l *layer) find(name string) value.Value {
	for ; l != nil; l = l.below {
		if v := l.lookUp(name); v != nil {
			return v
		}
	}
	return nil
}

func (r *render) global(name string) value.Value {
	switch v := r.Vars.Get(name).(type) {
	case nil:
	case *value.SLSString:
		if data, isBytes := v.Plain.(value.ByteStr); isBytes {
			return value.Str(data)
		}
		return v
	case value.ByteStr:
		// Salt decodes the strings of its context, though not those inside collections.
		if !r.plain && utf8.ValidString(string(v)) {
			return value.Str(v)
		}
		return v
	default:
		return v
	}
	if name == fullContextName {
		return fullContext{}
	}
	return r.cache.library.Globals[name]
}

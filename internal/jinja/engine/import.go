package engine

import (
	"fmt"
	"strings"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// module is a template that has run: its output, and the names that it exports.
type module struct {
	name    string
	file    *source.File
	text    *source.Text
	context *templateContext
}

func (*module) Type() string                          { return "TemplateModule" }
func (m *module) Source() *source.Text                { return m.text }
func (m *module) Text(*value.Runtime) (string, error) { return m.text.String, nil }

func (m *module) Repr(*value.Runtime) (string, error) {
	return "<TemplateModule '" + m.name + "'>", nil
}

func (m *module) Attr(_ *value.Runtime, name string) (value.Value, error) { return m.export(name), nil }

func (m *module) export(name string) value.Value {
	if a := m.context.assigned[name]; a != nil && a.exported {
		return a.value
	}
	return nil
}

func (m *module) exports(yield func(string) bool) {
	for name, a := range m.context.assigned {
		if a.exported && !yield(name) {
			return
		}
	}
}

// makeModule runs a template for its exports. Its text is always mapped, in case it is loaded as data.
func (r *render) makeModule(t *loadedTemplate, inherited *layer) (*module, error) {
	context, mapped, outer := newContext(t.template, inherited), r.Mapped, r.divert()
	r.Mapped = true
	err := r.run(t.template, context)
	r.Mapped = mapped
	r.resume(outer)
	return &module{name: t.name, file: t.root.file, text: r.latestText(), context: context}, err
}

// plainModule is a template's module without context, which sees only the globals.
func (r *render) plainModule(t *loadedTemplate) (*module, error) {
	if t.module == nil {
		made, err := r.makeModule(t, r.location)
		if err != nil {
			return nil, err
		}
		t.module = made
	}
	return t.module, nil
}

// inheritance compiles what a template that is read "with context" is given.
func (c *compiler) inheritance(tag *syntax.Import) func(f *frame) *layer {
	switch {
	case !tag.WithContext:
		return nil
	case tag.Keyword == "from" && c.rules.FunctionScope:
		// Jinja 2.8 forgets to pass the variables.
		return func(f *frame) *layer { return f.context.inherited }
	}
	shared := c.scoping.shared(c, true)
	return func(f *frame) *layer { return f.snapshot(shared) }
}

// importStatement is import, from, or one of Salt's tags that import data.
type importStatement struct{ *syntax.Import }

func (st importStatement) survey(s *survey) {
	s.expr(st.Template)
	for _, alias := range st.Names {
		s.name(alias.As, defined)
	}
}

func (st importStatement) compile(c *compiler) action {
	name, inherit, at := c.expr(st.Template), c.inheritance(st.Import), st.Template.Bounds().Start
	if c.rt.Templates.Profile && strings.HasPrefix(st.Keyword, "import_") {
		name = twice(name) // the first is the label of the profile block that Salt puts around the tag
	}
	if st.Keyword == "from" && inherit != nil {
		return assigning(st.withContext(c, inherit), name)
	}
	bind := st.binding(c)
	return assigning(func(f *frame, name value.Value) error {
		t, err := f.load(name)
		var m *module
		if err == nil && inherit == nil {
			m, err = f.plainModule(t)
		} else if err == nil {
			m, err = f.makeModule(t, inherit(f))
		}
		if err != nil {
			return f.failVia(err, at, "imported at")
		}
		return bind(f, m)
	}, name)
}

// withContext compiles a from tag whose result may be reused.
func (st importStatement) withContext(c *compiler, inherit func(*frame) *layer) store {
	var tag fromImport
	stores, at := make([]store, len(st.Names)), st.Template.Bounds().Start
	for i, alias := range st.Names {
		stores[i], tag.names = c.variable(alias.As, st.Start, false), append(tag.names, alias.Name)
	}
	tag.key = strings.Join(tag.names, ",")
	return func(f *frame, name value.Value) error {
		t, err := f.load(name)
		var values []value.Value
		if err == nil {
			values, err = tag.run(f, t, inherit(f))
		}
		if err != nil {
			return f.failVia(err, at, "imported at")
		}
		for i := 0; i < len(values) && err == nil; i++ {
			err = stores[i](f, values[i])
		}
		return err
	}
}

func twice(evaluate eval) eval {
	return func(f *frame) (value.Value, error) {
		_, second, err := f.both(evaluate, evaluate)
		return second, err
	}
}

// binding compiles the assignments of an import.
func (st importStatement) binding(c *compiler) func(f *frame, m *module) error {
	format, isData := strings.CutPrefix(st.Keyword, "import_")
	stores, at := make([]store, len(st.Names)), st.Template.Bounds().Start
	for i, alias := range st.Names {
		stores[i] = c.variable(alias.As, st.Start, isData)
	}
	if isData {
		load := c.builtin(&syntax.Filter{Name: "load_" + format, At: st.Start})
		return func(f *frame, m *module) error {
			data, err := load.Call(f.rt, value.ArgsOf(m))
			if err != nil {
				return f.failVia(err, at, "imported at")
			}
			f.remember(data)
			return stores[0](f, data)
		}
	}
	aliases := st.Names
	return func(f *frame, m *module) (err error) {
		for i := 0; i < len(aliases) && err == nil; i++ {
			err = stores[i](f, m.imported(f.rt, aliases[i].Name))
		}
		return err
	}
}

// imported is what an import of this name gives: the module itself for no name.
func (m *module) imported(rt *value.Runtime, name string) value.Value {
	if name == "" {
		return m
	}
	if v := m.export(name); v != nil {
		return v
	}
	undefined := rt.Env.Missing(m, value.Str(name))
	undefined.Reason = fmt.Sprintf("%s does not export '%s'", m.name, name)
	if !strings.Contains(m.file.Text, name) {
		undefined.Kind = source.UnknownExport
	}
	return undefined
}

type includeStatement struct{ *syntax.Import }

func (st includeStatement) survey(s *survey) { s.expr(st.Template) }

func (st includeStatement) compile(c *compiler) action {
	name, inherit, site := c.expr(st.Template), c.inheritance(st.Import), c.site(st.Span, true)
	optional, at := st.IgnoreMissing, st.Template.Bounds().Start
	if c.rules.BareIncludeSkipsCapture && !st.WithContext && c.fn.outer != nil {
		c.fn.generator = true
	}
	return assigning(func(f *frame, names value.Value) error {
		t, err := f.loadFirst(names)
		switch {
		case optional && isNotFound(err):
			return nil
		case err != nil:
		case inherit != nil:
			err = f.run(t.template, newContext(t.template, inherit(f)))
		default:
			err = f.includePlain(t, &site)
		}
		if err != nil {
			return f.failVia(err, at, "included at")
		}
		return nil
	}, name)
}

// strayGenerator is what a function gives instead of text if it holds an include without context.
type strayGenerator struct{ fn *function }

func (strayGenerator) Type() string                          { return "generator" }
func (g strayGenerator) Iterate() value.Iterator             { return g }
func (g strayGenerator) Next() (value.Value, error)          { return nil, g.refusal() }
func (g strayGenerator) Repr(*value.Runtime) (string, error) { return "", g.refusal() }

func (g strayGenerator) refusal() error {
	return value.Unsupported.New("an include without context makes %s return a Python generator instead of text", g.fn).
		WithAdvice("remove 'without context'")
}

func (f *frame) includePlain(t *loadedTemplate, site *source.Site) error {
	m, err := f.plainModule(t)
	if err != nil {
		return err
	}
	if f.rt.Jinja.BareIncludeSkipsCapture {
		defer func(out *buffer) { f.out = out }(f.out)
		f.out = f.stream
	}
	return f.writeMapped(m.text.String, m.text.Pieces, site)
}

package engine

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// loadedTemplate is a template as one render knows it.
type loadedTemplate struct {
	*template
	name     string
	module   *module // the result of importing it without context, which is made once
	imported bool    // by a from tag with context
}

// NotFoundError is the failure to find a template.
type NotFoundError struct {
	Names  string        // those that were tried, with commas between them
	advice func() string // may be nil; it is put off because a missing template is often ignored
}

func (e *NotFoundError) Error() string { return "template not found: " + e.Names }

// ErrorKind implements source.Kinded.
func (*NotFoundError) ErrorKind() source.Kind { return source.MissingTemplate }

// Hint implements source.Hinter.
func (e *NotFoundError) Hint() string {
	if e.advice == nil {
		return ""
	}
	return e.advice()
}

func isNotFound(err error) bool {
	_, ok := err.(*NotFoundError) //nolint:errorlint // one from inside a template that was found must not match
	return ok
}

// load is Jinja's get_template on Salt's loader.
func (r *render) load(name value.Value) (*loadedTemplate, error) {
	written, ok := value.AsString(name)
	if undefined, isUndefined := name.(*value.Undefined); isUndefined {
		return nil, undefined.Fail()
	} else if !ok {
		return nil, value.TypeError.New("the name of a template must be a string, not %s", r.rt.TypeName(name))
	}
	known := r.loaded[written]
	if r.recording != nil {
		r.recording.noteLoad(written, known != nil)
	}
	if known != nil && !r.rt.Jinja.ReloadsTemplates {
		return known, nil
	}
	located, err := r.locate(name, written)
	if err != nil || known != nil {
		return known, err
	}
	file, err := r.open(located, written)
	if err != nil {
		return nil, err
	}
	t, err := r.cache.compiled(file, r.options, modeOf(r.rt))
	if err != nil {
		return nil, err
	}
	if r.loaded == nil {
		r.loaded = map[string]*loadedTemplate{}
	}
	r.loaded[written] = &loadedTemplate{template: t, name: written}
	return r.loaded[written], nil
}

// loadFirst loads one template, or the first that exists among several.
func (r *render) loadFirst(names value.Value) (*loadedTemplate, error) {
	if _, isText := value.AsString(names); isText || value.IsUndefined(names) {
		return r.load(names)
	}
	if !value.Truthy(names) {
		return nil, &NotFoundError{Names: "no name is given"}
	}
	choices, err := r.rt.Collect(names)
	if err != nil {
		return nil, err
	}
	var tried []string
	for _, name := range choices {
		if value.IsUndefined(name) && r.rt.Jinja.SkipsUndefinedNames {
			continue
		}
		if t, err := r.load(name); !isNotFound(err) {
			return t, err
		}
		written, _ := value.AsString(name)
		tried = append(tried, written)
	}
	return nil, &NotFoundError{Names: strings.Join(tried, ", ")}
}

// locate turns a name into a path below the roots. As Salt's loader does, it sets the globals
// that say where the template is, whether or not it exists.
func (r *render) locate(name value.Value, written string) (string, error) {
	if r.plain {
		return strings.TrimLeft(written, "/"), nil
	}
	if !r.rt.Templates.RelativeImports && strings.Contains(written, "..") {
		return "", &NotFoundError{written, func() string { return r.adviceFor(written, written) }}
	}
	if !r.rt.Templates.RelativeImports || !isRelative(written) {
		if written != "" {
			r.setLocation(name, strings.ReplaceAll(convert.Dirname(written), `\`, "/"))
		}
		return written, nil
	}
	current := r.Vars.Get("tpldir")
	if r.location != nil {
		current = r.location.lookUp("tpldir")
	}
	base, ok := value.AsString(current)
	located := path.Clean(base + "/" + written)
	if !ok || located == ".." || strings.HasPrefix(located, "../") {
		return "", &NotFoundError{written, func() string { return "the path leads out of the file roots" }}
	}
	r.setLocation(name, base)
	if path.IsAbs(base) {
		return path.Clean(written), nil
	}
	return located, nil
}

func isRelative(name string) bool {
	first, _, _ := strings.Cut(name, "/")
	return first == "." || first == ".."
}

func (r *render) setLocation(name value.Value, directory string) {
	text := func(s string) value.Value { return value.Str(s) }
	if _, isBytes := name.(value.ByteStr); isBytes && !r.rt.Templates.UnicodeTemplateDir {
		text = r.rt.Native
	}
	values := []value.Value{name, text(cmp.Or(directory, ".")), text(strings.ReplaceAll(directory, "/", "."))}
	r.location = &layer{shared: &r.cache.locationNames, values: values}
}

func (r *render) open(located, written string) (*source.File, error) {
	located = path.Clean(located)
	if path.IsAbs(located) {
		if r.Load != nil {
			if file, err := r.Load(located); !errors.Is(err, fs.ErrNotExist) {
				return file, err
			}
		}
		return nil, value.Unsupported.New("cannot load %s: an import by absolute path reads the host in Salt", written).WithKind(source.MissingTemplate).
			WithAdvice("name a template by its path below the file roots, without a leading slash, or map its folder under paths: in .saltrender.yaml")
	}
	if r.Load != nil && fs.ValidPath(located) && !strings.HasSuffix(written, "/") {
		if file, err := r.Load(located); !errors.Is(err, fs.ErrNotExist) {
			return file, err
		}
	}
	return nil, &NotFoundError{written, func() string { return r.adviceFor(located, written) }}
}

// adviceFor says why the template that the innermost call asks for may be missing.
func (r *render) adviceFor(located, written string) string {
	switch {
	case strings.HasPrefix(written, "salt://"):
		return "name a template by its path below the file roots, without salt://"
	case isRelative(written) && !r.rt.Templates.RelativeImports:
		return fmt.Sprintf("Salt %s has no relative imports: write the path from the file roots, or start it with tpldir", r.rt.Release.Salt)
	case isRelative(written):
		return fmt.Sprintf("this means %s: Salt starts from the folder of the template that it loaded last", located)
	case r.List == nil || len(r.active) == 0:
		return ""
	}
	beside := path.Join(path.Dir(r.active[len(r.active)-1].fn.file.Name), located)
	if slices.Contains(r.List(beside), beside) {
		return fmt.Sprintf("a path starts at the file roots, not at this file: did you mean %q?", beside)
	}
	formula, _, _ := strings.Cut(located, "/")
	nearby := r.List(formula + "/")
	if len(nearby) == 0 && formula != located {
		return fmt.Sprintf("no file root has a folder '%s': if it is a formula, add its checkout with --file-root", formula)
	}
	return source.DidYouMean(located, slices.Values(nearby))
}

package lint

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/lint/static"
	"github.com/saltrender/saltrender/internal/lint/trial"
	"github.com/saltrender/saltrender/internal/python/pyre"
	"github.com/saltrender/saltrender/internal/rules"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/source"
)

// largestGuess is the size past which a file is not opened just to see whether it is a template.
const largestGuess = 1 << 20

// templateSearch works out which files are Jinja templates.
type templateSearch struct {
	*search
	known    map[trial.FileID]bool
	verbatim map[trial.FileID]bool  // the files that a state names without template: jinja
	sources  map[static.Source]bool // those that are not templated
	filters  map[string]bool        // those that the tree's own modules define
}

// checkTemplates applies the static rules to the templates that ran, to all that those name, and,
// unless the run is for named SLS files, to whatever else under the roots is or looks like one.
func (s *search) checkTemplates() error {
	c := &templateSearch{search: s, known: map[trial.FileID]bool{}, verbatim: map[trial.FileID]bool{}, sources: map[static.Source]bool{}, filters: map[string]bool{}}
	var others []*source.File
	certain := slices.SortedFunc(maps.Values(s.rendered), func(a, b *source.File) int { return cmp.Compare(a.Path, b.Path) })
	for _, file := range c.listFiles() {
		switch {
		case strings.HasSuffix(file.Name, ".py"):
			for name := range static.DefinedFilters(file) {
				c.filters[name] = true
			}
		case check.IsSLS(file):
			certain = append(certain, file)
		default:
			others = append(others, file)
		}
	}
	if err := c.follow(certain); err != nil {
		return err
	}
	others = slices.DeleteFunc(others, func(file *source.File) bool {
		id := s.bench.Identify(file)
		return s.read[id] || c.verbatim[id]
	})
	defer c.protectCopies(maps.Clone(c.known))
	if err := c.follow(slices.DeleteFunc(slices.Clone(others), func(file *source.File) bool { return !namedAsTemplate(file.Name) })); err != nil {
		return err
	}
	return c.readEach(others, func(file *source.File, t static.Template) {
		for _, f := range t.Findings {
			if f.Rule.Unmistakable {
				s.addStatic(f)
			}
		}
	})
}

// protectCopies keeps repairs out of the files that a state may copy as they are, in a branch that did not run.
// For a file that is certainly a template too, the state must name it outright.
func (c *templateSearch) protectCopies(certain map[trial.FileID]bool) {
	for key, found := range c.found {
		if len(found.Repairs) == 0 {
			continue
		}
		for named := range c.sources {
			glob, name := strings.TrimSuffix(named.Glob, "/"), found.Pos.File.Name
			applies := !certain[key.File] || named.Copied && glob == name
			found.copied = found.copied || applies && (pyre.Fnmatch(name, glob) || pyre.Fnmatch(name, glob+"/*"))
		}
	}
}

func namedAsTemplate(name string) bool {
	return slices.Contains([]string{".jinja", ".jinja2", ".j2"}, path.Ext(name))
}

// listFiles reads the files that may be templates, and the modules that may define filters.
func (c *templateSearch) listFiles() (files []*source.File) {
	for _, tree := range c.bench.To.Trees() {
		for _, env := range tree.Envs() {
			names := tree.Files(env, "_")
			if len(c.sls) == 0 {
				names = tree.Files(env, "")
			}
			for _, name := range names {
				isModule := strings.HasPrefix(name, "_") && strings.HasSuffix(name, ".py")
				if !isModule && (len(c.sls) > 0 || !mayBeTemplate(tree.Roots(env), name)) {
					continue
				}
				if file, err := tree.Read(env, name); err == nil {
					files = append(files, file)
				}
			}
		}
	}
	return files
}

func mayBeTemplate(roots []fileroots.Root, name string) bool {
	switch {
	case strings.HasSuffix(name, ".sls"), namedAsTemplate(name):
		return !strings.HasPrefix(name, ".")
	case strings.HasPrefix(name, "."), slices.Contains([]string{".md", ".rst", ".adoc", ".txt", ".html", ".py", ".rb"}, path.Ext(name)):
		return false
	}
	return slices.ContainsFunc(roots, func(root fileroots.Root) bool {
		info, err := fs.Stat(root.FS, name)
		return err == nil && info.Size() <= largestGuess
	})
}

// readEach reads, in parallel, each file that is not yet known.
func (c *templateSearch) readEach(files []*source.File, use func(*source.File, static.Template)) error {
	files = slices.DeleteFunc(files, func(file *source.File) bool {
		id := c.bench.Identify(file)
		repeated := c.known[id]
		c.known[id] = true
		return repeated
	})
	return fleet.Each(c.bench.Context(), files, func(file *source.File) (static.Template, error) {
		return c.bench.To.Template(file), nil
	}, func(file *source.File, t static.Template) error {
		use(file, t)
		return nil
	})
}

// follow checks templates, and then those that they name.
func (c *templateSearch) follow(files []*source.File) (err error) {
	for len(files) > 0 && err == nil {
		var named []*source.File
		err = c.readEach(files, func(file *source.File, t static.Template) {
			c.templates, named = append(c.templates, file), append(named, c.namedBy(file, t)...)
			for _, f := range t.Findings {
				if f.Rule != rules.MissingFilter || !c.filters[f.Sample] {
					c.addStatic(f)
				} else if key := (findingKey{Place: c.bench.PlaceOf(f.Pos), rule: f.Rule.Name}); c.found[key] != nil {
					delete(c.found, key)
					c.skip(source.Errorf(f.Pos, "only Salt can run the tree's own filter '%s'", f.Sample))
				}
			}
		})
		files = named
	}
	return err
}

func (c *templateSearch) namedBy(file *source.File, t static.Template) (templates []*source.File) {
	tree := c.bench.To.States
	if c.inPillar(file) {
		tree = c.bench.To.Pillar
	}
	for _, name := range t.Imports {
		// A name that starts with a slash follows tpldir, most likely.
		if strings.HasPrefix(name, "/") || strings.HasPrefix(name, ".") {
			name = path.Join(path.Dir(file.Name), name)
		}
		templates = append(templates, filesNamed(tree, name)...)
	}
	for used := range static.Sources(file) {
		if !used.Templated {
			c.sources[used] = true
		}
		for _, named := range filesNamed(c.bench.To.States, used.Glob) {
			if used.Templated {
				templates = append(templates, named)
			} else {
				c.verbatim[c.bench.Identify(named)] = true
			}
		}
	}
	return templates
}

func filesNamed(tree *fileroots.Tree, name string) (files []*source.File) {
	for _, env := range tree.Envs() {
		if file, err := tree.Read(env, name); err == nil {
			files = append(files, file)
		}
	}
	return files
}

// inPillar reports whether a file lies in a pillar root, which may itself lie in a file root.
func (l *linter) inPillar(file *source.File) bool {
	_, _, found := l.pillarRoots.Holding(l.bench.Identify(file))
	return found
}

package coverage

import (
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/saltrender/saltrender/internal/python/pyre"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/source"
)

// location names a file alike on both sides, wherever their roots lie.
type location struct {
	inPillar  bool
	env, name string
}

func (l location) String() string {
	url := "salt://" + l.name + "?saltenv=" + l.env
	if l.inPillar {
		url = "pillar://" + l.name + "?saltenv=" + l.env
	}
	return strings.TrimSuffix(url, "?saltenv=base")
}

// listed is a file of the roots, or a pillar overlay.
type listed struct {
	location
	*source.File
}

// files lists, once each, those that a run read or that Salt could use.
func (t *Tally) files() (files []listed) {
	seen := map[string]bool{}
	add := func(at location, file *source.File) {
		if path := t.realPath(file); !seen[path] {
			seen[path], files = true, append(files, listed{at, file})
		}
	}
	for i, overlay := range t.side.Overlays {
		if overlay.File != nil {
			add(location{true, "(overlay " + strconv.Itoa(i+1) + ")", filepath.Base(overlay.File.Path)}, overlay.File)
		}
	}
	// A pillar root may lie inside a file root, so it comes first.
	pillar := t.session.PillarInputs().Files
	for _, tree := range []*fileroots.Tree{pillar, t.session.Minion().Files} {
		for _, env := range tree.Envs() {
			names := tree.Files(env, "")
			usable := t.usableAmong(names)
			for _, name := range names {
				if !t.names[name] && !usable(name) {
					continue
				}
				if replaced := tree.Replaced(env, name); replaced != nil {
					add(location{tree == pillar, env, name}, replaced)
					continue
				}
				if file, err := tree.Read(env, name); err == nil {
					add(location{tree == pillar, env, name}, file)
				}
			}
		}
	}
	for _, tree := range t.session.ExternalPillarFiles() {
		env := "(ext_pillar " + filepath.ToSlash(tree.AllRoots()[0].Path) + ")"
		for _, name := range tree.Files("base", "") {
			if !t.names[name] && !isExternalPillar(name) {
				continue
			}
			if file, err := tree.Read("base", name); err == nil {
				add(location{true, env, name}, file)
			}
		}
	}
	return files
}

// isExternalPillar reports whether a stack or a file_tree could read a file of its folder.
func isExternalPillar(name string) bool {
	isStack := isTemplate(name) || slices.Contains([]string{".cfg", ".yml", ".yaml"}, path.Ext(name))
	return topOf(name) == "hosts" || topOf(name) == "nodegroups" || isStack && !isAside(name)
}

// alsoAt adds to this side's files those that it has too, and that only the other side found worth listing.
func (t *Tally) alsoAt(own, others []listed) []listed {
	has := map[location]bool{}
	for _, file := range own {
		has[file.location] = true
	}
	own = slices.Clone(own)
	for _, other := range others {
		tree := t.session.Minion().Files
		if other.inPillar {
			tree = t.session.PillarInputs().Files
		}
		if file, err := tree.Read(other.env, other.name); err == nil && !has[other.location] {
			own = append(own, listed{other.location, file})
		}
	}
	return own
}

func topOf(name string) string {
	top, _, _ := strings.Cut(name, "/")
	return top
}

func isSLS(name string) bool { return path.Ext(name) == ".sls" }

func isTemplate(name string) bool {
	return isSLS(name) || slices.Contains([]string{".jinja", ".jinja2", ".j2"}, path.Ext(name))
}

// isModule reports whether Salt would load a file as code, as it does those of _modules, _states and _grains.
func isModule(name string) bool {
	return strings.HasPrefix(name, "_") && strings.Contains(name, "/") && slices.Contains([]string{".py", ".pyx", ".so", ".zip"}, path.Ext(name))
}

// inFormula reports whether a file lies in the top folder of an SLS.
func inFormula(name, sls string) bool {
	formula, _, _ := strings.Cut(sls, ".")
	return pyre.Fnmatch(strings.TrimSuffix(topOf(name), ".sls"), formula)
}

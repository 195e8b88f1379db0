package coverage

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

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

// usableAmong tells the files that a state could use from the rest of a repository. Those are SLS files, templates,
// custom modules, and whatever lies in a top folder that has an SLS or that a template names.
func (t *Tally) usableAmong(names []string) func(name string) bool {
	tops := map[string]bool{}
	for _, name := range names {
		if isSLS(name) && !isAside(name) {
			tops[topOf(name)] = true
		}
	}
	templates := sync.OnceValue(t.templateTexts)
	return func(name string) bool {
		if isAside(name) {
			return false
		}
		top := topOf(name)
		if isTemplate(name) || isModule(name) || tops[top] {
			return true
		}
		if _, known := tops[top]; !known {
			naming := regexp.MustCompile(`(?:salt://(?:.*/)?|['"])` + regexp.QuoteMeta(top) + `[/'"\s?,\]}]`)
			tops[top] = slices.ContainsFunc(templates(), func(text string) bool { return strings.Contains(text, top) && naming.MatchString(text) })
		}
		return tops[top]
	}
}

// templateTexts is the text of all that may name a file: SLS files, templates and the data beside them.
func (t *Tally) templateTexts() (texts []string) {
	for _, tree := range []*fileroots.Tree{t.session.PillarInputs().Files, t.session.Minion().Files} {
		for _, env := range tree.Envs() {
			for _, name := range tree.Files(env, "") {
				if isAside(name) || !isTemplate(name) && !t.names[name] {
					continue
				}
				if file, err := tree.Read(env, name); err == nil {
					texts = append(texts, file.Text+"\n")
				}
			}
		}
	}
	return texts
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

// aside matches what stands beside the states of a repository or a formula: its documents, its tests and the settings of its tools.
var aside = lazyRegexp(`^\.|^tests?/(integration|salt|unit)/|^docs/|\.(md|rst|adoc)$|` +
	`(^|/)(\.git[a-z]*(/.*|-ci\.yml)?|\.?kitchen[^/]*\.yml|(README|LICEN[CS]E|CHANGELOG|AUTHORS)(\.txt)?|FORMULA|CODEOWNERS|pillar\.example)$`)

func isAside(name string) bool { return aside().MatchString(name) }

// inFormula reports whether a file lies in the top folder of an SLS.
func inFormula(name, sls string) bool {
	formula, _, _ := strings.Cut(sls, ".")
	return pyre.Fnmatch(strings.TrimSuffix(topOf(name), ".sls"), formula)
}

package coverage

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// usableAmong tells the files that a state could use from the rest of a repository. Those are SLS files, templates, what
// a URL may name, and whatever lies in a top folder that has an SLS or a custom module, or that a template names.
func (t *Tally) usableAmong(names []string) func(name string) bool {
	tops := map[string]bool{}
	for _, name := range names {
		if (isSLS(name) || isModule(name)) && !isAside(name) {
			tops[topOf(name)] = true
		}
	}
	hasDocsState := slices.Contains(names, "docs/init.sls")
	texts := sync.OnceValue(t.templateTexts)
	urls := sync.OnceValue(func() []url { return urlsIn(texts()) })
	return func(name string) bool {
		top, aside := topOf(name), isAside(name)
		switch {
		case litter().MatchString(name):
			return false
		case top == "docs" && hasDocsState && !isAside(strings.TrimPrefix(name, "docs/")), !aside && (isTemplate(name) || tops[top]):
			return true
		case slices.ContainsFunc(urls(), func(u url) bool { return u.names(name, aside) }):
			return true
		case aside:
			return false
		}
		if _, known := tops[top]; !known {
			tops[top] = mentions(texts(), top)
		}
		return tops[top]
	}
}

// mentions reports whether any text has a path that starts at a root's top folder or file. A bare word, such as 'bin', is none.
func mentions(texts []string, top string) bool {
	ending := `/`
	if path.Ext(top) != "" {
		ending = `[/'"]`
	}
	naming := regexp.MustCompile(`salt://(?:.*/)?` + regexp.QuoteMeta(top) + `[/'"\s?,\]}]|['"]` + regexp.QuoteMeta(top) + ending)
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, top) && naming.MatchString(text) })
}

// url is the path of a salt:// URL in a template: the parts that stand around its {{ }}.
type url []string

var (
	saltURL  = memo.Regexp(`salt://((?:\{\{.*?\}\}|[^\s'"?,\]{}])+)`)
	printTag = memo.Regexp(`\{\{.*?\}\}`)
)

func urlsIn(texts []string) (urls []url) {
	seen := map[string]bool{}
	for _, text := range texts {
		for _, found := range saltURL().FindAllStringSubmatch(text, -1) {
			parts := printTag().Split(strings.TrimSuffix(found[1], "/"), -1)
			if !seen[found[1]] && strings.Trim(strings.Join(parts, ""), "/.-_") != "" {
				seen[found[1]], urls = true, append(urls, parts)
			}
		}
	}
	return urls
}

// names reports whether it may be that of a file, or of a folder above. For a file that would be no
// state's business otherwise, it must spell the file's name out, or the folder's whole path.
func (u url) names(name string, aside bool) bool {
	if len(u) == 1 {
		return name == u[0] || strings.HasPrefix(name, u[0]+"/")
	}
	rest, starts := strings.CutPrefix(name, u[0])
	for i := 1; starts && i < len(u)-1; i++ {
		_, rest, starts = strings.Cut(rest, u[i])
	}
	last := u[len(u)-1]
	return starts && strings.HasSuffix(rest, last) && (!aside && u[0] != "" || strings.HasSuffix(last, "/"+path.Base(name)))
}

// Templates lists the files that a state could use, and that print something.
func (t *Tally) Templates() (files []*source.File) {
	for _, file := range t.files() {
		if isText(file.File) && strings.Contains(file.Text, "{{") {
			files = append(files, file.File)
		}
	}
	return files
}

// templateTexts is the text of all that may name a file: SLS files, templates and the data beside them.
func (t *Tally) templateTexts() (texts []string) {
	for _, tree := range []*fileroots.Tree{t.session.PillarInputs().Files, t.session.Minion().Files} {
		for _, env := range tree.Envs() {
			for _, name := range tree.Files(env, "") {
				if isAside(strings.TrimPrefix(name, "docs/")) || !isTemplate(name) && !t.names[name] {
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

var (
	// aside matches what stands beside the states of a repository or a formula: its documents, its tests and the settings of its tools.
	aside = memo.Regexp(`^\.|^tests?/(integration|salt|unit)/|^docs/|\.(md|rst|adoc)$|(^|/)(\.git[a-z]*(/.*|-ci\.yml)?|\.?kitchen[^/]*\.yml|` +
		`(?i:README|LICEN[CS]E|COPYING|CHANGELOG|AUTHORS|CONTRIBUTING|TODO)(\.txt)?|FORMULA|CODEOWNERS|pillar\.example(\.sls)?|\.editorconfig|\.yamllint|\.salt-lint)$`)
	// litter matches what editors, file managers and Python leave behind.
	litter = memo.Regexp(`(~|\.sw[op]|\.pyc|(^|/)\.DS_Store)$`)
)

func isAside(name string) bool { return aside().MatchString(name) || litter().MatchString(name) }

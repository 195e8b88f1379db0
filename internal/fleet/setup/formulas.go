package setup

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet/project"
	"github.com/saltrender/saltrender/internal/python/pyre"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/config"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// formulasFolder is where the formulas that are still missing are to go.
const formulasFolder = "formulas"

const publicFormulas = "https://github.com/saltstack-formulas/"

var (
	submodulePath = memo.Regexp(`(?m)^\s*path\s*=\s*(.+?)\s*$`)
	// plainURL matches one that a shell would take as it is, and that holds no password.
	plainURL    = memo.Regexp(`^(\w+://|git@)[\w.:/~-]+$`)
	formulaName = memo.Regexp(`(?:^|/)(?:[^/]+-formula|salt-formula-[^/]+)/`)
)

func (c *checkout) submodules() (folders []string) {
	for _, match := range submodulePath().FindAllStringSubmatch(c.text(".gitmodules"), -1) {
		folders = append(folders, path.Clean(match[1]))
	}
	return folders
}

// formulaFolders lists, sorted, the vendored formulas and the submodules that hold folders of states.
func (c *checkout) formulaFolders() []string {
	found, submodules := map[string]bool{}, c.submodules()
	for _, name := range c.below(".", ".sls") {
		if sample().MatchString(name) || isPillar(path.Dir(name)) {
			continue
		}
		for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
			isFormula := c.has(folder+"/FORMULA") || formulaName().MatchString(path.Base(folder)+"/") || slices.Contains(submodules, folder)
			// With an init.sls, it is a folder of states itself.
			if isFormula && !c.has(folder+"/init.sls") {
				found[folder] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// wanted lists, sorted, the top folders that the files of some roots include or import from, and that none of them has.
func (c *checkout) wanted(roots, pillarRoots []string) []string {
	tops := map[string]bool{}
	for _, root := range roots {
		for _, name := range c.below(root, ".sls", ".jinja") {
			if sample().MatchString(strings.TrimPrefix(name, root+"/")) || slices.ContainsFunc(pillarRoots, func(pillar string) bool { return holds(pillar, name) }) {
				continue
			}
			text := c.text(name)
			lists := strings.Join(includeBlock().FindAllString(text, -1), "\n")
			if name == path.Join(root, "top.sls") {
				lists = text
			}
			for _, sls := range listedNames(lists) {
				tops[sls[:strings.IndexAny(sls+".", "./")]] = true
			}
			for _, match := range importedTop().FindAllStringSubmatch(text, -1) {
				tops[match[1]] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(tops)), func(top string) bool { return top == "" || c.serves(roots, top) })
}

// folderServing is one, outside the roots, that would serve an SLS. It may be empty.
func (c *checkout) folderServing(sls string, roots []string, pillar bool) string {
	stem := "/" + strings.ReplaceAll(sls, ".", "/")
	for _, name := range c.below(".", ".sls") {
		folder, _, found := strings.Cut(strings.TrimSuffix(name, ".sls")+"/", stem+"/")
		if found && isPillar(folder) == pillar && !sample().MatchString(name) && !c.has(folder+"/top.sls") &&
			!slices.ContainsFunc(roots, func(root string) bool {
				return holds(root, folder) && (root != "." || path.Base(folder) != formulasFolder)
			}) {
			return folder
		}
	}
	return ""
}

func (p *Plan) addFormulas(formulas []string) {
	configured := len(p.fileRoots)
	for _, folder := range formulas {
		if !slices.ContainsFunc(p.fileRoots, func(root string) bool { return pyre.Fnmatch(folder, root) }) {
			p.fileRoots = append(p.fileRoots, folder)
		}
	}
	for _, folder := range p.submodules() {
		if entries, _ := fs.ReadDir(p, folder); len(entries) == 0 {
			p.lack("the submodule "+folder, "git submodule update --init, then delete "+project.FileName+" and run saltrender init again")
		}
	}
	var absent []string
	for _, name := range p.wanted(p.fileRoots, p.pillarRoots) {
		if folder := p.folderServing(name, p.fileRoots, false); folder != "" {
			p.fileRoots = append(p.fileRoots, folder)
		} else if !p.serves(p.fileRoots, name) {
			absent = append(absent, name)
		}
	}
	p.noteFormulas(absent)
	if len(absent) > 0 || p.wantsFormulas {
		p.fileRoots = append(p.fileRoots, formulasFolder+"/*", formulasFolder+"/*/*-formula")
	}
	// The flag knows only the environment base.
	envs, _ := p.server().options.Get("file_roots").(*value.Dict)
	if hasMore := len(p.fileRoots) > configured || p.server().options.Get("gitfs_remotes") != nil; hasMore && envs.Len() == 1 && envs.Get("base") != nil {
		p.pinsFiles = true
	}
}

// noteFormulas gives those that gitfs serves their own command, and one for all the others.
func (p *Plan) noteFormulas(absent []string) {
	clone := func(url, name string) string {
		return "git clone " + url + " " + formulasFolder + "/" + name + "-formula"
	}
	var others []string
	for _, name := range absent {
		if url := p.remoteOf(name); url != "" {
			p.lack("the formula "+name, clone(url, name))
		} else {
			others = append(others, name)
		}
	}
	if len(others) == 1 {
		p.lack("the formula "+others[0], clone(publicFormulas+others[0]+"-formula", others[0])+", if it is that one")
	} else if len(others) > 1 {
		p.lack("the formulas "+strings.Join(others, ", "), clone(publicFormulas+"NAME-formula", "NAME")+", or from wherever yours are")
	}
}

// remoteOf is the one of gitfs_remotes that is named for a formula, or empty.
func (p *Plan) remoteOf(formula string) string {
	for _, remote := range value.OneOrMany(p.server().options.Get("gitfs_remotes")) {
		withOptions, _ := remote.(*value.Dict)
		for _, url := range slices.AppendSeq(config.Strings(remote), withOptions.Names()) {
			if strings.Contains(path.Base(url), formula) && plainURL().MatchString(url) {
				return url
			}
		}
	}
	return ""
}

// Package setup reads a checkout, and works out its project file and what is still missing.
package setup

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/config"
	"github.com/saltrender/saltrender/internal/salt/pillar"
	"github.com/saltrender/saltrender/internal/support/memo"
	"github.com/saltrender/saltrender/internal/support/phrase"
)

// MasterFile is for the options of the master that the checkout lacks. It need not exist.
const MasterFile = ".saltrender/master.conf"

// Plan is a project file, and what the checkout does not supply.
type Plan struct {
	Missing []Lack
	// HasPython says that the tree has code of its own.
	HasPython bool

	*checkout
	master, minion         configuration
	fileRoots, pillarRoots []string // here, wherever they are configured
	pinsFiles, pinsPillar  bool     // the configuration does not name those roots
	paths                  map[string]string
	absentPillar           []string // the files that the pillar's top file names, and that no root has
	wantsFormulas          bool
	wantsMasterFile        bool
}

// Lack is something that is missing, and how to supply it.
type Lack struct{ What, Remedy string }

// Read plans for the checkout at the top of a file system.
func Read(fsys fs.FS) (*Plan, error) {
	c, err := readCheckout(fsys)
	if err != nil {
		return nil, err
	}
	if len(c.below(".", ".sls")) == 0 {
		return nil, errors.New("there is no SLS file here: run this at the top of a Salt repository")
	}
	formulas := c.formulaFolders()
	p := &Plan{checkout: c, master: c.configurationOf("master", formulas), minion: c.configurationOf("minion", formulas), paths: map[string]string{}}
	states, pillarTop := c.tops()
	for _, usual := range []string{"salt", "srv/salt"} {
		if states == "" && c.has(usual) && !c.has(usual+"/init.sls") {
			states = usual
		}
	}
	p.pillarRoots, p.pinsPillar = p.placeRoots("pillar_roots", "/srv/pillar", pillarTop, "private")
	p.fileRoots, p.pinsFiles = p.placeRoots("file_roots", "/srv/salt", cmp.Or(states, "."), formulasFolder)
	p.addExternalPillar()
	p.addPillar()
	p.addFormulas(formulas)
	p.noteTop()
	p.noteMaster()
	p.notePython()
	return p, nil
}

// server is the configuration that serves files and compiles pillar.
func (p *Plan) server() configuration {
	if p.master.files != nil {
		return p.master
	}
	return p.minion
}

// placeRoots finds the configured roots here. Those that it does not find get a place below a folder for absent ones.
func (p *Plan) placeRoots(option, usual, top, absent string) (roots []string, pinned bool) {
	configured := p.server().roots(option)
	if len(configured) == 0 && top != "" {
		p.paths[usual] = top
		return []string{top}, true
	}
	layout := config.Layout{Paths: p.paths}
	for _, root := range configured {
		// The folder salt beside a top file is one of its states.
		if onHost, here := p.counterpart(root); path.IsAbs(root) && here != "" && (top != "." || here != "salt") {
			p.paths[onHost] = here
		}
	}
	hasTop := slices.ContainsFunc(configured, func(root string) bool {
		here, _ := layout.Mapped(root)
		return path.Clean(here) == top
	})
	for _, root := range configured {
		here, found := layout.Mapped(root)
		switch {
		case !path.IsAbs(root) && !p.has(literalPart(root)):
			p.lack("the root "+root, "put a checkout of it there, or name another under file-root or pillar-root")
		case found || !path.IsAbs(root):
		case !hasTop && top != "":
			here, hasTop = top, true
			p.paths[literalPart(root)] = top
		default:
			p.paths[literalPart(root)] = path.Join(absent, path.Base(literalPart(root)))
			here, _ = layout.Mapped(root)
			p.lack("the root "+root, "put a checkout of it at "+p.paths[literalPart(root)])
		}
		roots = append(roots, path.Clean(here))
	}
	return roots, false
}

// literalPart is the folder in front of a root's first wildcard or __env__.
func literalPart(root string) string {
	root = path.Clean(root)
	for strings.ContainsAny(root, "*?[") || strings.Contains(root, "__env__") {
		root = path.Dir(root)
	}
	return root
}

func (p *Plan) lack(what, remedy string) { p.Missing = append(p.Missing, Lack{what, remedy}) }

func (p *Plan) addExternalPillar() {
	options := p.server().options
	folders := absolutePaths(options.Get("ext_pillar"))
	for _, folder := range config.Strings(options.Get("extension_modules")) {
		folders = append(folders, path.Join("/", folder))
	}
	for _, onHost := range folders {
		if _, mapped := (config.Layout{Paths: p.paths}).Mapped(onHost); !mapped {
			if folder, here := p.counterpart(onHost); here != "" {
				p.paths[folder] = here
			}
		}
	}
	var names []string
	for _, entry := range value.OneOrMany(options.Get("ext_pillar")) {
		external, _ := entry.(*value.Dict)
		names = slices.AppendSeq(names, external.Names())
	}
	for _, name := range names {
		if at := slices.IndexFunc(p.files, func(file string) bool { return strings.HasSuffix(file, "pillar/"+name+".py") }); at >= 0 {
			p.wantsFormulas = p.wantsFormulas || holds(formulasFolder, p.files[at])
			continue
		}
		if name == "stack" || name == "file_tree" {
			continue
		}
		remedy := "salt '*' pillar.items --out json > pillars.json, for --minion-pillars; or make up its values, after saltrender mocks --update"
		if !pillar.IsSalts(name) {
			p.wantsFormulas, p.HasPython = true, true
			remedy = "copy its module to " + path.Join(formulasFolder, name, "_pillar", name+".py") + ", for --python; or " + remedy
		}
		p.lack("the external pillar "+name, remedy)
	}
}

// addPillar completes the pillar roots, and notes the private files.
func (p *Plan) addPillar() {
	at := slices.IndexFunc(p.pillarRoots, func(root string) bool { return p.has(path.Join(root, "top.sls")) })
	if at < 0 {
		if !p.has("pillar.example") {
			p.lack("a pillar with a top.sls", "pass --pillar-root DIR, or make up its values, after saltrender mocks --update")
		}
		return
	}
	root := p.pillarRoots[at]
	if sample().MatchString(root + "/") {
		p.lack("the real pillar, since "+root+" looks like a sample", "pass --pillar-root DIR")
	}
	top := p.text(path.Join(root, "top.sls"))
	for _, sls := range listedNames(top) {
		name := path.Join(root, strings.ReplaceAll(sls, ".", "/")+".sls")
		if p.serves(p.pillarRoots, sls) || slices.Contains(p.absentPillar, name) {
			continue
		}
		if folder := p.folderServing(sls, p.pillarRoots, true); folder != "" && p.pinsPillar {
			p.pillarRoots = append(p.pillarRoots, folder)
		} else {
			p.absentPillar = append(p.absentPillar, name)
		}
	}
	if len(p.absentPillar) > 0 {
		p.lack("the pillar files under stand-ins, which count as empty", "copy them there, or make up their values, after saltrender mocks --update")
	}
}

var (
	environment = memo.Regexp(`(?m)^(\w+):`)
	// writtenOption matches the options that change a render without any failure to show it.
	writtenOption = memo.Regexp(`(?m)^[ \t]*(pillar_merge_lists|pillar_source_merging_strategy|top_file_merging_strategy|jinja_[lt][a-z]+_blocks): *\w+`)
	pythonPipe    = memo.Regexp(`\A#!\s*py\b`)
)

// noteTop looks for what the top file needs of a configuration.
func (p *Plan) noteTop() {
	top, options := p.text(path.Join(p.fileRoots[0], "top.sls")), p.server().options
	if strings.Contains(top, "match: nodegroup") && options.Get("nodegroups") == nil {
		p.lackOption("the nodegroups that the top file names", "copy the master's nodegroups option to "+MasterFile)
	}
	for _, match := range environment().FindAllStringSubmatch(top, -1) {
		if env := match[1]; env != "base" && env != "include" && options.Get("file_roots") == nil {
			p.lackOption("the roots of the environment "+env, "copy the master's file_roots option to "+MasterFile+", and remove file-root")
		}
	}
}

func (p *Plan) lackOption(what, remedy string) {
	p.wantsMasterFile = true
	p.lack(what, remedy)
}

// noteMaster looks for a configuration that the tree itself writes, since without its options pillar merges otherwise.
func (p *Plan) noteMaster() {
	if p.server().files != nil {
		return
	}
	for _, name := range p.below(".", ".sls", ".jinja", ".j2", ".conf", ".yaml", "") {
		if sample().MatchString(name) || formulaName().MatchString(name) {
			continue
		}
		if options := writtenOption().FindAllString(p.text(name), -1); options != nil {
			p.lackOption("the master's options, such as those in "+name+": "+strings.Join(strings.Fields(strings.Join(options, ",")), " "),
				"if your master has them, copy them to "+MasterFile)
			return
		}
	}
}

func (p *Plan) notePython() {
	var own []string
	for _, name := range p.below(".", ".py", ".sls") {
		kinds := []string{"_modules", "_grains", "_pillar"}
		if p.server().options.Get("extension_modules") != nil {
			kinds = append(kinds, "modules", "pillar")
		}
		isModule := path.Ext(name) == ".py" && slices.Contains(kinds, path.Base(path.Dir(name)))
		if !sample().MatchString(name) && (isModule || path.Ext(name) == ".sls" && pythonPipe().MatchString(p.text(name))) {
			own = append(own, name)
		}
	}
	if len(own) > 0 {
		p.HasPython = true
		p.lack("a Python for "+phrase.Some(own, 2, func(name string) string { return name }), "if you trust that code, pass --python python3 to each command; or use mocks and stand-ins")
	}
}

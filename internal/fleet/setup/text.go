package setup

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet/project"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/config"
	"github.com/saltrender/saltrender/internal/source"
)

// Text is the project file. The settings come first, and replace those that were worked out.
func (p *Plan) Text(given []project.Setting) string {
	var text strings.Builder
	text.WriteString("# The flags of every saltrender command. Paths start from this folder.\n")
	written := map[string]bool{}
	write := func(flag string, values ...string) {
		if len(values) == 0 || written[flag] {
			return
		}
		written[flag] = true
		if len(values) == 1 {
			text.WriteString(flag + ": " + quoted(values[0]) + "\n")
			return
		}
		text.WriteString(flag + ":\n")
		for _, v := range values {
			text.WriteString("  - " + quoted(v) + "\n")
		}
	}
	for _, setting := range given {
		write(setting.Flag, setting.Values...)
	}
	if !written["salt"] {
		text.WriteString("# salt: 3006  # your release; without it, maps print as valid YAML\n")
	}
	for _, setting := range p.settings() {
		write(setting.Flag, setting.Values...)
	}
	if len(p.paths) > 0 {
		text.WriteString("\n# Where the host's folders lie here.\npaths:\n")
	}
	for _, onHost := range slices.Sorted(maps.Keys(p.paths)) {
		text.WriteString("  " + quoted(onHost) + ": " + quoted(p.paths[onHost]) + "\n")
	}
	if len(p.absentPillar) > 0 {
		text.WriteString("\n# Each file, and the one to read in its place. With none, it is empty while it is absent.\nstand-ins:\n")
	}
	for _, name := range p.absentPillar {
		text.WriteString("  " + quoted(name) + ":\n")
	}
	return text.String()
}

func (p *Plan) settings() (all []project.Setting) {
	add := func(flag string, values ...string) { all = append(all, project.Setting{Flag: flag, Values: values}) }
	configDir := ""
	for _, f := range []configuration{p.master, p.minion} {
		if f.usual && configDir == "" {
			configDir = f.folder
			add("config-dir", configDir)
		}
		if f.usual && f.folder == configDir {
			f.files = nil
		}
		if f.role == "master" && p.wantsMasterFile {
			f.files = append(slices.Clip(f.files), MasterFile)
		}
		add(f.role+"-config", f.files...)
	}
	if p.pinsFiles {
		// The flag takes no folder that is not there.
		add("file-root", slices.DeleteFunc(slices.Clone(p.fileRoots), func(root string) bool { return !p.has(root) && !strings.Contains(root, "*") })...)
	}
	if p.pinsPillar {
		add("pillar-root", p.pillarRoots...)
	}
	if len(p.pillarRoots) == 0 && p.has("pillar.example") {
		add("pillar", "pillar.example")
	}
	if p.has("mocks.yaml") {
		add("mocks", "mocks.yaml")
	}
	add("mocks", ".saltrender/mocks.yaml")
	add("pillar-defaults", ".saltrender/pillar.yaml")
	add("grain-defaults", ".saltrender/grains.yaml")
	return all
}

// quoted puts text in quotes only if the project file would not give it back as it is.
func quoted(text string) string {
	if read, err := config.ParseMap(&source.File{Text: "key: " + text}); err == nil && value.Show(read.Get("key")) == text {
		return text
	}
	return strconv.Quote(text)
}

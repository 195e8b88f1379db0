package cli

import (
	"errors"
	"slices"

	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/fleet/project"
	"github.com/saltrender/saltrender/internal/salt/config"
	"github.com/saltrender/saltrender/internal/source"
)

var (
	// fleetSettings may stand in the project file beside the flags of every command.
	fleetSettings = []string{"from", "to", "from-master", "to-master", "target", "snapshot-dir"}
	// pathSettings start from the project file's folder, and stay in its repository.
	pathSettings = []string{"config-dir", "master-config", "minion-config", "file-root", "pillar-root", "pillar", "pillar-defaults", "grains", "grain-defaults", "mocks", "snapshot-dir"}
	// dumpSettings do too, and may name a folder of files.
	dumpSettings = []string{"minions", "minion-pillars"}
	// overriddenBy lists, for a setting, the other flags that speak against it on the command line.
	overriddenBy = [][2]string{
		{"from", "salt"}, {"to", "salt"}, {"minions", "os"}, {"minion-pillars", "os"}, {"target", "id"}, {"topology", "salt-master"}, {"salt-master", "topology"},
		{"from-master", "topology"}, {"to-master", "topology"}, {"from-master", "salt-master"}, {"to-master", "salt-master"},
	}
)

// applyProject sets each flag that the project file has and the command line has not.
func (a *app) applyProject(general, flags *pflag.FlagSet) (err error) {
	known := slices.Clone(fleetSettings)
	general.VisitAll(func(flag *pflag.Flag) {
		if flag.Name != "help" {
			known = append(known, flag.Name)
		}
	})
	if a.project, err = project.Find(known); err != nil {
		return err
	}
	a.pinned = map[string]bool{}
	for _, setting := range a.project.Settings {
		if setting.Flag == "show-secrets" {
			return source.Errorf(setting.Pos, "show-secrets would unmask everyone's reports, so it is only for the command line")
		}
		if setting.Flag == "python" {
			return source.Errorf(setting.Pos, "python would run the tree's code for everyone who renders it, so it is only for the command line")
		}
		flag := flags.Lookup(setting.Flag)
		if flag == nil || flag.Changed || slices.ContainsFunc(overriddenBy, func(pair [2]string) bool {
			return pair[0] == flag.Name && flags.Changed(pair[1])
		}) {
			continue
		}
		if err := a.pin(flag, setting); err != nil {
			return source.Errorf(setting.Pos, "%s: %w", setting.Flag, err)
		}
	}
	return nil
}

func (a *app) pin(flag *pflag.Flag, setting project.Setting) error {
	if kind := flag.Value.Type(); len(setting.Values) > 1 && kind != "stringArray" && kind != "limit" {
		return errors.New("it takes one value, not a list")
	}
	for _, written := range setting.Values {
		text, err := settingValue(a.project, flag.Name, written)
		if err != nil {
			return err
		}
		if err := flag.Value.Set(text); err != nil {
			return err
		}
		a.pinned[flag.Name] = true
	}
	return nil
}

// settingValue checks what a project file says for a flag, and is that as the command line would have it.
func settingValue(p project.Project, flag, written string) (text string, err error) {
	switch {
	case slices.Contains(pathSettings, flag):
		return p.Path(written)
	case slices.Contains(dumpSettings, flag):
		return p.Dump(written)
	case slices.Contains([]string{"salt", "from", "to", "salt-master", "from-master", "to-master"}, flag):
		_, err = dialectNamed(written)
	case flag == "os":
		err = config.CheckSystem(written)
	}
	return written, err
}

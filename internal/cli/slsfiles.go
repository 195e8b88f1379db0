package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/salt/fileroots"
)

// slsNames reads SLS arguments: names, Salt's a,b for several, and the paths and URLs of SLS files.
func (a *app) slsNames(args []string) []string {
	names := strings.FieldsFunc(strings.Join(args, ","), func(r rune) bool { return r == ',' })
	for i, name := range names {
		if !strings.HasSuffix(name, ".sls") {
			continue
		}
		if below, _, isURL := fileroots.ParseURL(name); isURL {
			names[i] = fileroots.SLSName(below)
		} else if states, _ := a.trees(); states != nil {
			if below, _ := locateIn(states, name); below != "" {
				names[i] = fileroots.SLSName(below)
			}
		}
	}
	return names
}

// locateIn is the name of an existing file below the nearest root that holds it, or empty.
func locateIn(tree *fileroots.Tree, path string) (name, env string) {
	path, err := filepath.Abs(path)
	if _, missing := os.Stat(path); err != nil || missing != nil {
		return "", ""
	}
	for _, root := range tree.AllRoots() {
		folder, _ := filepath.Abs(root.Path)
		if below, err := filepath.Rel(folder, path); err == nil && filepath.IsLocal(below) && (name == "" || len(below) < len(name)) {
			name, env = filepath.ToSlash(below), root.Env
		}
	}
	return name, env
}

// warnOfDeeperRoots notices folders that lie one level above what the user meant: a configuration folder
// with no configuration, and a tree with a folder for each environment, which the default roots would miss.
func (a *app) warnOfDeeperRoots() {
	t := &a.tree
	configures := func(entry os.DirEntry) bool {
		return slices.Contains([]string{"minion", "minion.d", "grains", "master", "master.d"}, entry.Name())
	}
	if entries, err := os.ReadDir(t.configDir); err == nil && !slices.ContainsFunc(entries, configures) {
		a.warn(t.configDir + " has no minion, minion.d, grains, master or master.d, so it configures nothing")
	}
	for _, root := range []struct {
		folder, flag string
		given        []string
	}{{"salt", "--file-root", t.fileRoots}, {"pillar", "--pillar-root", t.pillarRoots}} {
		if t.configDir != "" || len(t.masterConfigs)+len(t.minionConfigs)+len(root.given) > 0 {
			continue
		}
		if _, err := os.Stat(filepath.Join(root.folder, "top.sls")); err == nil {
			continue
		}
		if deeper, _ := filepath.Glob(filepath.Join(root.folder, "*", "top.sls")); len(deeper) > 0 {
			a.warn(root.folder + "/ has no top.sls, but " + filepath.Dir(deeper[0]) + " has: name the roots with " + root.flag)
		}
	}
}

package config

import (
	"os"
	"path/filepath"

	"github.com/saltrender/saltrender/internal/python/value"
)

// HasMaster reports whether a folder, or the layout, configures a master.
func HasMaster(dir string, layout Layout) bool {
	file, fileErr := os.Stat(layout.located(filepath.Join(dir, "master")))
	folder, folderErr := os.Stat(layout.located(filepath.Join(dir, "master.d")))
	return len(layout.Files["master"]) > 0 || dir != "" && (fileErr == nil && !file.IsDir() || folderErr == nil && folder.IsDir())
}

// ReadMaster reads master and master.d/*.conf as the dialect's Salt does.
func ReadMaster(rt *value.Runtime, dir string, layout Layout) (Folder, error) {
	return readRole(rt, dir, "master", layout)
}

// AsMaster is a minion's configuration standing in for that of a master which the folder lacks.
func (f Folder) AsMaster(rt *value.Runtime) Folder {
	options := rt.NewDict(value.Plain)
	if f.Options != nil {
		options = Import(rt, f.Options).(*value.Dict)
	}
	for _, own := range []value.Str{"id", "grains", "file_client"} {
		options.Delete(own)
	}
	return Folder{Options: options, Layout: f.Layout}
}

// MasterOptions is a master's options: the release's defaults under those that are configured.
func MasterOptions(rt *value.Runtime, configured *value.Dict) (*value.Dict, error) {
	options, err := overDefaults(rt, "master", configured)
	if err != nil {
		return nil, err
	}
	// Nodegroups may also be a list of maps.
	if _, isMap := options.Get("nodegroups").(*value.Dict); !isMap {
		groups := rt.NewDict(value.Plain)
		for _, item := range value.OneOrMany(options.Get("nodegroups")) {
			group, _ := item.(*value.Dict)
			groups.Update(group)
		}
		options.Replace(Text(rt, "nodegroups"), groups)
	}
	return options, nil
}

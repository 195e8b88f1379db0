package session

import (
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/catalogue"
	"github.com/saltrender/saltrender/internal/salt/config"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
)

// configure reads the configuration of the minion and of its master, and opens the roots.
func (r *Renderer) configure(rt *value.Runtime) error {
	o := &r.options
	minion, err := config.ReadFolder(rt, o.ConfigDir, config.Layout{
		Paths: o.Paths, Boundary: o.Boundary, Locate: o.Locate, StandIns: o.StandIns,
		Files: map[string][]string{"master": o.MasterConfigs, "minion": o.MinionConfigs},
	})
	if err != nil {
		return err
	}
	if r.options.Config != nil {
		if err := minion.Override(rt, r.options.Config); err != nil {
			return err
		}
	}
	if r.opts, err = config.Options(rt, minion.Options); err != nil {
		return err
	}
	r.copyOpts = value.Cloner(r.opts)
	r.grains, r.external = minion.Grains, &config.ExternalFolders{Layout: minion.Layout, ConfigDir: r.options.ConfigDir}
	topology, err := r.options.resolvedTopology(minion.Layout)
	switch {
	case err != nil:
		return err
	case topology == Masterless:
		return r.openRoots(rt, r.opts, minion)
	}
	if err := r.configureMaster(rt, minion); err != nil {
		return err
	}
	return r.connect(rt)
}

// openRoots opens those that are given, or else those of the first configuration that names any.
// The options are the file server's.
func (r *Renderer) openRoots(rt *value.Runtime, options *value.Dict, configurations ...config.Folder) (err error) {
	disk, layout := &fileroots.Disk{Locate: r.options.Locate}, configurations[0].Layout
	open := func(option string, given, fallback []fileroots.Root) (*fileroots.Tree, error) {
		for i := 0; i < len(configurations) && len(given) == 0; i++ {
			if configured, err := configurations[i].Roots(rt, option); err != nil || len(configured) > 0 {
				options.Put(configurations[i].Options.Entry(value.Str(option)))
				return disk.Tree(configured), err
			}
		}
		if len(given) == 0 {
			given = fallback
		}
		tree := disk.Tree(layout.Expand(given))
		options.Set(config.Text(rt, option), config.RootsOption(rt, tree))
		return tree, nil
	}
	if err := configurations[0].RequireRoots(); err != nil && len(r.options.FileRoots) == 0 {
		return err
	}
	if r.files, err = open("file_roots", r.options.FileRoots, r.options.DefaultFileRoots); err != nil {
		return err
	}
	if r.pillarFiles, err = open("pillar_roots", r.options.PillarRoots, r.options.DefaultPillarRoots); err != nil {
		return err
	}
	host := layout.Host()
	for _, tree := range []*fileroots.Tree{r.files, r.pillarFiles} {
		tree.Rules, tree.Host, tree.StandIns = rt.FileServer, host, layout.StandIns
	}
	r.catalogue = catalogue.New(r.dialect, r.files, r.options.Extensions)
	r.files.Ignored, err = config.IgnoredFiles(rt, options)
	return err
}

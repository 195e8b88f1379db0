package worker

import (
	"errors"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/mocks"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
	"github.com/saltrender/saltrender/internal/source"
)

// AddGrains gives the minion those of the tree's _grains, but for the ones that are settled, which the user gave.
// If the minion is real, its grains came from these same functions, so one that needs the host needs no mock.
func (r *Run) AddGrains(settled *value.Dict, isReal bool) error {
	defer r.LoadAfresh(false)()
	var failures []error
	for _, m := range r.modulesOf(grainModules) {
		functions := []value.Keyword{{Name: m.name}}
		if r.load(m) == nil {
			functions = m.functions.Keywords
		}
		for _, function := range functions {
			err := r.addGrainsOf(m, function, settled)
			if _, unanswered := errors.AsType[*mocks.Unanswered](err); value.Caught(err) {
				r.minion.Runtime.Host.Warn(err.Error() + ", so Salt goes without these grains")
			} else if err != nil && (!unanswered || !isReal) {
				failures = append(failures, source.Place(m.file.At(0), err))
			}
		}
	}
	return errors.Join(failures...)
}

func (r *Run) addGrainsOf(m *module, function value.Keyword, settled *value.Dict) error {
	rt := r.minion.Runtime
	var got answer
	result, err := r.unlessMocked("_grains."+function.Name, value.Args{}, func() (_ value.Value, err error) {
		if m.err != nil {
			return nil, m.err
		}
		got, err = r.link.askUncounted("collect_grains", function.Value)
		return got.value, err
	})
	found, _ := result.(*value.Dict)
	added := &value.Dict{}
	for entry := range found.Entries() {
		given := settled.Find(entry.Key)
		if given == nil {
			added.Put(entry)
		} else if same, _ := rt.Equal(given, entry.Value); !same {
			got.lines = nil // No result shows what they do.
		}
	}
	r.link.count(got.lines)
	if err == nil {
		_, err = saltdata.Update(rt, r.minion.Grains, added, saltdata.UpdateOptions{Shallow: !value.Truthy(r.minion.Opts.Get("grains_deep_merge"))})
	}
	return err
}

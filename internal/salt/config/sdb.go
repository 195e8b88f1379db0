package config

import (
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/mocks"
	"github.com/saltrender/saltrender/internal/source"
)

// InDatabase reports whether a setting is an sdb:// URL whose profile the first of some maps to have it configures.
func InDatabase(setting value.Value, profiles ...*value.Dict) bool {
	text, _ := value.AsString(setting)
	rest, isURL := strings.CutPrefix(text, "sdb://")
	name, query, _ := strings.Cut(rest, "/")
	for i := 0; isURL && query != "" && i < len(profiles); i++ {
		if profile, _ := profiles[i].Get(name).(*value.Dict); profile.Len() > 0 {
			return profile.Get("driver") != nil
		}
	}
	return false
}

// lookUp replaces each sdb:// URL in a setting by the mocks' answer, as Salt asks its database when it starts.
func lookUp(rt *value.Runtime, setting value.Value, options *value.Dict) (_ value.Value, err error) {
	if InDatabase(setting, options) {
		found, err := rt.Host.Call("sdb.get", value.ArgsOf(setting))
		if _, needsMinion := found.(*mocks.Expression); needsMinion {
			return nil, value.Unsupported.New("a configuration is read before any minion starts, so the mock of sdb.get needs a return, not an expression")
		}
		return found, err
	}
	if err := rt.Budget.Enter(); err != nil {
		return nil, err
	}
	defer rt.Budget.Leave()
	switch setting := setting.(type) {
	case *value.List:
		for i := 0; i < len(setting.Items) && err == nil; i++ {
			setting.Items[i], err = lookUp(rt, setting.Items[i], options)
		}
	case *value.Dict:
		for key, inner := range setting.All() {
			// Salt reads the configured grains afresh, without this step.
			if setting == options && value.Show(key) == "grains" {
				continue
			}
			found, err := lookUp(rt, inner, options)
			if err != nil {
				return nil, source.Place(setting.PosOf(key), err)
			}
			if found != inner {
				setting.Set(key, found)
			}
		}
	}
	return setting, err
}

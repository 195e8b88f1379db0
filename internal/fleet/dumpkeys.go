package fleet

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
)

// withKeysOf is dumped data with its keys as known has them. JSON makes text of a number, a boolean or None as a key.
func withKeysOf(dumped, known value.Value) value.Value {
	switch dumped := dumped.(type) {
	case *value.List:
		items, _ := value.AsSequence(known)
		restored := value.NewList(slices.Clone(dumped.Items)...)
		for i := range min(len(items), len(dumped.Items)) {
			restored.Items[i] = withKeysOf(dumped.Items[i], items[i])
		}
		return restored
	case *value.Dict:
		mapping, _ := known.(*value.Dict)
		if mapping.Len() == 0 {
			return dumped
		}
		spelt := keysByJSON(mapping)
		restored := &value.Dict{}
		for key, v := range dumped.All() {
			origin := dumped.OriginOf(key)
			if original := spelt[value.Show(key)]; original != nil && value.FindAlike(mapping, key) == nil {
				key = original
			}
			restored.SetAt(key, withKeysOf(v, value.FindAlike(mapping, key)), origin)
		}
		return restored
	}
	return dumped
}

// keysByJSON is the keys that are not text, by the text that JSON makes of them.
func keysByJSON(mapping *value.Dict) map[string]value.Value {
	keys := map[string]value.Value{}
	for key := range mapping.All() {
		if value.IsNone(key) {
			keys["null"] = key
		} else if _, isText := value.AsString(key); !isText {
			keys[strings.ToLower(value.Show(key))] = key
		}
	}
	return keys
}

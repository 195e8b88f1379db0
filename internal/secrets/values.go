package secrets

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/value"
)

// MaskValue is a copy of data with no secrets in its keys and scalars. The data must not contain itself.
// Its path, a pillar key such as "db:password", hides even the values that are too short for Mask to hunt for;
// data that is not pillar has the path NoPath.
func (m *Masker) MaskValue(data value.Value, path string) value.Value {
	if m == nil {
		return data
	}
	if mapping, ok := data.(*value.Dict); ok {
		masked := &value.Dict{Kind: value.Ordered}
		for key, item := range mapping.All() {
			name := m.MaskValue(key, NoPath)
			// Two secret keys can have one label, and neither entry may be lost.
			for masked.Find(name) != nil {
				name = value.Str(scalarText(name) + "'")
			}
			masked.Set(name, m.MaskValue(item, below(path, scalarText(key))))
		}
		return masked
	}
	if items, ok := value.AsSequence(data); ok {
		masked := value.NewList()
		for _, item := range items {
			masked.Append(m.MaskValue(item, path))
		}
		return masked
	}
	text := scalarText(data)
	if text != "" && !isSwitch(folded(text)) && slices.ContainsFunc(strings.Split(path, ":"), LooksSecret) {
		return value.Str("[secret " + path + "]")
	}
	if masked := m.Mask(text); masked != text {
		return value.Str(masked)
	}
	return data
}

// NoPath is the path of data whose keys say nothing about secrets.
const NoPath = "-"

func below(path, key string) string {
	if path == NoPath {
		return path
	}
	return strings.TrimPrefix(path+":"+key, ":")
}

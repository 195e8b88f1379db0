package secrets

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
)

// MaskValue is a copy of data with no secrets in its keys and scalars. The data must not contain itself.
// Its path, a pillar key such as "db:password", hides even the values that are too short for Mask to hunt for;
// data that is not pillar has the path NoPath.
func (m *Masker) MaskValue(data value.Value, path string) value.Value {
	return m.MaskChange(nil, data, path)
}

// MaskChange is MaskValue for data that replaces earlier data. A secret that differs is marked as changed.
func (m *Masker) MaskChange(earlier, data value.Value, path string) value.Value {
	if m == nil {
		return data
	}
	if mapping, ok := data.(*value.Dict); ok {
		masked := &value.Dict{Kind: value.Ordered}
		old, _ := earlier.(*value.Dict)
		for key, item := range mapping.All() {
			name := m.MaskValue(key, NoPath)
			// Two secret keys can have one label, and neither entry may be lost.
			for masked.Find(name) != nil {
				name = value.Str(scalarText(name) + "'")
			}
			masked.Set(name, m.MaskChange(old.Find(key), item, Below(path, scalarText(key))))
		}
		return masked
	}
	if items, ok := value.AsSequence(data); ok {
		masked := value.NewList()
		olds, _ := value.AsSequence(earlier)
		for i, item := range items {
			var old value.Value
			if i < len(olds) {
				old = olds[i]
			}
			masked.Append(m.MaskChange(old, item, path))
		}
		return masked
	}
	masked := m.maskScalar(data, path)
	if label, isText := masked.(value.Str); isText && earlier != nil && !value.Alike(earlier, data) && m.maskScalar(earlier, path) == masked {
		return value.Str(MarkChanged(string(label)))
	}
	return masked
}

func (m *Masker) maskScalar(data value.Value, path string) value.Value {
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

// Below is the path of a key in the map that has this path.
func Below(path, key string) string {
	if path == NoPath {
		return path
	}
	return strings.TrimPrefix(path+":"+key, ":")
}

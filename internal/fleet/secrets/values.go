package secrets

import (
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
)

// MaskValue is a copy of data with no secrets in its keys and scalars. The data must not contain itself.
// Its path, such as "db:password" or NoPath, hides even the values that are too short or common for Mask to search for.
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
	text := scalarText(data)
	masked := m.MaskScalar(text, path, Masked.label)
	switch {
	case masked == text:
		return data
	case earlier != nil && !value.Alike(earlier, data) && m.MaskScalar(scalarText(earlier), path, Masked.label) == masked:
		return value.Str(MarkChanged(masked))
	}
	return value.Str(masked)
}

// MaskScalar is MaskValue for the text of a scalar, with what relabel makes of each masked stretch in its place.
func (m *Masker) MaskScalar(text, path string, relabel func(Masked) string) string {
	if place := settingAt(path); m != nil && place.suspicion > ordinary && place.hides(text) {
		return relabel(Masked{Label: labelFor(m.MaskPath(path)), Text: text, Secrets: []string{text}})
	}
	return m.MaskWith(text, relabel)
}

// MaskPath is a path without the keys that hold a secret. Unlike a label, it is fit to stand in one.
func (m *Masker) MaskPath(path string) string {
	m.catchUp()
	keys := strings.Split(path, ":")
	for i, key := range keys {
		if len(m.find(key)) > 0 {
			keys[i] = secretKey
		}
	}
	return strings.Join(keys, ":")
}

// NoPath is the path of data that has no name.
const NoPath = ""

// Below is the path of a key in the map that has this path.
func Below(path, key string) string {
	if path == NoPath {
		return key
	}
	return path + ":" + key
}

package saltdata

import (
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
)

// Placeholder is what Salt gives in place of a string that it masks.
const Placeholder = value.Str("**********")

// Mask is a copy of data, in plain maps and lists, with the Placeholder for each value that is a string and not empty.
func Mask(rt *value.Runtime, data value.Value) (masked value.Value, err error) {
	if err := rt.Budget.Enter(); err != nil {
		return nil, err
	}
	defer rt.Budget.Leave()
	if err := rt.Budget.Step(); err != nil {
		return nil, err
	}
	switch data := data.(type) {
	case *value.Dict:
		copied := rt.NewDict(value.Plain)
		for key, v := range data.All() {
			if v, err = Mask(rt, v); err != nil {
				return nil, err
			}
			copied.Set(key, v)
		}
		return copied, nil
	case *value.List:
		items := make([]value.Value, len(data.Items))
		for i, item := range data.Items {
			if items[i], err = Mask(rt, item); err != nil {
				return nil, err
			}
		}
		return value.NewList(items...), nil
	}
	if text, _ := value.AsString(data); text != "" {
		return Placeholder, nil
	}
	return data, nil
}

// HasPlaceholder reports whether Mask hid anything in its result.
func HasPlaceholder(masked value.Value) bool {
	switch masked := masked.(type) {
	case *value.Dict:
		for _, v := range masked.All() {
			if HasPlaceholder(v) {
				return true
			}
		}
	case *value.List:
		return slices.ContainsFunc(masked.Items, HasPlaceholder)
	}
	return masked == value.Value(Placeholder)
}

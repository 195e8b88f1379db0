package saltdata

import (
	"cmp"
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
)

// Placeholder is what Salt gives in place of a string that it masks.
const Placeholder = value.Str("**********")

// Mask is a copy of data, in plain maps and lists, with the Placeholder for each value that is a string and not empty.
func Mask(rt *value.Runtime, data value.Value) (value.Value, error) {
	return rebuild(rt, data, func(v value.Value) value.Value {
		if text, _ := value.AsString(v); text != "" {
			return Placeholder
		}
		return v
	})
}

// Plain is the copy that Mask makes, with nothing hidden.
func Plain(rt *value.Runtime, data value.Value) (value.Value, error) {
	return rebuild(rt, data, func(v value.Value) value.Value { return v })
}

// rebuild makes every map and list anew, so that none is ordered or shared, and passes any other value through leaf.
func rebuild(rt *value.Runtime, data value.Value, leaf func(value.Value) value.Value) (rebuilt value.Value, err error) {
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
		for e := range data.Entries() {
			if e.Value, err = rebuild(rt, e.Value, leaf); err != nil {
				return nil, err
			}
			copied.Put(e)
		}
		return copied, nil
	case *value.List:
		items := make([]value.Value, len(data.Items))
		for i, item := range data.Items {
			if items[i], err = rebuild(rt, item, leaf); err != nil {
				return nil, err
			}
		}
		return data.WithItems(items), nil
	}
	return leaf(data), nil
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

// Hide marks the maps and lists of pillar that a master sent, in which none holds itself, as Masked.
func Hide(data value.Value) {
	switch data := data.(type) {
	case *value.Dict:
		data.Masked = true
		for _, v := range data.All() {
			Hide(v)
		}
	case *value.List:
		data.Masked = true
		for _, item := range data.Items {
			Hide(item)
		}
	}
}

// Expose is a plain copy of a Masked map or list, and any other value as it is.
func Expose(data value.Value) value.Value { return exposed{}.copy(data) }

// exposed holds the copies made so far, since a template can put a map in itself.
type exposed map[value.Value]value.Value

func (open exposed) copy(data value.Value) value.Value {
	switch data := data.(type) {
	case *value.Dict:
		if data.Masked && open[data] == nil {
			plain := data.Clone()
			plain.Masked, open[data] = false, plain
			plain.ReplaceValues(open.copy)
		}
	case *value.List:
		if data.Masked && open[data] == nil {
			plain := data.Clone()
			plain.Masked, open[data] = false, plain
			for i, item := range plain.Items {
				plain.Items[i] = open.copy(item)
			}
		}
	}
	return cmp.Or(open[data], data)
}

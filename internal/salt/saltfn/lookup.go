package saltfn

import (
	"github.com/saltrender/saltrender/internal/format/jsonio"
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
	"github.com/saltrender/saltrender/internal/source"
)

// literal is a string as Salt's own code writes it.
func (m *Minion) literal(text string) value.Value { return convert.Literal(m.Runtime, text) }

// orEmpty is v, or the empty string that most functions default to.
func (m *Minion) orEmpty(v value.Value) value.Value {
	if v == nil {
		return m.literal("")
	}
	return v
}

// lookUp follows a path, and gives the fallback or else the empty string if it leads nowhere.
func (m *Minion) lookUp(data, path, fallback, delimiter value.Value) (value.Value, error) {
	found, err := saltdata.Traverse(m.Runtime, data, path, delimiter)
	if found != nil || err != nil {
		return found, err
	}
	return m.orEmpty(fallback), nil
}

// pick is a map from each path to what it leads to.
func (m *Minion) pick(data *value.Dict, paths []value.Value, fallback, delimiter value.Value) (*value.Dict, error) {
	picked := m.Runtime.NewDict(value.Plain)
	for _, path := range paths {
		found, err := m.lookUp(data, path, fallback, delimiter)
		if err == nil {
			err = value.CheckKey(path)
		}
		if err != nil {
			return nil, err
		}
		picked.Set(path, found)
	}
	return picked, nil
}

// filterBy is grains.filter_by and pillar.filter_by, which differ only in their data.
func (m *Minion) filterBy(data *value.Dict, args value.Args) (value.Value, error) {
	return saltdata.FilterBy(m.Runtime, data, saltdata.Filter{
		Table:   args.At(0),
		Path:    args.Or(1, value.Str("os_family")),
		Merge:   args.At(2),
		Default: args.Or(3, value.Str("default")),
		Base:    args.At(4),
	})
}

// topLevel is the whole of the grains or the pillar, as a function hands it out.
func (m *Minion) topLevel(data *value.Dict) *value.Dict {
	if m.Runtime.Functions.CopiesTopLevel {
		return plainCopy(data)
	}
	return data
}

// throughJSON is data written as JSON and read again.
func (m *Minion) throughJSON(data value.Value) (value.Value, error) {
	text, err := jsonio.Dump(m.Runtime, data, jsonio.Options{})
	if err != nil {
		return nil, err
	}
	return jsonio.Load(m.Runtime, &source.Text{String: text})
}

// plainCopy is Python's dict(data).
func plainCopy(data *value.Dict) *value.Dict {
	copied := data.Empty(value.Plain)
	copied.Update(data)
	return copied
}

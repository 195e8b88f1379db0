package snapshot

import (
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/saltrender/saltrender/internal/format/yamlio"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

func dump(document *value.Dict) (string, error) {
	return yamlio.Dump(value.PlainRuntime(), document, yamlio.DumpOptions{})
}

// load reads plain YAML 1.1, without Salt's own rules, so that dates and modes come back as they were.
func load(file *source.File) (*value.Dict, error) {
	data, err := yamlio.Load(value.PlainRuntime(), source.Verbatim(file), yamlio.Stock)
	document, isMap := data.(*value.Dict)
	if err == nil && !isMap {
		err = errors.New("expected a map")
	}
	return document, err
}

// field is an entry of a record. One with no value is left out.
type field struct {
	name  string
	value value.Value
}

func record(fields ...field) *value.Dict {
	made := &value.Dict{}
	for _, f := range fields {
		if f.value != nil {
			made.Set(value.Str(f.name), f.value)
		}
	}
	return made
}

// text is a string as YAML can hold it: as binary data if it is not UTF-8.
func text(s string) value.Value {
	if utf8.ValidString(s) {
		return value.Str(s)
	}
	return value.Bytes(s)
}

func textIfAny(s string) value.Value {
	if s == "" {
		return nil
	}
	return text(s)
}

func textList(all []string) *value.List {
	list := value.NewList()
	for _, s := range all {
		list.Append(text(s))
	}
	return list
}

func asText(v value.Value) (string, bool) {
	if data, isBinary := v.(value.Bytes); isBinary {
		return string(data), true
	}
	return value.AsString(v)
}

// textOf is any value as text.
func textOf(v value.Value) string {
	if s, isText := asText(v); isText {
		return s
	}
	return value.Show(v)
}

// reader takes fields from records, and remembers the first that is missing or of the wrong type.
type reader struct{ err error }

func (r *reader) demand(holds bool, name, expected string) {
	if !holds && r.err == nil {
		r.err = fmt.Errorf("'%s' should be %s", name, expected)
	}
}

func (r *reader) text(from *value.Dict, name string) string {
	s, ok := asText(from.Get(name))
	r.demand(ok, name, "text")
	return s
}

func (r *reader) textIfAny(from *value.Dict, name string) string {
	if from.Get(name) == nil {
		return ""
	}
	return r.text(from, name)
}

func (r *reader) record(from *value.Dict, name string) *value.Dict {
	inner, ok := from.Get(name).(*value.Dict)
	r.demand(ok, name, "a map")
	return inner
}

func (r *reader) texts(from *value.Dict, name string) []string {
	return listOf(r, from, name, "a list of texts", asText)
}

func (r *reader) records(from *value.Dict, name string) []*value.Dict {
	return listOf(r, from, name, "a list of maps", func(v value.Value) (*value.Dict, bool) {
		inner, ok := v.(*value.Dict)
		return inner, ok
	})
}

func listOf[T any](r *reader, from *value.Dict, name, expected string, convert func(value.Value) (T, bool)) (all []T) {
	items, isList := value.AsSequence(from.Get(name))
	r.demand(isList, name, expected)
	for _, item := range items {
		converted, ok := convert(item)
		r.demand(ok, name, expected)
		all = append(all, converted)
	}
	return all
}

package engine

import (
	"cmp"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// Salt's templates hand data on by printing it and loading it again. To keep origins through that,
// a render remembers the map or list that it last turned into text.

// serialization is a map or a list with its text.
type serialization struct {
	data value.Value
	text string
}

// dataOf is the map or list that v is, or was just serialized from, or else nil.
func (r *render) dataOf(v value.Value) value.Value {
	if value.HasMembers(v) {
		return v
	}
	if text, _ := value.AsString(v); text == r.serialized.text {
		return r.serialized.data
	}
	return nil
}

// serializes reports whether a filter of this name gives text that loads as its input.
func serializes(filter string) bool {
	return filter == "json" || filter == "tojson" || filter == "yaml"
}

func loads(filter string) bool { return filter == "load_yaml" || filter == "load_json" }

// serializing compiles such a filter.
func serializing(filter *value.Builtin, input eval, args *arguments) eval {
	return func(f *frame) (value.Value, error) {
		v, err := input(f)
		if err != nil {
			return nil, err
		}
		result, err := f.apply(filter, v, args)
		if text, isText := value.AsString(result); isText && value.HasMembers(v) {
			f.serialized = serialization{v, text}
		}
		return result, err
	}
}

// loading compiles a filter that loads, whose input may come straight from one that serializes.
func loading(filter *value.Builtin, input eval, args *arguments) eval {
	return func(f *frame) (value.Value, error) {
		v, err := input(f)
		if err != nil {
			return nil, err
		}
		loaded, err := f.apply(filter, v, args)
		if data := f.dataOf(v); data != nil && err == nil {
			value.LinkCopy(loaded, data)
		}
		return loaded, err
	}
}

// siteOf is the site of one printing of v, which has the value if that is a map or a list, or the run is traced.
func (r *render) siteOf(site *source.Site, v value.Value) *source.Site {
	data, tracer := r.dataOf(v), r.rt.Env.Tracer
	if tracer == nil && (data == nil || !r.Mapped) {
		return site
	}
	own := *site
	own.Value = cmp.Or(data, v)
	if tracer != nil {
		tracer.Printed(&own)
	}
	return &own
}

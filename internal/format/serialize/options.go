package serialize

import (
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// optionReader reads a serializer's keyword arguments by name, and keeps its first failure for finish.
type optionReader struct {
	format   string
	keywords []value.Keyword
	known    []string
	err      error
}

func readOptions(format string, keywords []value.Keyword) *optionReader {
	return &optionReader{format: format, keywords: keywords}
}

func (o *optionReader) fail(err error) {
	if o.err == nil {
		o.err = err
	}
}

// get is an option's value, or nil.
func (o *optionReader) get(name string) value.Value {
	o.known = append(o.known, name)
	return value.Args{Keywords: o.keywords}.Keyword(name)
}

func (o *optionReader) flag(name string, fallback bool) bool {
	v := o.get(name)
	if v == nil {
		return fallback
	}
	truth, err := value.Truth(v)
	o.fail(err)
	return truth
}

// number is an integer option; None counts as left out.
func (o *optionReader) number(name string, fallback int) int {
	v := o.get(name)
	if value.IsNone(v) {
		return fallback
	}
	n, ok := value.AsInt(v)
	if !ok {
		o.fail(value.Unsupported.New("the %s option %s must be a whole number, not %s", o.format, name, v.Type()))
	}
	return n
}

// text is a string option; None counts as left out.
func (o *optionReader) text(name, fallback string) string {
	v := o.get(name)
	if value.IsNone(v) {
		return fallback
	}
	return o.asText(name, v)
}

func (o *optionReader) asText(name string, v value.Value) string {
	text, ok := value.AsString(v)
	if !ok {
		o.fail(value.Unsupported.New("the %s option %s must be a string, not %s", o.format, name, v.Type()))
	}
	return text
}

// texts is an option that lists strings, or nil.
func (o *optionReader) texts(rt *value.Runtime, name string) []string {
	v := o.get(name)
	if value.IsNone(v) {
		return nil
	}
	items, err := rt.Collect(v)
	o.fail(err)
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = o.asText(name, item)
	}
	return texts
}

// unsupported refuses options that Salt takes and we do not, unless they are None or false.
func (o *optionReader) unsupported(names ...string) {
	for _, name := range names {
		if o.flag(name, false) {
			o.fail(value.Unsupported.New("the %s option %s is not supported", o.format, name))
		}
	}
}

// finish fails for a bad option, or for one that nothing asked for.
func (o *optionReader) finish() error {
	for _, keyword := range o.keywords {
		if !slices.Contains(o.known, keyword.Name) {
			return value.TypeError.New("the %s serializer got an unexpected keyword argument '%s'", o.format, keyword.Name).WithKind(source.UnknownKeyword).
				WithAdvice(source.DidYouMean(keyword.Name, slices.Values(o.known)))
		}
	}
	return o.err
}

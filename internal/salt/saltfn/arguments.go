package saltfn

import (
	"slices"

	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// reader converts a call's arguments and keeps the first failure, so that a function checks once.
type reader struct {
	value.Args
	err error
}

func (r *reader) keep(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *reader) flag(index int, fallback bool) bool {
	truth, err := r.Flag(index, fallback)
	r.keep(err)
	return truth
}

func (r *reader) text(index int, what, fallback string) string {
	if r.At(index) == nil {
		return fallback
	}
	text, err := convert.Text(r.At(index), what)
	r.keep(err)
	return text
}

// onlyKeywords checks the arguments of a function whose parameters follow *args.
func onlyKeywords(function string, args value.Args, allowed ...string) error {
	for _, keyword := range args.Keywords {
		if !slices.Contains(allowed, keyword.Name) {
			return value.TypeError.New("%s() got an unexpected keyword argument '%s'", function, keyword.Name).WithKind(source.UnknownKeyword)
		}
	}
	return nil
}

// unlessNone is nil for None, for a parameter whose None means its default.
func unlessNone(v value.Value) value.Value {
	if v == value.None {
		return nil
	}
	return v
}

// constant is the body of a function that always gives the same scalar.
func constant(result value.Value) body {
	return func(*Minion, value.Args) (value.Value, error) { return result, nil }
}

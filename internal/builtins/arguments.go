package builtins

import (
	"slices"

	"github.com/saltrender/saltrender/internal/saltdata"
	"github.com/saltrender/saltrender/internal/value"
)

// implementation is the body of a filter, a test or a global.
type implementation = func(rt *value.Runtime, args value.Args) (value.Value, error)

// define is a builtin with these parameters, in the notation of value.Params.
func define(name string, run implementation, params ...string) value.Builtin {
	return value.Builtin{Name: name, Params: params, Run: run}
}

// either picks between the two forms that a builtin has had.
func either[T any](condition bool, ifTrue, ifFalse T) T {
	if condition {
		return ifTrue
	}
	return ifFalse
}

// wrongType is the failure for an argument of the wrong type. One that is undefined says so instead.
func wrongType(subject, wanted string, v value.Value) error {
	return saltdata.WrongType(v, subject, wanted)
}

func requireString(subject string, v value.Value) (string, error) { return saltdata.Text(v, subject) }

func requireInt(subject string, v value.Value) (int, error) {
	if n, ok := value.AsInt(v); ok {
		return n, nil
	}
	if _, ok := v.(*value.BigInt); ok {
		return 0, value.OverflowError.New("%s is too large", subject)
	}
	return 0, wrongType(subject, "an integer", v)
}

// requireChoice is the content of a string that must be one of a few words.
func requireChoice(subject string, v value.Value, choices ...string) (string, error) {
	if undefined, ok := v.(*value.Undefined); ok {
		return "", undefined.Fail()
	}
	if word, _ := value.AsString(v); slices.Contains(choices, word) {
		return word, nil
	}
	return "", value.TemplateError.New("%s must be one of %q", subject, slices.Clone(choices))
}

// keepArguments copies the arguments from an index on, for use after the call has returned.
func keepArguments(args value.Args, from int) value.Args {
	return value.Args{Positional: slices.Clone(args.From(from)), Keywords: slices.Clone(args.Keywords)}
}

// textResult lets a filter return the result of a function that makes a Go string.
func textResult(text string, err error) (value.Value, error) {
	if err != nil {
		return nil, err
	}
	return value.Str(text), nil
}

func isASCIIDigit(r rune) bool { return '0' <= r && r <= '9' }

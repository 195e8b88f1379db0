package builtins

import (
	"slices"

	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
)

// Body is the body of a filter, a test or a global.
type Body = func(rt *value.Runtime, args value.Args) (value.Value, error)

// Define is a builtin with these parameters, in the notation of value.Params.
func Define(name string, run Body, params ...string) value.Builtin {
	return value.Builtin{Name: name, Params: params, Run: run}
}

// unary is a builtin of one parameter, which the engine can call in less time.
func unary(name string, run func(*value.Runtime, value.Value) (value.Value, error), params ...string) value.Builtin {
	b := Define(name, func(rt *value.Runtime, args value.Args) (value.Value, error) { return run(rt, args.At(0)) }, params...)
	b.Unary = run
	return b
}

// Impure marks a builtin whose result holds for one run only.
func Impure(b value.Builtin) value.Builtin {
	b.Impure = true
	return b
}

// Either picks between the two forms that a builtin has had.
func Either[T any](condition bool, ifTrue, ifFalse T) T {
	if condition {
		return ifTrue
	}
	return ifFalse
}

// RequireInt is the value of an argument that must be an integer.
func RequireInt(subject string, v value.Value) (int, error) {
	if n, ok := value.AsInt(v); ok {
		return n, nil
	}
	if _, ok := v.(*value.BigInt); ok {
		return 0, value.OverflowError.New("%s is too large", subject)
	}
	return 0, convert.WrongType(v, subject, "an integer")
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

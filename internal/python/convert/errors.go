package convert

import (
	"context"
	"errors"

	"github.com/saltrender/saltrender/internal/python/value"
)

// Refused reports whether err is our own refusal to go on, and not a failure that Salt would have met.
// Code that mirrors Salt's recovery from failures must pass such an error up.
func Refused(err error) bool {
	var exception *value.Exception
	if errors.As(err, &exception) {
		return !value.Caught(exception)
	}
	return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}

// WrongType is the error for an argument that Salt's code would trip over.
func WrongType(v value.Value, what, want string) error {
	if undefined, ok := v.(*value.Undefined); ok {
		return undefined.Fail()
	}
	return value.TypeError.New("%s must be %s, not %s", what, want, v.Type()).About(v)
}

// Text is the content of an argument that must be a string.
func Text(v value.Value, what string) (string, error) {
	if text, ok := value.AsString(v); ok {
		return text, nil
	}
	return "", WrongType(v, what, "a string")
}

// Texts is the contents of arguments that must all be strings.
func Texts(items []value.Value, what string) ([]string, error) {
	texts := make([]string, len(items))
	for i, item := range items {
		var err error
		if texts[i], err = Text(item, what); err != nil {
			return nil, err
		}
	}
	return texts, nil
}

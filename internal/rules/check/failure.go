package check

import (
	"errors"
	"slices"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// Failure is one that a release has.
type Failure struct {
	Err     *source.Error
	Dialect *dialect.Dialect
	Place   // that of Err
}

// Is reports whether the failure is of one of these kinds.
func (f *Failure) Is(kinds ...source.Kind) bool { return slices.Contains(kinds, source.KindOf(f.Err)) }

// IsAbout reports whether a value of type T is the cause of a failure.
func IsAbout[T value.Value](f *Failure) bool {
	exception, ok := errors.AsType[*value.Exception](f.Err)
	return ok && slices.ContainsFunc(exception.Operands, func(v value.Value) bool {
		_, is := v.(T)
		return is
	})
}

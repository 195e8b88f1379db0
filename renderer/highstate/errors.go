package highstate

import (
	"errors"
	"io/fs"

	compiler "github.com/saltrender/saltrender/internal/salt/highstate"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/renderer"
)

// MissingSLSError is an SLS that a top file, an include or the caller named and no root holds.
type MissingSLSError struct{ Name, Env string }

func (e *MissingSLSError) Error() string { return (*compiler.MissingSLSError)(e).Error() }

// MissingSourceError is a file state's salt:// source that no root holds. It is an fs.ErrNotExist.
type MissingSourceError struct{ URL, Env string }

func (e *MissingSourceError) Error() string { return (*compiler.MissingSourceError)(e).Error() }

func (*MissingSourceError) Unwrap() error { return fs.ErrNotExist }

// MissingRequisiteError is a requisite, or an extension, that points at no state.
type MissingRequisiteError struct {
	ID     string // the state that has the requisite; empty for an extension
	Kind   string // such as "require", "watch_in" or "extend"
	Module string // the target's module, or "sls"; empty if none was given
	Target string
}

func (e *MissingRequisiteError) Error() string { return (*compiler.MissingRequisiteError)(e).Error() }

// RequisiteCycleError is a ring of states, each of which waits for the next.
type RequisiteCycleError struct{ IDs []string }

func (e *RequisiteCycleError) Error() string { return (*compiler.RequisiteCycleError)(e).Error() }

// publicError gives each failure in err the cause that this package documents.
func publicError(err error) error {
	failures := renderer.Errors(err)
	for _, failure := range failures {
		if cause, ok := errors.AsType[*compiler.MissingSLSError](failure); ok {
			failure.Err = (*MissingSLSError)(cause)
		} else if cause, ok := errors.AsType[*compiler.MissingSourceError](failure); ok {
			failure.Err = (*MissingSourceError)(cause)
		} else if cause, ok := errors.AsType[*compiler.MissingRequisiteError](failure); ok {
			failure.Err = (*MissingRequisiteError)(cause)
		} else if cause, ok := errors.AsType[*compiler.RequisiteCycleError](failure); ok {
			failure.Err = (*RequisiteCycleError)(cause)
		}
	}
	return source.Join(failures)
}

package source

import "errors"

// Kind says what went wrong, so that nothing need read a message to learn it. The zero Kind is any other failure.
type Kind string

// The kinds of failure.
const (
	InvalidJinja    Kind = "invalid Jinja"
	InvalidYAML     Kind = "invalid YAML"
	InvalidJSON     Kind = "invalid JSON"
	MissingTemplate Kind = "missing template"
	UnknownExport   Kind = "unknown export" // the imported file has the name in none of its branches
	UnknownFilter   Kind = "unknown filter or test"
	UnknownFunction Kind = "unknown function"
	UnknownKeyword  Kind = "unknown keyword argument"
	UnsafeAttribute Kind = "unsafe attribute"
	RemovedMethod   Kind = "method of Python 2"
	Unorderable     Kind = "unorderable values"
	PrintsOption    Kind = "printed list option"
	PrintsAddress   Kind = "printed address"

	MissingPillarKey   Kind = "missing pillar key"
	StillEncrypted     Kind = "encrypted value"
	MissingSLS         Kind = "missing SLS"
	MissingSource      Kind = "missing source"
	MissingRequisite   Kind = "missing requisite"
	MissingExtend      Kind = "missing state to extend"
	RequisiteCycle     Kind = "requisite cycle"
	MalformedRequisite Kind = "malformed requisite"
	NoFunction         Kind = "state with no function"
	InvalidState       Kind = "invalid state"
)

// Kinded is a failure that knows its kind.
type Kinded interface{ ErrorKind() Kind }

// KindOf is the kind of the innermost cause of err that has one.
func KindOf(err error) (kind Kind) {
	for ; err != nil; err = errors.Unwrap(err) {
		if cause, ok := err.(Kinded); ok && cause.ErrorKind() != "" {
			kind = cause.ErrorKind()
		}
	}
	return kind
}

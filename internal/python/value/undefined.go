package value

import (
	"fmt"

	"github.com/saltrender/saltrender/internal/source"
)

// Undefined stands for a name, attribute or item that does not exist.
type Undefined struct {
	Name   Value  // what was asked for
	Owner  Value  // where it was looked up; nil for a variable
	Reason string // replaces the usual message
	// Lenient lets it print, iterate and test as empty. Salt's is strict unless allow_undefined is set.
	Lenient bool

	// The engine notes where it was looked up, since it fails only where it is used, and how Owner was written there.
	Pos       source.Pos
	OwnerText string
}

func (*Undefined) Type() string { return "Undefined" }

// IsUndefined reports whether v is undefined.
func IsUndefined(v Value) bool {
	_, undefined := v.(*Undefined)
	return undefined
}

// FailIfStrict is the error, if any, of printing, iterating, comparing or testing the value.
func (u *Undefined) FailIfStrict() error {
	if u.Lenient {
		return nil
	}
	return u.Fail()
}

// Fail is the error of using the value.
func (u *Undefined) Fail() *Exception {
	failure := u.describe()
	failure.Undefined = u
	return failure
}

func (u *Undefined) describe() *Exception {
	name, named := AsString(u.Name)
	switch {
	case u.Reason != "":
		return UndefinedError.New("%s", u.Reason)
	case u.Owner == nil:
		return UndefinedError.New("'%s' is undefined", name)
	case !named:
		return UndefinedError.New("%s object has no element %s", u.Owner.Type(), describeKey(u.Name))
	}
	return UndefinedError.New("'%s object' has no attribute '%s'", u.Owner.Type(), name)
}

func describeKey(key Value) string {
	if n, ok := key.(Int); ok {
		return fmt.Sprint(n)
	}
	return "of type " + key.Type()
}

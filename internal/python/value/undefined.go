package value

import (
	"fmt"
	"slices"

	"github.com/saltrender/saltrender/internal/source"
)

// Undefined stands for a name, attribute or item that does not exist.
type Undefined struct {
	Name   Value       // what was asked for
	Owner  Value       // where it was looked up; nil for a variable
	Reason string      // replaces the usual message
	Kind   source.Kind // of the failure that Reason describes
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
		return UndefinedError.New("%s", u.Reason).WithKind(u.Kind)
	case u.Owner == nil:
		return UndefinedError.New("'%s' is undefined", name)
	case !named:
		return UndefinedError.New("%s object has no element %s", u.Owner.Type(), describeKey(u.Name)).About(u.Owner)
	}
	return UndefinedError.New("'%s object' has no attribute '%s'", u.Owner.Type(), name).WithKind(absenceKind(u.Owner, name)).About(u.Owner)
}

// absenceKind is the kind of the failure to find an attribute.
func absenceKind(owner Value, name string) source.Kind {
	if _, isDict := owner.(*Dict); isDict && slices.Contains(python2DictMethods, name) {
		return source.RemovedMethod
	}
	return ""
}

// python2DictMethods are those that Python 3 dropped.
var python2DictMethods = []string{"iteritems", "iterkeys", "itervalues", "viewitems", "viewkeys", "viewvalues", "has_key"}

func describeKey(key Value) string {
	if n, ok := key.(Int); ok {
		return fmt.Sprint(n)
	}
	return "of type " + key.Type()
}

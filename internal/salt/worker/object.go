package worker

import (
	"github.com/saltrender/saltrender/internal/python/value"
)

// object is a Python value that is not plain data, such as a match or an instance of the tree's own class.
// It stays in the worker, which is asked for each use of it.
type object struct {
	link  *link
	class string
	self  value.Value // the object with its abilities, as templates and the mirror know it
}

// Templates tell these by their methods.
type (
	callable   struct{ *object }
	iterable   struct{ *object }
	collection struct{ iterable }
)

func newObject(l *link, class, ability string) value.Value {
	o := &object{link: l, class: class}
	o.self = map[string]value.Value{"": o, "callable": callable{o}, "iterable": iterable{o}, "collection": collection{iterable{o}}}[ability]
	return o.self
}

func (o *object) Type() string { return o.class }

func (o *object) ask(operation string, args ...value.Value) (value.Value, error) {
	return o.link.ask(operation, append([]value.Value{o.self}, args...)...)
}

// optional unwraps an answer that is a tuple of one value or none.
func optional(answer value.Value, err error) (value.Value, error) {
	if found := items(answer); len(found) > 0 {
		return found[0], err
	}
	return nil, err
}

func (o *object) Attr(_ *value.Runtime, name string) (value.Value, error) {
	return optional(o.ask("attribute", value.Str(name)))
}

func (o *object) Item(_ *value.Runtime, key value.Value) (value.Value, error) {
	return optional(o.ask("item", key))
}

func (o *object) Repr(*value.Runtime) (string, error) {
	answer, err := o.ask("repr")
	return text(answer), err
}

func (o *object) Text(*value.Runtime) (string, error) {
	answer, err := o.ask("str")
	return text(answer), err
}

func (o *object) Contains(_ *value.Runtime, member value.Value) (bool, error) {
	answer, err := o.ask("contains", member)
	return value.Truthy(answer), err
}

func (o *object) Truth() (bool, error) {
	answer, err := o.ask("bool")
	return value.Truthy(answer), err
}

func (o *object) Operate(op value.Op, a, b value.Value) (value.Value, error) {
	return o.link.ask("operate", value.Str(op.String()), a, b)
}

// Equal serves keys. While a message is being read it cannot ask, and Python has already told that message's keys apart.
func (o *object) Equal(other value.Value) bool {
	if o.link.reading {
		return o.self == other
	}
	answer, _ := o.Operate(value.Eq, o.self, other)
	return value.Truthy(answer)
}

// Hash leaves all to Equal.
func (*object) Hash() int64 { return 0 }

func (c callable) Call(_ *value.Runtime, args value.Args) (value.Value, error) {
	positional, keywords := packed(args)
	return c.ask("call", positional, keywords)
}

func (i iterable) Iterate() value.Iterator {
	iterator, err := i.ask("iter")
	return &value.Generator{Class: i.class, Yield: func() (value.Value, error) {
		if err != nil {
			return nil, err
		}
		return optional(i.link.ask("advance", iterator))
	}}
}

func (c collection) Len() int {
	answer, _ := c.ask("len")
	return integer(answer)
}

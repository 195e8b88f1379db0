package value

import (
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/source"
)

// Environment is Jinja's layer over Python's values: what a template can name, and how it looks things up and prints them.
type Environment struct {
	Library        *Library
	AllowUndefined bool   // Salt's allow_undefined
	Autoescape     bool   // set by the engine inside an autoescape block
	Newline        string // Jinja's newline_sequence, set by the engine
	// CallSite is the call, filter or method that a template is making: the origin of whatever that sets.
	CallSite source.Origin
	// Calling, if set, is told the place of each call that a template makes, other than of a pure filter or a method.
	Calling func(source.Pos)
	// Missed, if set, is told of each key that a map's get does not find.
	Missed func(in *Dict, key Value)
	// Observer, if set, follows what templates print.
	Observer Observer
	// Tracer, if set, follows single values. The run must keep an account.
	Tracer Tracer

	rt *Runtime
}

// Library is the filters, tests and globals that a dialect's templates can name. It is never changed once built.
type Library struct {
	Filters map[string]*Builtin
	Tests   map[string]*Builtin
	Globals map[string]Value
	// Foreign, if set, finds a filter that is not in Filters, or returns nil.
	Foreign func(name string) *Builtin
	// Of, if set, is the library of another dialect, so that a message can say which release has a name.
	Of func(d *dialect.Dialect) *Library
	// YamlexText, if set, is the str and the repr of a map of yamlex's class.
	YamlexText func(rt *Runtime, d *Dict) (string, error)
}

// Attr is Jinja's v.name: the attribute, else the item, else undefined.
func (e *Environment) Attr(v Value, name string) (Value, error) {
	if d, ok := v.(*Dict); ok && e.rt.MethodOf(v, name) == nil && !strings.HasPrefix(name, "__") {
		if item := d.Get(name); item != nil {
			return item, nil
		}
	} else if attr, err := e.SafeAttr(v, name); attr != nil || err != nil {
		return attr, err
	}
	key := e.rt.NativeIfASCII(name)
	if item, err := e.rt.lookUp(v, key); item != nil || err != nil {
		return item, err
	}
	return e.Missing(v, key), nil
}

// Item is Jinja's v[key]: the item, else the attribute, else undefined.
func (e *Environment) Item(v, key Value) (Value, error) {
	if item, err := e.rt.lookUp(v, key); item != nil || err != nil {
		return item, err
	}
	if name, ok := AsString(key); ok {
		if attr, err := e.SafeAttr(v, name); attr != nil || err != nil {
			return attr, err
		}
	}
	return e.Missing(v, key), nil
}

// SafeAttr is PyAttr under the sandbox's rule, which makes a private attribute undefined.
func (e *Environment) SafeAttr(v Value, name string) (Value, error) {
	attr, err := e.rt.PyAttr(v, name)
	if e.rt.Templates.Sandboxed && strings.HasPrefix(name, "_") && (attr != nil || isUnsupported(err)) {
		unsafe := e.MissingBecause("access to attribute '" + name + "' of '" + e.rt.TypeName(v) + "' object is unsafe")
		unsafe.Kind = source.UnsafeAttribute
		return unsafe, nil
	}
	return attr, err
}

// Missing is the undefined result of looking up name in owner, which is nil for a variable.
func (e *Environment) Missing(owner, name Value) *Undefined {
	return &Undefined{Name: name, Owner: owner, Lenient: e.AllowUndefined}
}

// MissingBecause is an undefined value that explains itself.
func (e *Environment) MissingBecause(reason string) *Undefined {
	return &Undefined{Reason: reason, Lenient: e.AllowUndefined}
}

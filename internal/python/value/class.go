package value

import (
	"slices"
	"strings"
)

// TypeName is the name of a value's class in the dialect's Python.
func (rt *Runtime) TypeName(v Value) string {
	switch v := v.(type) {
	case Str:
		if rt.Python.ByteStrings {
			return "unicode"
		}
	case *BigInt:
		if rt.Python.Longs {
			return "long"
		}
	case *Range:
		if rt.Python.OpaqueRanges {
			return "xrange"
		}
	case *Tuple:
		if v.Class != nil {
			return v.Class.Name
		}
	case *Undefined:
		if !v.Lenient {
			return "StrictUndefined"
		}
	}
	return v.Type()
}

// TypeObject is a built-in class, by its name. TypeObject("dict") is Jinja's global dict.
type TypeObject string

func (TypeObject) Type() string { return "type" }

func (t TypeObject) Repr(rt *Runtime) (string, error) {
	name, native := string(t), true
	switch t {
	case "OrderedDict":
		name, native = "collections.OrderedDict", false
	case "Markup":
		name, native = "markupsafe.Markup", false
	case "StrictUndefined", "Undefined":
		name, native = "jinja2.runtime."+name, false
	case "date", "datetime", "timedelta":
		name = "datetime." + name
	}
	if native && rt.Python.ClassicObjects {
		return "<type '" + name + "'>", nil
	}
	return "<class '" + name + "'>", nil
}

func (t TypeObject) Attr(rt *Runtime, name string) (Value, error) {
	if name == "__name__" {
		return rt.Native(string(t)), nil
	}
	kind, isDict := t.dictKind()
	if !isDict {
		return nil, Unsupported.New("the attributes of the class %s are not available, except __name__", t)
	}
	sample := rt.NewDict(kind)
	switch method := rt.MethodOf(sample, name); {
	case method == nil:
		return nil, nil
	case name == "fromkeys":
		return &BoundMethod{Self: sample, Method: method}, nil
	default:
		return &Builtin{Name: name, Params: Params{"self", "*", "**"}, Run: func(rt *Runtime, args Args) (Value, error) {
			if _, ok := args.At(0).(*Dict); !ok {
				return nil, TypeError.New("descriptor '%s' for 'dict' objects doesn't apply to a '%s' object", name, rt.TypeName(args.At(0)))
			}
			return method.Call(rt, args)
		}}, nil
	}
}

func (t TypeObject) dictKind() (DictKind, bool) {
	if t == "OrderedDict" {
		return Ordered, true
	}
	return Plain, t == "dict"
}

func (t TypeObject) Call(rt *Runtime, args Args) (Value, error) {
	if kind, isDict := t.dictKind(); isDict {
		return rt.ToDict(kind, args)
	}
	return nil, Unsupported.New("the class %s cannot be called from a template", t)
}

// The attributes of Python's objects that lead away from plain data, and that we therefore lack.
const (
	objectInternals = "__delattr__ __doc__ __format__ __getattribute__ __hash__ __init__ __new__ __reduce__ " +
		"__reduce_ex__ __setattr__ __sizeof__ __subclasshook__"
	codeInternals = "__base__ __bases__ __call__ __closure__ __code__ __dict__ __func__ __globals__ __module__ " +
		"__mro__ __self__ __subclasses__"
)

// specialAttr is an attribute whose name begins with two underscores, or nil.
func (rt *Runtime) specialAttr(v Value, name string) (Value, error) {
	if name == "__class__" {
		return TypeObject(rt.TypeName(v)), nil
	}
	if method := rt.specialMethod(v, name); method != nil {
		return &BoundMethod{Self: v, Method: method}, nil
	}
	_, isCode := v.(Callable)
	if slices.Contains(strings.Fields(objectInternals), name) || isCode && slices.Contains(strings.Fields(codeInternals), name) {
		return nil, Unsupported.New("%s reaches into Python itself, which templates cannot do here", name)
	}
	return nil, nil
}

package value

import (
	"slices"
	"strings"
)

// PyAttr is Python's getattr, or nil if there is no such attribute. A method comes bound.
func (rt *Runtime) PyAttr(v Value, name string) (Value, error) {
	special := strings.HasPrefix(name, "__")
	switch v := v.(type) {
	case *Undefined:
		if !special {
			return nil, v.Fail()
		}
	case *Tuple:
		if v.Class != nil {
			if index := slices.Index(v.Class.Fields, name); index >= 0 {
				return v.Items[index], nil
			}
		}
	case Int, Bool, *BigInt, Float:
		if part, err := rt.numberPart(v, name); part != nil || err != nil {
			return part, err
		}
	case HasAttrs:
		if attr, err := v.Attr(rt, name); attr != nil || err != nil {
			return attr, err
		}
	}
	if method := rt.MethodOf(v, name); method != nil {
		return &BoundMethod{Self: v, Method: method}, nil
	}
	if special {
		return rt.specialAttr(v, name)
	}
	return nil, nil
}

func (rt *Runtime) numberPart(n Value, name string) (Value, error) {
	_, isFloat := n.(Float)
	_, isLong := n.(*BigInt)
	switch {
	case name == "real", name == "numerator" && !isFloat:
		return rt.Plus(n)
	case name == "imag" && isFloat:
		return Float(0), nil
	case name == "imag":
		return rt.integer(AsBig(Int(0)), isLong), nil
	case name == "denominator" && !isFloat:
		return rt.integer(AsBig(Int(1)), isLong), nil
	}
	return nil, nil
}

// CallMethod is Python's v.name(args...).
func (rt *Runtime) CallMethod(v Value, name string, args ...Value) (Value, error) {
	method, err := rt.requireAttr(v, name)
	if err != nil {
		return nil, err
	}
	return rt.Call(method, ArgsOf(args...))
}

func (rt *Runtime) requireAttr(v Value, name string) (Value, error) {
	attr, err := rt.PyAttr(v, name)
	if attr == nil && err == nil {
		return nil, AttributeError.New("'%s' object has no attribute '%s'", rt.TypeName(v), name).WithKind(absenceKind(v, name)).About(v)
	}
	return attr, err
}

// BoundMethod is a method of a built-in type together with its receiver.
type BoundMethod struct {
	Self   Value
	Method *Builtin
}

func (*BoundMethod) Type() string { return "builtin_function_or_method" }

func (m *BoundMethod) Call(rt *Runtime, args Args) (Value, error) {
	args.Positional = append(append(make([]Value, 0, 1+len(args.Positional)), m.Self), args.Positional...)
	return m.Method.Call(rt, args)
}

package value

import (
	"math/big"
	"slices"
)

// specialMethod is a method such as __len__, which stands for an operator, or nil if v has none of that name.
func (rt *Runtime) specialMethod(v Value, name string) *Builtin {
	_, _, isText := textOf(v)
	_, isSequence := AsSequence(v)
	_, isSized := v.(Sized)
	_, isIterable := v.(Iterable)
	_, isList := v.(*List)
	_, isDict := v.(*Dict)
	_, isRange := v.(*Range)
	methods := slices.Concat(
		[]Builtin{textConversion("__str__", (*Runtime).PyStr), textConversion("__repr__", (*Runtime).Repr)},
		only(isText || isSized, method("__len__", lengthMethod)),
		only(isText || isSized, method("__contains__", containsMethod, "member")),
		only(isIterable || isText && !rt.Python.ClassicObjects, method("__iter__", iterMethod)),
		only(isText || isSequence || isDict || isRange, method("__getitem__", func(rt *Runtime, args Args) (Value, error) {
			return rt.Subscript(args.At(0), args.At(1))
		}, "key")),
		only(isList || isDict, method("__setitem__", setItem, "key", "value"), method("__delitem__", deleteItem, "key")),
		only(isText || isSequence || IsNumber(v), operatorMethod("__add__", Add), operatorMethod("__mul__", Mul)),
		only(isText || IsNumber(v), operatorMethod("__mod__", Mod)),
		only(IsNumber(v), operatorMethod("__sub__", Sub), numberConversion("__int__", (*Runtime).ToInt),
			numberConversion("__float__", (*Runtime).ToFloat), numberConversion("__neg__", (*Runtime).Negate)),
		only(IsNumber(v), operatorMethod("__pow__", Pow), numberConversion("__abs__", (*Runtime).Abs)),
		only(AsBig(v) != nil, bitMethod("__and__", (*big.Int).And), bitMethod("__or__", (*big.Int).Or), bitMethod("__xor__", (*big.Int).Xor),
			shiftMethod("__lshift__", Mul), shiftMethod("__rshift__", FloorDiv)),
		only(isText || isSized || !rt.Python.ClassicObjects, unsupportedMethods("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__")...),
	)
	if index := slices.IndexFunc(methods, func(m Builtin) bool { return m.Name == name }); index >= 0 {
		return &methods[index]
	}
	return nil
}

func textConversion(name string, convert func(*Runtime, Value) (string, error)) Builtin {
	return method(name, func(rt *Runtime, args Args) (Value, error) {
		text, err := convert(rt, args.At(0))
		if _, isByteStr := args.At(0).(ByteStr); err == nil && rt.Python.ByteStrings && !isByteStr {
			err = requireASCII(text, "encode")
		}
		return rt.Native(text), err
	})
}

func numberConversion(name string, convert func(*Runtime, Value) (Value, error)) Builtin {
	return method(name, func(rt *Runtime, args Args) (Value, error) { return convert(rt, args.At(0)) })
}

func operatorMethod(name string, op Op) Builtin {
	return method(name, func(rt *Runtime, args Args) (Value, error) { return rt.Operate(op, args.At(0), args.At(1)) }, "other")
}

// integerMethod takes a second integer. For other types Python can answer NotImplemented instead.
func integerMethod(name string, run func(rt *Runtime, a, b Value) (Value, error)) Builtin {
	return method(name, func(rt *Runtime, args Args) (Value, error) {
		_, selfIsLong := args.At(0).(*BigInt)
		if _, isInt := args.At(1).(Int); !isInt && (!selfIsLong || AsBig(args.At(1)) == nil) {
			return nil, Unsupported.New("%s cannot take a %s here", name, rt.TypeName(args.At(1)))
		}
		return run(rt, args.At(0), args.At(1))
	}, "other")
}

// bitMethod and shiftMethod are the only way for a template to work on bits, since Jinja has no such operators.
func bitMethod(name string, combine func(z, x, y *big.Int) *big.Int) Builtin {
	return integerMethod(name, func(rt *Runtime, a, b Value) (Value, error) {
		_, isLong := a.(*BigInt)
		return rt.integer(combine(new(big.Int), AsBig(a), AsBig(b)), isLong), nil
	})
}

func shiftMethod(name string, scale Op) Builtin {
	return integerMethod(name, func(rt *Runtime, a, count Value) (Value, error) {
		if AsBig(count).Sign() < 0 {
			return nil, ValueError.New("negative shift count")
		}
		factor, err := rt.Operate(Pow, Int(2), count)
		if err == nil {
			factor, err = rt.Operate(scale, FromBig(AsBig(a)), factor)
		}
		if err != nil {
			return nil, err
		}
		_, isLong := a.(*BigInt)
		return rt.integer(AsBig(factor), isLong), nil
	})
}

func lengthMethod(rt *Runtime, args Args) (Value, error) {
	length, err := rt.Length(args.At(0))
	return Int(length), err
}

func containsMethod(rt *Runtime, args Args) (Value, error) {
	found, err := rt.Contains(args.At(0), args.At(1))
	return Bool(found), err
}

func iterMethod(rt *Runtime, args Args) (Value, error) {
	iterator, err := rt.Iterate(args.At(0))
	if err != nil {
		return nil, err
	}
	return &Generator{Class: args.At(0).Type() + "iterator", Yield: iterator.Next}, nil
}

func setItem(rt *Runtime, args Args) (Value, error) {
	if d, ok := args.At(0).(*Dict); ok {
		if err := CheckKey(args.At(1)); err != nil {
			return nil, err
		}
		d.SetAt(args.At(1), args.At(2), rt.Env.CallSite)
		return None, rt.Budget.AllowItems(d.Len())
	}
	l := args.At(0).(*List)
	if _, err := rt.Subscript(l, args.At(1)); err != nil {
		return nil, err
	}
	index, _ := position(args.At(1), l.Len())
	l.SetAt(index, args.At(2), rt.Env.CallSite)
	return None, nil
}

func deleteItem(rt *Runtime, args Args) (Value, error) {
	_, err := rt.CallMethod(args.At(0), "pop", args.At(1))
	return None, err
}

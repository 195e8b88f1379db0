package value

// Truth is Python's bool(v).
func Truth(v Value) (bool, error) {
	switch v := v.(type) {
	case Bool:
		return bool(v), nil
	case nil, NoneType:
		return false, nil
	case Str:
		return v != "", nil
	case ByteStr:
		return v != "", nil
	case Markup:
		return v != "", nil
	case Bytes:
		return v != "", nil
	case Int:
		return v != 0, nil
	case Float:
		return v != 0, nil
	case *BigInt:
		return v.Int.Sign() != 0, nil
	case *Undefined:
		return false, v.FailIfStrict()
	case *SLSString:
		return Truth(v.Plain)
	case *TimeDelta:
		return *v != TimeDelta{}, nil
	case *List:
		return v.Len() > 0, nil
	case *Dict:
		return v.Len() > 0, nil
	case Operand:
		return v.Truth()
	case Sized:
		return v.Len() > 0, nil
	}
	return true, nil
}

// Truthy is Truth for loaded data, which is never undefined. A missing value, nil, is false.
func Truthy(v Value) bool {
	truth, _ := Truth(v)
	return truth
}

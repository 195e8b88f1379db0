package value

// Adoption is the types that data from outside takes on when it enters a dialect.
type Adoption struct {
	Kind DictKind
	// Unicode makes every string unicode. Without it, an ASCII string is the dialect's plain str.
	Unicode bool
}

// Adopt is a private copy of outside data, such as grains or mocks, in the dialect's own types.
// The data must not contain itself.
func (rt *Runtime) Adopt(data Value, as Adoption) Value {
	switch data := data.(type) {
	case Str:
		if rt.Python.ByteStrings && !as.Unicode && IsASCII(string(data)) {
			return ByteStr(data)
		}
	case ByteStr:
		if as.Unicode || !rt.Python.ByteStrings {
			return Str(data)
		}
	case *List:
		items := make([]Value, len(data.Items))
		for i, item := range data.Items {
			items[i] = rt.Adopt(item, as)
		}
		return NewList(items...)
	case *Dict:
		adopted := rt.NewDict(as.Kind)
		adopted.Origin = data.Origin
		adopted.Reserve(data.Len())
		hashOrder := data.InHashOrder()
		for e, cursor := data.advance(0, hashOrder); e != nil; e, cursor = data.advance(cursor, hashOrder) {
			adopted.store(rt.Adopt(e.key, as), rt.Adopt(e.value, as), true).place = e.place
		}
		return adopted
	}
	return data
}

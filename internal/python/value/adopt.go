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
		return data.WithItems(items)
	case *Dict:
		adopted := rt.NewDictFor(as.Kind, data.Len())
		for e := range data.Entries() {
			adopted.SetAt(rt.Adopt(e.Key, as), rt.Adopt(e.Value, as), e.Origin)
		}
		return adopted
	}
	return data
}

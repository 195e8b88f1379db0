package value

import "cmp"

// Iterator yields a value's items. Next returns nil after the last.
type Iterator interface {
	Next() (Value, error)
}

// Generator is a lazy iterator that a template can hold. It can be walked only once.
type Generator struct {
	Class string // such as "generator" or "zip"
	Yield func() (Value, error)
}

func (g *Generator) Type() string         { return g.Class }
func (g *Generator) Iterate() Iterator    { return g }
func (g *Generator) Next() (Value, error) { return g.Yield() }

// Iterate is Python's iter.
func (rt *Runtime) Iterate(v Value) (Iterator, error) {
	switch v := v.(type) {
	case Iterable:
		return v.Iterate(), nil
	case *Undefined:
		return NewTuple().Iterate(), v.FailIfStrict()
	case Str:
		return &textIterator{rest: string(v), cut: cutCharacter}, nil
	case Markup:
		if rt.Python.ByteStrings { // Python 2 walks text by subscripting it.
			return &textIterator{rest: string(v), cut: cutMarkup}, nil
		}
		return &textIterator{rest: string(v), cut: cutCharacter}, nil
	case ByteStr:
		return &textIterator{rest: string(v), cut: func(s string) (Value, int) { return ByteStr(s[:1]), 1 }}, nil
	case *SLSString:
		return rt.Iterate(v.Plain)
	case Bytes:
		return &textIterator{rest: string(v), cut: func(s string) (Value, int) { return Int(s[0]), 1 }}, nil
	}
	return nil, TypeError.New("'%s' object is not iterable", v.Type()).About(v)
}

// Collect is all the items of an iterable. The slice may be the value's own, so it must not be changed.
func (rt *Runtime) Collect(v Value) ([]Value, error) {
	if items, ok := AsSequence(v); ok {
		return items, rt.Budget.spend(len(items) * bytesPerItem)
	}
	if view, ok := v.(*DictView); ok {
		return view.Collect(), rt.Budget.Steps(view.Len())
	}
	iterator, err := rt.Iterate(v)
	if err != nil {
		return nil, err
	}
	var items []Value
	if sized, ok := v.(Sized); ok {
		if err := rt.Budget.makeItems(sized.Len()); err != nil {
			return nil, err
		}
		items = make([]Value, 0, sized.Len())
	}
	for {
		item, err := iterator.Next()
		if item == nil || err != nil {
			return items, err
		}
		items = append(items, item)
		if err := cmp.Or(rt.Budget.AllowItems(len(items)), rt.Budget.Step()); err != nil {
			return nil, err
		}
	}
}

type textIterator struct {
	rest string
	cut  func(string) (first Value, size int)
}

func (it *textIterator) Next() (Value, error) {
	if it.rest == "" {
		return nil, nil
	}
	item, size := it.cut(it.rest)
	it.rest = it.rest[size:]
	return item, nil
}

func cutCharacter(text string) (Value, int) {
	_, size := DecodeRune(text)
	return Str(text[:size]), size
}

func cutMarkup(text string) (Value, int) {
	_, size := DecodeRune(text)
	return Markup(text[:size]), size
}

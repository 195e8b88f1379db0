package value

import (
	"cmp"
	"strings"
)

// Contains is Python's member in container.
func (rt *Runtime) Contains(container, member Value) (bool, error) {
	switch c := container.(type) {
	case *Dict:
		if err := CheckKey(member); err != nil {
			return false, err
		}
		return c.indexOf(member) >= 0, nil
	case Str, ByteStr, Markup, Bytes, *SLSString:
		return rt.containsText(container, member)
	case *List, *Tuple:
		items, _ := AsSequence(c)
		index, err := rt.find(items, member)
		return index >= 0, err
	case Container:
		return c.Contains(rt, member)
	case Iterable, *Undefined:
		return rt.yields(container, member)
	}
	return false, TypeError.New("argument of type '%s' is not iterable", rt.TypeName(container)).About(container)
}

// find is the index of the first item that equals member, or -1.
func (rt *Runtime) find(items []Value, member Value) (int, error) {
	for i, item := range items {
		if equal, err := rt.sameOrEqual(item, member); equal || err != nil {
			return i, cmp.Or(err, rt.Budget.spend(i*bytesPerItem))
		}
	}
	return -1, rt.Budget.spend(len(items) * bytesPerItem)
}

// yields walks an iterable only as far as member.
func (rt *Runtime) yields(iterable, member Value) (bool, error) {
	iterator, err := rt.Iterate(iterable)
	for err == nil {
		var item Value
		item, err = iterator.Next()
		if item == nil || err != nil {
			break
		}
		if equal, err := rt.sameOrEqual(item, member); equal || err != nil {
			return equal, err
		}
		err = rt.Budget.Step()
	}
	return false, err
}

func (rt *Runtime) containsText(container, member Value) (bool, error) {
	text, kind, _ := textOf(container)
	part, partKind, ok := textOf(member)
	if !ok && kind == kindBytes && AsBig(member) != nil {
		part, err := byteOf(member)
		return strings.Contains(text, part), err
	}
	if !ok {
		return false, TypeError.New("'in <string>' requires string as left operand, not %s", rt.TypeName(member)).About(member)
	}
	_, err := unify(text, kind, part, partKind)
	return strings.Contains(text, part), cmp.Or(err, rt.Budget.spend(len(text)))
}

func byteOf(integer Value) (string, error) {
	n, ok := AsInt(integer)
	if !ok || n < 0 || n > 0xff {
		return "", ValueError.New("byte must be in range(0, 256)")
	}
	return string([]byte{byte(n)}), nil
}

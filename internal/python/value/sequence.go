package value

import "github.com/saltrender/saltrender/internal/source"

// List is Python's list.
type List struct {
	Items []Value
	// Aggregated is yamlex's !aggregate mark, by which the list joins another instead of replacing it.
	Aggregated bool
	// Masked marks pillar from a master as Salt's MaskedList, of which the pillar functions give out only copies.
	Masked bool
	// Proxied marks an option as Salt's ListProxy, which a template cannot print. A copy is an ordinary list.
	Proxied bool

	// origins are those of the first items. Copies share them, so only appending may write to their array.
	origins []source.Origin
}

// Tuple is Python's tuple. Its items never change.
type Tuple struct {
	Items []Value
	Class *NamedTuple // nil for a plain tuple
}

// NamedTuple is a subclass of tuple whose items are also attributes.
type NamedTuple struct {
	Name   string
	Fields []string
	// PlainRepr shows it as a plain tuple, without its names.
	PlainRepr bool
	// FromIterable marks a class that is built from one iterable, as tuple is. Salt can print only those.
	FromIterable bool
}

// NewList makes a list that owns items.
func NewList(items ...Value) *List { return &List{Items: items} }

// NewTuple makes a tuple that owns items.
func NewTuple(items ...Value) *Tuple { return &Tuple{Items: items} }

// Pair is a tuple of two, made in one allocation.
func Pair(first, second Value) *Tuple { return new(pair).fill(first, second) }

type pair struct {
	Tuple
	items [2]Value
}

func (p *pair) fill(first, second Value) *Tuple {
	p.items, p.Items = [2]Value{first, second}, p.items[:]
	return &p.Tuple
}

// ListOf makes a list by converting each string, as with Runtime.Native.
func ListOf(texts []string, convert func(string) Value) *List {
	items := make([]Value, len(texts))
	for i, text := range texts {
		items[i] = convert(text)
	}
	return NewList(items...)
}

// AsSequence is the items of a list or a tuple, not copied.
func AsSequence(v Value) ([]Value, bool) {
	switch v := v.(type) {
	case *List:
		return v.Items, true
	case *Tuple:
		return v.Items, true
	}
	return nil, false
}

func (*List) Type() string  { return "list" }
func (*Tuple) Type() string { return "tuple" }

func (l *List) Len() int  { return len(l.Items) }
func (t *Tuple) Len() int { return len(t.Items) }

// Append adds items at the end.
func (l *List) Append(items ...Value) { l.Items = append(l.Items, items...) }

func (l *List) Iterate() Iterator  { return &sequenceIterator{items: &l.Items} }
func (t *Tuple) Iterate() Iterator { return &sequenceIterator{items: &t.Items} }

// sequenceIterator goes by index, so that it sees a list change as Python's does.
type sequenceIterator struct {
	items *[]Value
	next  int
}

func (it *sequenceIterator) Next() (Value, error) {
	if it.next >= len(*it.items) {
		return nil, nil
	}
	it.next++
	return (*it.items)[it.next-1], nil
}

// OneOrMany is the items of a list or a tuple, not copied, or else the value alone. None has no items.
func OneOrMany(v Value) []Value {
	if items, isSequence := AsSequence(v); isSequence || IsNone(v) {
		return items
	}
	return []Value{v}
}

package value

import "math"

// Alike reports whether two pieces of loaded data, perhaps of different dialects, are the same to a
// state. Unlike ==, it tells 1 from 1.0 and true, and takes Python 2's two kinds of string as one.
func Alike(a, b Value) bool { return (&likeness{}).alike(a, b) }

// likeness remembers pairs of containers, once there are so many that they may repeat or hold themselves.
type likeness struct {
	visits int
	seen   map[[2]Value]bool
}

const unrememberedVisits = 1000

func (l *likeness) alike(a, b Value) bool {
	if a == b || a == nil || b == nil {
		return a == b
	}
	if text, isText := AsString(a); isText {
		other, bothText := AsString(b)
		return bothText && text == other
	}
	if items, isSequence := AsSequence(a); isSequence {
		others, both := AsSequence(b)
		return both && len(items) == len(others) && (l.repeats(a, b) || l.alikeItems(items, others))
	}
	switch a := a.(type) {
	case *Dict:
		other, both := b.(*Dict)
		return both && a.Len() == other.Len() && (l.repeats(a, b) || l.alikeEntries(a, other))
	case *Set:
		other, both := b.(*Set)
		return both && l.alikeEntries(membersOf(a), membersOf(other)) && a.Len() == other.Len()
	case Float:
		other, both := b.(Float)
		return both && math.IsNaN(float64(a)) && math.IsNaN(float64(other))
	}
	return a.Type() == b.Type() && equalScalars(a, b)
}

func (l *likeness) repeats(a, b Value) bool {
	l.visits++
	if l.visits < unrememberedVisits {
		return false
	}
	if l.seen == nil {
		l.seen = map[[2]Value]bool{}
	}
	repeated := l.seen[[2]Value{a, b}]
	l.seen[[2]Value{a, b}] = true
	return repeated
}

func (l *likeness) alikeItems(items, others []Value) bool {
	for i, item := range items {
		if !l.alike(item, others[i]) {
			return false
		}
	}
	return true
}

func (l *likeness) alikeEntries(a, b *Dict) bool {
	for key, v := range a.All() {
		if !l.alike(v, FindAlike(b, key)) {
			return false
		}
	}
	return true
}

func membersOf(set *Set) *Dict {
	members := &Dict{}
	for _, item := range set.Items() {
		members.Set(item, None)
	}
	return members
}

// FindAlike is Find for a key that may come from another dialect.
func FindAlike(d *Dict, key Value) Value {
	found := d.Find(key)
	if text, isText := AsString(key); found == nil && isText && !IsASCII(text) {
		found = d.Find(Str(text))
		if found == nil {
			found = d.Find(ByteStr(text))
		}
	}
	return found
}

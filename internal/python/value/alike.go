package value

import "math"

// Alike reports whether two pieces of loaded data, perhaps of different dialects, are the same to a
// state. Unlike ==, it tells 1 from 1.0 and true, and takes Python 2's two kinds of string as one.
func Alike(a, b Value) bool { return (&pairsSeen{}).alike(a, b) }

// pairsSeen remembers pairs of containers, once there are so many that they may repeat or hold themselves.
type pairsSeen struct {
	visits int
	seen   map[[2]Value]bool
}

const unrememberedVisits = 1000

func (p *pairsSeen) alike(a, b Value) bool {
	if a == b || a == nil || b == nil {
		return a == b
	}
	if text, isText := AsString(a); isText {
		other, bothText := AsString(b)
		return bothText && text == other
	}
	if items, isSequence := AsSequence(a); isSequence {
		others, both := AsSequence(b)
		return both && len(items) == len(others) && (p.repeats(a, b) || p.alikeItems(items, others))
	}
	switch a := a.(type) {
	case *Dict:
		other, both := b.(*Dict)
		return both && a.Len() == other.Len() && (p.repeats(a, b) || p.alikeEntries(a, other))
	case *Set:
		other, both := b.(*Set)
		return both && p.alikeEntries(membersOf(a), membersOf(other)) && a.Len() == other.Len()
	case Float:
		other, both := b.(Float)
		return both && math.IsNaN(float64(a)) && math.IsNaN(float64(other))
	}
	return a.Type() == b.Type() && equalScalars(a, b)
}

func (p *pairsSeen) repeats(a, b Value) bool {
	p.visits++
	if p.visits < unrememberedVisits {
		return false
	}
	if p.seen == nil {
		p.seen = map[[2]Value]bool{}
	}
	repeated := p.seen[[2]Value{a, b}]
	p.seen[[2]Value{a, b}] = true
	return repeated
}

func (p *pairsSeen) alikeItems(items, others []Value) bool {
	for i, item := range items {
		if !p.alike(item, others[i]) {
			return false
		}
	}
	return true
}

func (p *pairsSeen) alikeEntries(a, b *Dict) bool {
	for key, v := range a.All() {
		if !p.alike(v, FindAlike(b, key)) {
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

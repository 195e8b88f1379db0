package engine

import (
	"fmt"
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
)

// loopObject is the variable loop. It is also the iterator that the loop runs on.
type loopObject struct {
	rt       *value.Runtime
	items    value.Value // nil if a test picks among them
	iterator value.Iterator

	index, depth, length      int // index counts from 1; length is -1 until it is known
	previous, current, coming value.Value
	lastChanged               value.Value
	failure                   error // of reading ahead for Len, which cannot report it

	recursive *forLoop
	outer     *frame
}

func (*loopObject) Type() string { return "LoopContext" }

func (l *loopObject) start() error {
	if !l.rt.Jinja.EagerLoop {
		return nil
	}
	l.length = l.sizeOfItems()
	return l.peek()
}

func (l *loopObject) sizeOfItems() int {
	if l.items != nil {
		if length, err := l.rt.Length(l.items); err == nil {
			return length
		}
	}
	return -1
}

// peek reads the coming item, which stays nil after the last.
func (l *loopObject) peek() (err error) {
	if l.coming == nil {
		l.coming, err = l.iterator.Next()
		if l.coming == nil {
			l.iterator = exhausted{}
		}
	}
	return err
}

type exhausted struct{}

func (exhausted) Next() (value.Value, error) { return nil, nil }

func (l *loopObject) Next() (value.Value, error) {
	if l.failure != nil {
		return nil, l.failure
	}
	err := l.peek()
	if l.coming == nil || err != nil {
		if l.rt.Jinja.EagerLoop {
			l.index++
		}
		return nil, err
	}
	l.index++
	l.previous, l.current, l.coming = l.current, l.coming, nil
	if l.rt.Jinja.EagerLoop {
		err = l.peek()
	}
	return l.current, err
}

// Iterate yields each remaining item with the loop, and so takes it from the loop itself.
func (l *loopObject) Iterate() value.Iterator {
	return &value.Generator{Yield: func() (value.Value, error) {
		item, err := l.Next()
		if item == nil || err != nil {
			return nil, err
		}
		return value.NewTuple(item, l), nil
	}}
}

func (l *loopObject) count() (int, error) {
	if l.length < 0 {
		l.length = l.sizeOfItems()
	}
	if l.length >= 0 {
		return l.length, nil
	}
	rest, err := l.rt.Collect(&value.Generator{Yield: l.iterator.Next})
	l.iterator, l.length = value.NewTuple(rest...).Iterate(), l.index+len(rest)
	// An eager loop counts the item that it has read ahead even when there was none.
	if l.coming != nil || l.rt.Jinja.EagerLoop {
		l.length++
	}
	return l.length, err
}

func (l *loopObject) Len() int {
	length, err := l.count()
	if err != nil {
		l.failure = err
	}
	return length
}

func (l *loopObject) Repr(*value.Runtime) (string, error) {
	length, err := l.count()
	return fmt.Sprintf("<LoopContext %d/%d>", l.index, length), err
}

const loopAttributes = "index index0 revindex revindex0 first last length cycle depth depth0 previtem nextitem changed"

func (l *loopObject) Attr(rt *value.Runtime, name string) (value.Value, error) {
	switch name {
	case "index":
		return value.Int(l.index), nil
	case "index0":
		return value.Int(l.index - 1), nil
	case "first":
		return value.Bool(l.index == 1), nil
	case "last":
		err := l.peek()
		return value.Bool(l.coming == nil), err
	case "depth":
		return value.Int(l.depth + 1), nil
	case "depth0":
		return value.Int(l.depth), nil
	case "length":
		return l.lengthLess(0)
	case "revindex":
		return l.lengthLess(l.index - 1)
	case "revindex0":
		return l.lengthLess(l.index)
	case "cycle":
		return &value.Builtin{Name: name, Params: value.Params{"item", "*", "/"}, Run: l.cycle}, nil
	}
	if !rt.Jinja.LoopNeighbours {
		return nil, nil
	}
	return l.neighbourAttr(name)
}

func (l *loopObject) lengthLess(passed int) (value.Value, error) {
	length, err := l.count()
	return value.Int(length - passed), err
}

// neighbourAttr is the attributes that compare one pass with another.
func (l *loopObject) neighbourAttr(name string) (value.Value, error) {
	switch name {
	case "previtem":
		if l.previous == nil {
			return l.rt.Env.MissingBecause("there is no previous item"), nil
		}
		return l.previous, nil
	case "nextitem":
		if err := l.peek(); l.coming == nil {
			return l.rt.Env.MissingBecause("there is no next item"), err
		}
		return l.coming, nil
	case "changed":
		return &value.Builtin{Name: name, Params: value.Params{"*", "/"}, Run: l.changed}, nil
	}
	return nil, nil
}

func (l *loopObject) cycle(_ *value.Runtime, args value.Args) (value.Value, error) {
	return args.Positional[max(l.index-1, 0)%len(args.Positional)], nil
}

func (l *loopObject) changed(rt *value.Runtime, args value.Args) (value.Value, error) {
	now := value.NewTuple(slices.Clone(args.Positional)...)
	if l.lastChanged != nil {
		if same, err := rt.Equal(l.lastChanged, now); same || err != nil {
			return value.Bool(false), err
		}
	}
	l.lastChanged = now
	return value.Bool(true), nil
}

// Call runs a recursive loop again, one level down.
func (l *loopObject) Call(rt *value.Runtime, args value.Args) (value.Value, error) {
	if l.recursive == nil {
		return nil, value.TypeError.New("only a loop that is marked 'recursive' can be called")
	}
	descend := value.Builtin{Name: "loop", Params: value.Params{"iterable"}, Run: func(_ *value.Runtime, args value.Args) (value.Value, error) {
		return l.recursive.recurse(l.outer, args.At(0), l.depth+1)
	}}
	return descend.Call(rt, args)
}

package engine

import (
	"errors"
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// recurse runs a recursive loop, that was written in outer's function, and returns its output.
func (l *forLoop) recurse(outer *frame, items value.Value, depth int) (value.Value, error) {
	if l.fn.generator {
		return strayGenerator{l.fn}, nil
	}
	f, err := outer.enter(l.fn, outer, outer.context)
	if err != nil {
		return nil, err
	}
	defer f.leave()
	if err := l.start(f); err != nil {
		return nil, err
	}
	text, err := f.capture(func(f *frame) error { return l.run(f, items, depth) })
	return markedSafe(f.rt, text, l.escaping.applies(f)), err
}

// runWhole runs a loop that is not recursive.
func (l *forLoop) runWhole(f *frame, items eval) error {
	if err := l.start(f); err != nil {
		return err
	}
	v, err := items(f)
	if err == nil {
		err = l.run(f, v, 0)
	}
	if err != nil {
		return err
	}
	return l.finish(f)
}

func (l *forLoop) run(f *frame, items value.Value, depth int) error {
	iterator, err := l.iterate(f, items, depth)
	if err != nil {
		return l.fail(f, err)
	}
	completed := false // some pass reached the end of the body
	for {
		item, err := iterator.Next()
		if err == nil {
			err = f.rt.Budget.Step()
		}
		if err != nil {
			return l.fail(f, err)
		}
		if item == nil {
			break
		}
		if err = l.pass(f, item, iterator); err == nil {
			completed = true
		} else if err == error(errBreak) { //nolint:errorlint // never wrapped
			break
		} else if err != error(errContinue) { //nolint:errorlint // never wrapped
			return err
		}
	}
	if err := l.after.run(f); err != nil || completed || l.otherwise == nil {
		return err
	}
	return l.otherwise(f)
}

// fail places an error of the items. One of the test has its place already.
func (l *forLoop) fail(f *frame, err error) error {
	if _, placed := err.(*source.Error); placed { //nolint:errorlint // as in source.Place
		return err
	}
	return f.fail(err, l.at)
}

func (l *forLoop) pass(f *frame, item value.Value, iterator value.Iterator) error {
	if err := l.target(f, item); err != nil {
		return err
	}
	if l.loop != nil {
		f.slots[l.loop.slot] = iterator.(*loopObject)
	}
	if err := l.eachPass.run(f); err != nil {
		return err
	}
	return l.body(f)
}

func (l *forLoop) iterate(f *frame, items value.Value, depth int) (value.Iterator, error) {
	iterator, err := f.rt.Iterate(items)
	if cause, ok := errors.AsType[*value.Exception](err); ok && cause.Class == value.TypeError {
		return nil, cause.WithAdvice(standInHint(items))
	} else if err != nil {
		return nil, err
	}
	if l.test != nil {
		if err := l.testStart.run(f); err != nil {
			return nil, err
		}
		iterator, items = &testedItems{l, f, iterator}, nil
	}
	if l.loop == nil {
		return iterator, nil
	}
	loop := &loopObject{rt: f.rt, items: items, iterator: iterator, depth: depth, length: -1}
	if l.fn != nil {
		loop.recursive, loop.outer = l, f.outer
	}
	return loop, loop.start()
}

// testedItems yields the items that pass a loop's test.
type testedItems struct {
	loop  *forLoop
	frame *frame
	all   value.Iterator
}

func (t *testedItems) Next() (value.Value, error) {
	for {
		item, err := t.all.Next()
		if item == nil || err != nil {
			return nil, err
		}
		item, err = t.try(item)
		if item != nil || err != nil {
			return item, err
		}
	}
}

// try returns the item, packed anew if the target unpacks it, or nil if it fails the test.
func (t *testedItems) try(item value.Value) (value.Value, error) {
	l, f := t.loop, t.frame
	if err := f.rt.Budget.Step(); err != nil {
		return nil, err
	}
	if _, isTuple := item.(*value.Tuple); l.targets > 0 && !isTuple {
		parts, err := unpack(f.rt, item, l.targets)
		if err != nil {
			return nil, err
		}
		item = value.NewTuple(slices.Clone(parts)...)
	}
	if err := l.testTarget(f, item); err != nil {
		return nil, err
	}
	if holds, err := l.test(f); !holds || err != nil {
		return nil, err
	}
	return item, nil
}

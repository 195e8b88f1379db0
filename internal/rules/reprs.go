package rules

import (
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/rules/check"
)

// IsRepr reports whether a collection's text may be one that only Python can read.
func IsRepr(text string) bool {
	return viewRepr().MatchString(text) || unicodeRepr().MatchString(text) || objectRepr().MatchString(text)
}

// leakedRepr is the misprint, if any, of a value in whose text a test finds Python's own spelling.
func leakedRepr(p *check.Print, what string, spelt func(check.Part) bool) *check.Misprint {
	whole := check.Part{Value: p.Value, Text: p.Text}
	if p.MeantAsCollection() {
		if _, intact := p.ReadBack(); intact || !spelt(whole) {
			return nil
		}
		m := misreadCollection(p)
		m.Damaged = true
		return m
	}
	destination := "a managed file"
	if p.Document != nil {
		destination = "a value"
	}
	isComment := p.Document != nil && p.Style == check.Ignored
	if isComment || !slices.ContainsFunc(p.Parts, spelt) && (isText(p.Value) || !spelt(whole)) {
		return nil
	}
	return &check.Misprint{Message: what + " is written into " + destination, Repairs: serialized}
}

func isText(v value.Value) bool {
	_, is := value.AsString(v)
	return is
}

// holds tests the keys and scalars of data that was printed, and so is finite.
func holds(v value.Value, test func(value.Value) bool) bool {
	items, _ := value.AsSequence(v)
	if set, isSet := v.(*value.Set); isSet {
		items = set.Items()
	}
	mapping, _ := v.(*value.Dict)
	for key, item := range mapping.All() {
		if test(key) || holds(item, test) {
			return true
		}
	}
	return test(v) || slices.ContainsFunc(items, func(item value.Value) bool { return holds(item, test) })
}

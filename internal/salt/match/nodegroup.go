package match

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
)

func (m Minion) nodegroup(rt *value.Runtime, name value.Value) (value.Value, error) {
	words, err := m.expand(rt, name)
	if err != nil {
		return nil, err
	}
	return m.compoundOf(rt, words)
}

func (m Minion) expand(rt *value.Runtime, name value.Value) ([]string, error) {
	if text, ok := value.AsString(name); ok {
		name = value.Str(text)
	}
	groups, _ := m.Opts.Get("nodegroups").(*value.Dict)
	return (&expansion{rt: rt, groups: groups}).words(name)
}

// expansion turns a nodegroup into the words of a compound target.
type expansion struct {
	rt     *value.Runtime
	groups *value.Dict
	open   []value.Value // the names being expanded
}

// words is empty for a group that is unknown, malformed or part of itself.
func (e *expansion) words(name value.Value) ([]string, error) {
	group := e.groups.Find(name)
	if group == nil {
		e.rt.Account.MissGroup(value.Show(name))
	}
	items, ok := wordsOf(group)
	if !ok || slices.Contains(e.open, name) {
		return nil, nil
	}
	if err := e.rt.Budget.Enter(); err != nil {
		return nil, err
	}
	defer e.rt.Budget.Leave()
	e.open = append(e.open, name)
	expanded, nests, err := e.substitute(items)
	e.open = e.open[:len(e.open)-1]
	if err != nil {
		return nil, err
	}
	outermost := len(e.open) == 0
	if !nests && (outermost || e.rt.Pillar.NestedNameLists) {
		words, err := texts(items)
		if err != nil {
			return nil, err
		}
		if term, ok := e.nameList(words); ok {
			return []string{term}, nil
		}
		if outermost {
			return words, nil
		}
	}
	if len(expanded) == 0 {
		return nil, nil
	}
	return slices.Concat([]string{"("}, expanded, []string{")"}), nil
}

// substitute replaces each N@name by its words, and reports whether there was one.
func (e *expansion) substitute(items []value.Value) (words []string, nests bool, err error) {
	for _, item := range items {
		word, err := e.rt.PyStr(item)
		inner := []string{word}
		if name, ok := strings.CutPrefix(word, "N@"); ok && name != "" {
			nests = true
			inner, err = e.words(value.Str(name))
		}
		if err == nil {
			err = e.rt.Budget.AllowItems(len(words) + len(inner))
		}
		if err != nil {
			return nil, false, err
		}
		words = append(words, inner...)
	}
	return words, nests, nil
}

// nameList makes one term of a group that has only bare names.
func (e *expansion) nameList(words []string) (term string, ok bool) {
	engine := "L@"
	for _, word := range words {
		hasEngine := len(word) > 1 && word[1] == '@' && 'A' <= word[0] && word[0] <= 'Z'
		if hasEngine || isOperator(word) || strings.Contains(word, "*") {
			return "", false
		}
		if slices.ContainsFunc(e.rt.Pillar.RegexMarks, func(mark string) bool { return strings.Contains(word, mark) }) {
			engine = "E@"
		}
	}
	return engine + strings.Join(words, ","), true
}

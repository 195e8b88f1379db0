package saltdata

import (
	"strings"

	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/pyre"
	"github.com/saltrender/saltrender/internal/python/value"
)

// Comparison is how SubdictMatch compares a value with a pattern. All ignore case.
type Comparison uint8

// The comparisons.
const (
	Glob Comparison = iota
	Regex
	Exact
)

// SubdictMatch reports whether data satisfies an expression such as roles:web*.
// Any delimiter in it may be the one that separates the path from the pattern.
func SubdictMatch(rt *value.Runtime, data *value.Dict, expression, delimiter string, how Comparison) (bool, error) {
	if delimiter == "" {
		return false, value.ValueError.New("the delimiter is empty")
	}
	m := subdictMatcher{rt: rt, how: how}
	matched := m.expression(data, expression, delimiter)
	return matched && m.err == nil, m.err
}

// subdictMatcher reports a failure as a match, which ends the search, and keeps it in err.
type subdictMatcher struct {
	rt  *value.Runtime
	how Comparison
	err error
}

func (m *subdictMatcher) failed(err error) bool {
	if err != nil {
		m.err = err
	}
	return err != nil
}

func (m *subdictMatcher) expression(data *value.Dict, expression, delimiter string) bool {
	for start := 0; ; {
		length := strings.Index(expression[start:], delimiter)
		if length < 0 {
			return false
		}
		path := expression[:start+length]
		start += length + len(delimiter)
		if path == "*" && m.rt.Functions.WildcardMatchesValues {
			if m.found(data, expression) {
				return true
			}
			continue
		}
		found, err := traverseText(m.rt, data, path, delimiter)
		if m.failed(err) || m.failed(m.rt.Budget.Step()) || found != nil && m.found(found, expression[start:]) {
			return true
		}
	}
}

func (m *subdictMatcher) found(found value.Value, pattern string) bool {
	if dict, ok := found.(*value.Dict); ok {
		return dict.Len() > 0 && m.dict(dict, pattern)
	}
	items, ok := value.AsSequence(found)
	if !ok {
		return m.scalar(found, pattern)
	}
	for _, item := range items {
		if dict, ok := item.(*value.Dict); ok && m.dict(dict, pattern) || m.scalar(item, pattern) {
			return true
		}
	}
	return false
}

func (m *subdictMatcher) dict(dict *value.Dict, pattern string) bool {
	if m.failed(m.rt.Budget.Enter()) {
		return true
	}
	defer m.rt.Budget.Leave()
	pattern, anyKey := strings.CutPrefix(pattern, "*:")
	// Below the top level Salt forgets the caller's delimiter.
	if pattern == "*" || dict.Get(pattern) != nil || m.expression(dict, pattern, Delimiter) {
		return true
	}
	byKey := m.rt.Functions.PatternsMatchKeys
	if anyKey || byKey {
		for key, v := range dict.All() {
			if byKey && m.scalar(key, pattern) || anyKey && m.entry(key, v, pattern) {
				return true
			}
		}
	}
	return false
}

func (m *subdictMatcher) entry(key, v value.Value, pattern string) bool {
	byValue := m.rt.Functions.WildcardMatchesValues
	if !byValue && m.scalar(key, pattern) {
		return true
	}
	switch v := v.(type) {
	case *value.Dict:
		return m.dict(v, pattern)
	case *value.List:
		for _, item := range v.Items {
			if m.scalar(item, pattern) {
				return true
			}
		}
		return false
	}
	return byValue && m.scalar(v, pattern)
}

func (m *subdictMatcher) scalar(v value.Value, pattern string) bool {
	if s, ok := v.(*value.SLSString); ok {
		v = value.Str(s.Quoted) // Salt matches against str(v)
	}
	if data, ok := v.(value.ByteStr); ok && m.rt.Functions.UnicodeLiterals {
		v = value.Str(data)
	}
	text, err := convert.Stringify(m.rt, v)
	text, pattern = strings.ToLower(text), strings.ToLower(pattern)
	switch m.how {
	case Exact:
		return m.failed(err) || text == pattern
	case Glob:
		return m.failed(err) || pyre.Fnmatch(text, pattern)
	}
	matched := false
	if err == nil {
		matched, err = MatchesRegex(m.rt, pattern, text)
	}
	// An invalid expression matches nothing.
	return matched || !value.Caught(err) && m.failed(err)
}

// MatchesRegex is Python's re.match as a test.
func MatchesRegex(rt *value.Runtime, pattern, text string) (bool, error) {
	re, err := pyre.Compile(rt, pattern, 0)
	if err != nil {
		return false, err
	}
	match, err := re.Match(text)
	return match != nil, err
}

// Package mocks answers the calls that would reach the host or the network.
package mocks

import (
	"cmp"
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

const shapeHint = "a mocks file looks like this:\ncmd.run:\n  - args: [uname]\n    return: Linux"

// Blank is the return value of an entry that is still to be filled in, and which answers nothing.
const Blank = "FILL-ME-IN"

// Set is the answers for each function. It is never changed, so minions share it.
type Set struct{ answers map[string][]answer }

// answer applies to a call that has these arguments; nil matches any.
type answer struct {
	args     *value.List
	keywords *value.Dict
	result   value.Value // nil if it is Blank; it may be an *Expression
	pos      source.Pos
}

// Parse checks the content of a mocks file, which may be nil.
func Parse(data *value.Dict) (*Set, error) {
	set := &Set{answers: map[string][]answer{}}
	for key, entries := range data.All() {
		name, named := value.AsString(key)
		list, listed := entries.(*value.List)
		if !named || !listed {
			return nil, source.Errorf(data.PosOf(key), "a mock is a function's name with a list of answers").WithHint(shapeHint)
		}
		set.answers[name] = nil
		for _, entry := range list.Items {
			parsed, err := parseAnswer(name, entry)
			if err != nil {
				return nil, source.Place(data.PosOf(key), err).WithHint(shapeHint)
			}
			set.answers[name] = append(set.answers[name], parsed)
		}
	}
	return set, nil
}

func parseAnswer(name string, entry value.Value) (answer, error) {
	fields, _ := entry.(*value.Dict)
	parsed := answer{result: fields.Get("return"), pos: fields.PosOf(value.Str("return"))}
	for key, field := range fields.All() {
		label, _ := value.AsString(key)
		valid := label == "return"
		switch label {
		case "args":
			parsed.args, valid = field.(*value.List)
		case "kwargs":
			parsed.keywords, valid = field.(*value.Dict)
		case "expression":
			text, isText := value.AsString(field)
			parsed.result, valid = newExpression(text, fields.PosOf(key)), isText && fields.Get("return") == nil
		}
		if !valid {
			return answer{}, source.Errorf(fields.PosOf(key),
				"%q is wrong in an answer for %s, which takes args (a list), kwargs (a map) and either return or expression (text)", label, name)
		}
	}
	if parsed.result == nil {
		return answer{}, source.Errorf(source.Pos{}, "an answer for %s has no return", name)
	}
	if parsed.result == value.Str(Blank) {
		parsed.result = nil
	}
	return parsed, nil
}

// Has reports whether the set names a function, other than by blank entries alone.
func (s *Set) Has(name string) bool {
	answers, found := s.answers[name]
	return found && len(answers) == 0 || slices.ContainsFunc(answers, func(a answer) bool { return a.result != nil })
}

// Fits reports whether Answer has one for a call.
func (s *Set) Fits(rt *value.Runtime, name string, args value.Args) bool {
	return slices.ContainsFunc(s.answers[name], func(candidate answer) bool {
		fits, _ := candidate.fits(rt, args)
		return fits && candidate.result != nil
	})
}

// AnswersBlindly reports whether a call's answer is one that it would get with any positional arguments.
func (s *Set) AnswersBlindly(rt *value.Runtime, name string, args value.Args) bool {
	for _, candidate := range s.answers[name] {
		if fits, _ := candidate.fits(rt, args); fits && candidate.result != nil {
			_, isExpression := candidate.result.(*Expression)
			return candidate.args == nil && !isExpression
		}
	}
	return false
}

// Answer is a private copy of the first answer that fits the call, or its *Expression. Without one, the error is an *Unanswered.
func (s *Set) Answer(rt *value.Runtime, name string, args value.Args) (value.Value, error) {
	var blank source.Pos
	for _, candidate := range s.answers[name] {
		fits, err := candidate.fits(rt, args)
		if err != nil {
			return nil, err
		}
		if fits && candidate.result == nil {
			blank = cmp.Or(blank, candidate.pos)
		} else if _, isExpression := candidate.result.(*Expression); fits && isExpression {
			return candidate.result, nil
		} else if fits {
			return rt.Adopt(candidate.result, value.Adoption{Unicode: true}), nil
		}
	}
	return nil, newUnanswered(rt, name, args, blank)
}

func (a answer) fits(rt *value.Runtime, args value.Args) (bool, error) {
	if a.args != nil {
		if same, err := rt.Equal(a.args, value.NewList(slices.Clone(args.Positional)...)); !same || err != nil {
			return false, err
		}
	}
	for name := range a.keywords.Names() {
		given := args.Keyword(name)
		if given == nil {
			return false, nil
		}
		if same, err := rt.Equal(a.keywords.Get(name), given); !same || err != nil {
			return false, err
		}
	}
	return true, nil
}

// WithoutBlanks is a copy of data without the entries that are still to be filled in, and the number of those.
func WithoutBlanks(data *value.Dict) (filled *value.Dict, blanks int) {
	filled = &value.Dict{}
	for entry := range data.Entries() {
		inner, isMap := entry.Value.(*value.Dict)
		below := 0
		if isMap {
			entry.Value, below = WithoutBlanks(inner)
		}
		if holdsBlank(entry.Key) || !isMap && holdsBlank(entry.Value) {
			below = 1
		} else if below == 0 || value.Truthy(entry.Value) {
			filled.Put(entry)
		}
		blanks += below
	}
	return filled, blanks
}

func holdsBlank(v value.Value) bool {
	switch v := v.(type) {
	case *value.List:
		return slices.ContainsFunc(v.Items, holdsBlank)
	case *value.Dict:
		_, blanks := WithoutBlanks(v)
		return blanks > 0
	}
	return v == value.Str(Blank)
}

package highstate

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/match"
	"github.com/saltrender/saltrender/internal/source"
)

// selector matches the stanzas of the top files against the minion.
type selector struct {
	*job
	problems
	selected []selection
}

func (s *selector) verify(sections []*section) {
	for _, section := range sections {
		if textOf(section.env.key) == "" {
			s.addf(section.env.pos(), "the environment '%s' in the top file is not a name; it may need quotes", s.show(section.env.key))
		}
		for _, stanza := range section.stanzas {
			if _, isList := stanza.entries.(*value.List); !isList {
				s.addf(stanza.target.pos(), "malformed top file: the target '%s' is not followed by a list of SLS names", s.show(stanza.target.key))
			}
			for _, entry := range itemsOf(stanza.entries) {
				s.verifyEntry(stanza.target, entry)
			}
		}
	}
}

func (s *selector) verifyEntry(target place, entry value.Value) {
	if isText(entry) && textOf(entry) == "" {
		s.addf(target.pos(), "malformed top file: the target '%s' has an empty SLS name", s.show(target.key))
	}
	for key, v := range dictOf(entry).All() {
		if !value.Truthy(v) {
			s.addf(dictOf(entry).PosOf(key), "malformed top file: '%s' has no value", s.show(key))
		}
	}
}

func (s *selector) in(env string) *selection {
	index := slices.IndexFunc(s.selected, func(chosen selection) bool { return chosen.env == env })
	if index < 0 {
		index, s.selected = len(s.selected), append(s.selected, selection{env: env})
	}
	return &s.selected[index]
}

func (s *selector) choose(env string, asked slsEntry) {
	chosen := s.in(env)
	chosen.entries = append(chosen.entries, asked)
}

// consider selects a stanza's entries if its target matches.
func (s *selector) consider(env string, target place, listed value.Value) error {
	entries, err := []value.Value{listed}, error(nil)
	if !isText(listed) {
		entries, err = s.rt.Collect(listed)
	}
	matched := false
	if err == nil {
		matched, err = match.Confirm(s.rt, s.minion.Subject(), target.in, target.key, entries)
	}
	if err != nil {
		return source.Place(target.pos(), err)
	}
	if !matched {
		return nil
	}
	s.in(env)
	for _, entry := range entries {
		if err := s.take(env, target, entry); err != nil {
			return err
		}
	}
	return nil
}

func (s *selector) take(env string, target place, entry value.Value) error {
	switch entry := entry.(type) {
	case *value.Dict:
		return s.takeQualified(env, target, entry)
	case *value.List:
		return nil
	}
	if !isText(entry) {
		return source.Errorf(target.pos(), "the top file's entry '%s' is not an SLS name; it may need quotes", s.show(entry)).WithKind(source.InvalidState)
	}
	if strings.Contains(textOf(entry), "subfilter") {
		return source.Errorf(target.posOfItem(entry), "Salt cannot read a top file's entry that has 'subfilter' in its name")
	}
	s.choose(env, slsEntry{entry, target})
	return nil
}

// takeQualified reads "environment: sls". Salt uses the entry up, and so also any alias of it.
func (s *selector) takeQualified(env string, target place, entry *value.Dict) error {
	nested := dictOf(entry.Delete(value.Str("subfilter")))
	for key, entries := range nested.All() {
		if err := s.consider(env, place{nested, key}, entries); err != nil {
			return err
		}
	}
	other, name := popLast(entry)
	if other == nil {
		return source.Errorf(target.pos(), "the target '%s' has an entry that is an empty map by the time Salt reads it", s.show(target.key)).
			WithHint("Salt removes a subfilter, and the last key of every entry that it has matched, also from an alias")
	}
	if s.lists(textOf(other)) {
		s.choose(textOf(other), slsEntry{name, target})
	}
	return nil
}

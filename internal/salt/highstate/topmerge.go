package highstate

import (
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// section is one environment's part of the merged top files.
type section struct {
	env      place
	stanzas  []*stanza
	byTarget map[value.Value]*stanza
}

// stanza is a target and what is listed under it.
type stanza struct {
	target  place
	entries value.Value
}

// topMerger combines top files by the minion's top_file_merging_strategy.
type topMerger struct {
	*job
	problems
	sections []*section
	combines bool // a repeated target gains the later entries, instead of being replaced
}

func (j *job) mergeTops(tops []envTops) ([]*section, error) {
	m := &topMerger{job: j}
	switch textOf(j.option("top_file_merging_strategy")) {
	case "same":
		m.mergeSame(tops)
	case "merge_all":
		m.combines = true
		for _, env := range tops {
			m.absorbAll(env.files)
		}
	default:
		m.mergeBaseFirst(tops)
	}
	return m.sections, m.err()
}

// mergeBaseFirst lets the base top file decide every environment that it names.
func (m *topMerger) mergeBaseFirst(tops []envTops) {
	m.absorbAll(filesOf(tops, baseEnv))
	for _, env := range tops {
		for _, top := range env.files {
			if env.env != baseEnv && m.find(value.Str(env.env)) == nil {
				m.absorb(top, value.Str(env.env))
			}
		}
	}
}

// mergeSame takes each environment from its own top file, or failing that from default_top's.
func (m *topMerger) mergeSame(tops []envTops) {
	for _, env := range tops {
		files := env.files
		if !slices.ContainsFunc(files, func(top topFile) bool { return top.data.Len() > 0 }) {
			files = filesOf(tops, m.show(m.optionOr("default_top", value.Str(baseEnv))))
		}
		for _, top := range files {
			m.absorb(top, value.Str(env.env))
		}
	}
}

func filesOf(tops []envTops, env string) []topFile {
	for _, candidate := range tops {
		if candidate.env == env {
			return candidate.files
		}
	}
	return nil
}

func (m *topMerger) absorbAll(files []topFile) {
	for _, top := range files {
		for env := range top.data.All() {
			if textOf(env) != "include" {
				m.absorb(top, env)
			}
		}
	}
}

func (m *topMerger) find(env value.Value) *section {
	for _, s := range m.sections {
		if mapKey(s.env.key) == mapKey(env) {
			return s
		}
	}
	return nil
}

// absorb adds what a top file says about one environment.
func (m *topMerger) absorb(top topFile, env value.Value) {
	listed := top.data.Find(env)
	targets := dictOf(listed)
	if targets.Len() == 0 {
		if sized, ok := listed.(value.Sized); listed != nil && (!ok || sized.Len() > 0) {
			m.add(source.Errorf(place{top.data, env}.or(top.file.At(0)), "the environment '%s' in the top file has no targets", m.show(env)).
				WithHint("under an environment goes a map of targets, such as '*', each with a list of SLS names"))
		}
		return
	}
	s := m.find(env)
	if s == nil {
		s = &section{env: place{top.data, env}, byTarget: map[value.Value]*stanza{}}
		m.sections = append(m.sections, s)
	}
	for target, entries := range targets.All() {
		added := stanza{place{targets, target}, entries}
		known := s.byTarget[mapKey(target)]
		switch {
		case known == nil:
			s.byTarget[mapKey(target)], s.stanzas = &added, append(s.stanzas, &added)
		case m.combines:
			m.combine(known, added)
		default:
			*known = added
		}
	}
}

// combine keeps the last map among the entries, as the matcher, and adds the new SLS names.
func (m *topMerger) combine(known *stanza, added stanza) {
	var matcher, names []value.Value
	earlier := map[string]bool{}
	for i, listed := range []value.Value{known.entries, added.entries} {
		entries, err := m.rt.Collect(listed)
		if err != nil {
			m.addf(added.target.pos(), "the target '%s' is not followed by a list in every top file", m.show(added.target.key))
		}
		for _, entry := range entries {
			if dictOf(entry) != nil {
				matcher = []value.Value{entry}
			} else if name, ok := value.AsString(entry); ok && (i == 0 || !earlier[name]) {
				names, earlier[name] = append(names, entry), i == 0
			}
		}
	}
	known.entries = value.NewList(append(matcher, names...)...)
}

package snapshot

import (
	"cmp"
	"crypto/sha256"
	"maps"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/python/value"
)

// part is one file's worth of a minion's results: a key of its pillar, an SLS, the order of its
// states, a managed file, or the failures of an SLS.
type part struct {
	identity
	document *value.Dict
	body     string // the document as YAML
}

// identity is the same for parts that are. It exists only in memory.
type identity struct {
	stem   string
	digest [sha256.Size]byte
}

func identify(stem, body string) identity { return identity{stem, sha256.Sum256([]byte(body))} }

// split cuts a storable outcome and its digests into parts.
func split(o *fleet.Outcome, made map[string]digests) ([]part, error) {
	var s splitter
	for key, v := range o.Pillar.All() {
		entry := &value.Dict{}
		entry.Set(key, v)
		s.add(stemFor(pillarFolder, textOf(key)), entry)
	}
	s.addStates(o.States)
	s.addOrder(o)
	for _, file := range o.Files {
		s.addFile(file, &o.States[file.State])
	}
	s.addFailures(o.Failures)
	s.addDigests(made)
	return s.parts, s.err
}

type splitter struct {
	parts []part
	err   error
}

func (s *splitter) add(stem string, document *value.Dict) {
	body, err := dump(document)
	s.parts, s.err = append(s.parts, part{identify(stem, body), document, body}), cmp.Or(s.err, err)
}

// listsByKey gathers records into lists.
type listsByKey map[string]*value.List

func (l listsByKey) add(key string, entry *value.Dict) {
	if l[key] == nil {
		l[key] = value.NewList()
	}
	l[key].Append(entry)
}

func (s *splitter) addStates(states []fleet.State) {
	bySLS := listsByKey{}
	for _, state := range states {
		var name value.Value
		if state.Named {
			name = text(state.Name)
		}
		bySLS.add(state.SLS, record(
			field{"id", text(state.ID)}, field{"name", name},
			field{"module", text(state.Module)}, field{"function", text(state.Function)}, field{"arguments", state.Arguments},
		))
	}
	for _, sls := range slices.Sorted(maps.Keys(bySLS)) {
		s.add(stemFor(statesFolder, sls), record(field{"sls", text(sls)}, field{"states", bySLS[sls]}))
	}
}

// label is how other parts refer to a state.
func label(state *fleet.State) string {
	words := []string{state.SLS, state.Module + "." + state.Function, state.ID}
	if state.Named {
		words = append(words, state.Name)
	}
	return strings.Join(words, " | ")
}

func (s *splitter) addOrder(o *fleet.Outcome) {
	var compiled, run []string
	for i := range o.States {
		compiled = append(compiled, label(&o.States[i]))
	}
	for _, i := range o.RunOrder {
		run = append(run, compiled[i])
	}
	document := record(field{"compiled", textList(compiled)})
	if !slices.Equal(compiled, run) {
		document.Set(value.Str("run"), textList(run))
	}
	if len(o.IncludedBy) > 0 {
		includers := &value.Dict{}
		for _, sls := range slices.Sorted(maps.Keys(o.IncludedBy)) {
			includers.Set(text(sls), text(o.IncludedBy[sls]))
		}
		document.Set(value.Str("included_by"), includers)
	}
	s.add(stemFor(orderFolder, "states"), document)
}

// addFile keeps each line of a text on a line of its own, also where YAML's literal block cannot hold it.
func (s *splitter) addFile(file fleet.File, state *fleet.State) {
	stem := stemFor(filesFolder, file.Path)
	document := func(contents field) *value.Dict {
		return record(field{"path", text(file.Path)}, field{"state", text(label(state))}, contents)
	}
	s.add(stem, document(field{"contents", text(file.Contents)}))
	if last := len(s.parts) - 1; strings.Contains(file.Contents, "\n") && !strings.Contains(s.parts[last].body, "\ncontents: |") {
		s.parts = s.parts[:last]
		s.add(stem, document(field{"lines", textList(strings.Split(file.Contents, "\n"))}))
	}
}

func failureStem(failure fleet.Failure) string {
	return stemFor(failuresFolder, cmp.Or(failure.SLS, string(failure.Stage)))
}

// addFailures leaves out line numbers, which any edit above the line would change.
func (s *splitter) addFailures(failures []fleet.Failure) {
	byStem := listsByKey{}
	for _, failure := range failures {
		byStem.add(failureStem(failure), record(
			field{"stage", text(string(failure.Stage))},
			field{"sls", textIfAny(failure.SLS)}, field{"state", textIfAny(failure.State)}, field{"file", textIfAny(failure.File)},
			field{"subject", text(failure.Subject)}, field{"message", text(failure.Err.Err.Error())},
		))
	}
	for _, stem := range slices.Sorted(maps.Keys(byStem)) {
		s.add(stem, record(field{"failures", byStem[stem]}))
	}
}

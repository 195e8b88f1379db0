package snapshot

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// joiner undoes split. It takes the parts in the order of their folders, since later ones refer to states.
type joiner struct {
	reader
	outcome  fleet.Outcome
	unplaced []fleet.State
	placed   map[string]int // the index of a state, by its label
}

// join builds an outcome from its parts' documents, given by name. An error names the part at fault.
func join(documents map[string]*value.Dict) (*fleet.Outcome, error) {
	j := joiner{outcome: fleet.Outcome{Pillar: &value.Dict{}, IncludedBy: map[string]string{}}, placed: map[string]int{}}
	names := slices.Sorted(maps.Keys(documents))
	add := map[string]func(*value.Dict){
		pillarFolder: j.outcome.Pillar.Update, statesFolder: j.addStates, orderFolder: j.addOrder, filesFolder: j.addFile, failuresFolder: j.addFailures,
	}
	for _, folder := range folders {
		for _, name := range names {
			if path.Dir(name) != folder {
				continue
			}
			add[folder](documents[name])
			if j.err != nil {
				return nil, fmt.Errorf("%s: %w", name, j.err)
			}
		}
	}
	if len(j.unplaced) != len(j.outcome.States) {
		return nil, errors.New("the parts in states/ and order/ do not have the same states")
	}
	slices.SortStableFunc(j.outcome.Files, func(a, b fleet.File) int { return cmp.Compare(a.State, b.State) })
	return &j.outcome, nil
}

func (j *joiner) addStates(document *value.Dict) {
	sls := j.text(document, "sls")
	for _, entry := range j.records(document, "states") {
		j.unplaced = append(j.unplaced, fleet.State{
			SLS: sls, ID: j.text(entry, "id"), Module: j.text(entry, "module"), Function: j.text(entry, "function"),
			Name: j.textIfAny(entry, "name"), Named: entry.Get("name") != nil, Arguments: j.record(entry, "arguments"),
		})
	}
}

func (j *joiner) addOrder(document *value.Dict) {
	o := &j.outcome
	for i, state := range j.indexes(document, "compiled", j.unplaced) {
		o.States, o.RunOrder = append(o.States, j.unplaced[state]), append(o.RunOrder, i)
		j.placed[label(&j.unplaced[state])] = i
	}
	if document.Get("run") != nil {
		o.RunOrder = j.indexes(document, "run", o.States)
	}
	includers, _ := document.Get("included_by").(*value.Dict)
	for sls := range includers.Names() {
		o.IncludedBy[sls] = j.text(includers, sls)
	}
}

// indexes finds the states that a list of labels names. Those with one label are taken in turn.
func (j *joiner) indexes(document *value.Dict, name string, states []fleet.State) (found []int) {
	waiting := map[string][]int{}
	for i := range states {
		key := label(&states[i])
		waiting[key] = append(waiting[key], i)
	}
	for _, key := range j.texts(document, name) {
		j.demand(len(waiting[key]) > 0, key, "in states/")
		if j.err != nil {
			return nil
		}
		found, waiting[key] = append(found, waiting[key][0]), waiting[key][1:]
	}
	return found
}

func (j *joiner) addFile(document *value.Dict) {
	key := j.text(document, "state")
	state, known := j.placed[key]
	j.demand(known, key, "in states/ and order/")
	j.outcome.Files = append(j.outcome.Files, fleet.File{Path: j.text(document, "path"), Contents: j.contents(document), State: state})
}

func (r *reader) contents(file *value.Dict) string {
	if file.Get("lines") != nil {
		return strings.Join(r.texts(file, "lines"), "\n")
	}
	return r.text(file, "contents")
}

func (j *joiner) addFailures(document *value.Dict) {
	for _, entry := range j.records(document, "failures") {
		j.outcome.Failures = append(j.outcome.Failures, fleet.Failure{
			Stage: fleet.Stage(j.text(entry, "stage")),
			SLS:   j.textIfAny(entry, "sls"), State: j.textIfAny(entry, "state"), File: j.textIfAny(entry, "file"),
			Subject: j.text(entry, "subject"), Err: source.Errorf(source.Pos{}, "%s", j.text(entry, "message")),
		})
	}
}

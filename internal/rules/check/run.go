package check

import (
	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
	"github.com/saltrender/saltrender/internal/source"
)

// Run is what a tree gave one minion, in the release that it is judged for.
type Run struct {
	Reporter
	*fleet.Outcome
	Minion      *saltfn.Minion // its options, roots and functions
	Misprints   []Misprint     // a rule may withdraw its own
	PillarRoots *fileroots.Tree
	Loaded      []Loaded // the run's YAML, in order
	// Other is the other side, in a diff.
	Other *fleet.Outcome

	callFaults   []CallFault
	callsChecked bool
	otherFiles   map[string]*fleet.File // by path
}

// Loaded is a text that was loaded as YAML, and how to load it again.
type Loaded struct {
	Text *source.Text
	Load func(*source.Text) (value.Value, error)
}

// ReportState adds a finding at an argument of a state.
func (r *Run) ReportState(state *fleet.State, argument, message string) *Finding {
	found := r.Report(state.PosOf(argument), message)
	found.About(state, argument)
	return found
}

// Concerns reports whether a file's contents are worth judging: it is no plain copy, or else the other side's differs.
func (r *Run) Concerns(file *fleet.File) bool {
	if r.Other != nil && r.otherFiles == nil {
		r.otherFiles = make(map[string]*fleet.File, len(r.Other.Files))
		for i := range r.Other.Files {
			r.otherFiles[r.Other.Files[i].Path] = &r.Other.Files[i]
		}
	}
	if other := r.otherFiles[file.Path]; other != nil {
		return other.Contents != file.Contents
	}
	arguments := r.States[file.State].Arguments
	return value.Truthy(arguments.Get("template")) || !value.Truthy(arguments.Get("source")) && !file.IsSource()
}

// Apply runs the rules.
func (r *Run) Apply(rules []*Rule) {
	for _, r.rule = range rules {
		if r.rule.Run != nil {
			r.rule.Run(r)
		}
	}
}

// Owns reports whether a misprint is of the rule that is running.
func (r *Run) Owns(m *Misprint) bool { return m.Rule == r.rule }

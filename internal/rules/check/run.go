package check

import (
	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
)

// Run is what a tree gave one minion, in the release that it is judged for.
type Run struct {
	Reporter
	*fleet.Outcome
	Minion    *saltfn.Minion // its options, roots and functions
	Misprints []Misprint     // a rule may withdraw its own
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

// Package diff compares what two sides give each minion of a fleet, and groups the differences by their cause.
package diff

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/salt/session"
)

// Kind is how much a finding matters.
type Kind string

// The kinds of finding.
const (
	Breaks      Kind = "breaks"        // it worked before, and fails after
	Changes     Kind = "changes"       // the result differs
	Unchecked   Kind = "unchecked"     // it could change a minion, and was not compared
	Reordered   Kind = "reordered"     // the same states, lines or items come in another order
	Whitespace  Kind = "whitespace"    // only whitespace differs
	Fixed       Kind = "fixed"         // it failed before, and renders after
	FailsOnBoth Kind = "fails-on-both" // so it could not be compared
)

// Kinds lists them, the gravest first.
var Kinds = []Kind{Breaks, Changes, Unchecked, Reordered, Whitespace, Fixed, FailsOnBoth}

// Report is the result of a comparison, and the format of its JSON. Its secrets are already masked.
type Report struct {
	From       string             `json:"from"`
	To         string             `json:"to"`
	FromSalt   fleet.Salt         `json:"from_salt,omitzero"`
	ToSalt     fleet.Salt         `json:"to_salt,omitzero"`
	Topology   session.Topology   `json:"topology,omitempty"` // that of ToSalt
	Shard      string             `json:"shard,omitempty"`
	Minions    int                `json:"minions"`
	Findings   []Finding          `json:"findings"`
	Accepted   []string           `json:"accepted"` // the fingerprints of findings that were left out
	Covered    []string           `json:"covered"`  // every minion that was compared, sorted
	Unanswered []fleet.Unanswered `json:"unanswered"`
	// Uncompared counts the masked values that a snapshot could not check for a change.
	Uncompared int      `json:"uncompared,omitempty"`
	Pending    *Pending `json:"pending,omitempty"` // only in a shard
}

// Finding is everything that one cause does, to any minion. Change and Also are what it does to the first of its Minions.
type Finding struct {
	Kind Kind `json:"kind"`
	Change
	Also    []Change `json:"also,omitempty"`    // further changes with the same cause
	Omitted int      `json:"omitted,omitempty"` // how many more there are, in a report of a build that listed only 20
	// Where minions differ in which changes they have, Others holds those that the first lacks, and Variants says who has which.
	Others      []Change  `json:"others,omitempty"`
	Variants    []Variant `json:"variants,omitempty"`
	Cause       Cause     `json:"cause"`
	Fingerprint string    `json:"fingerprint"`
	Minions     []string  `json:"minions"` // sorted
}

// Change is one difference: in a key of the pillar, a state, an argument, the states' order or a file, or a failure.
type Change struct {
	SLS      string `json:"sls"`
	State    string `json:"state"`
	File     string `json:"file"`               // the managed file
	Argument string `json:"argument,omitempty"` // with the path inside it, as in context:ports
	Pillar   string `json:"pillar,omitempty"`   // the path of a pillar key
	Summary  string `json:"summary"`            // one line that names the subject and what became of it

	// Before and After are data, the changed lines of a file with those around them, or a failure's
	// message. They are null where there is nothing.
	Before json.RawMessage `json:"before"`
	After  json.RawMessage `json:"after"`
	// Diff is unified hunks with no file header: of a file's text, or of data written as YAML.
	Diff string `json:"diff,omitempty"`
	// Error is a failure as the other commands print it, with its excerpt.
	Error string `json:"error,omitempty"`
}

// Cause is the line to look at. Its File is empty, and its Line 0, where that is unknown.
type Cause struct {
	File        string `json:"file"`
	Line        int    `json:"line"`
	Rule        string `json:"rule"` // a known hazard, the reason of an unchecked finding, or empty
	Explanation string `json:"explanation,omitempty"`
	Text        string `json:"text,omitempty"` // the line itself
}

func (r *Report) sort() {
	slices.SortFunc(r.Findings, func(a, b Finding) int {
		return cmp.Or(
			slices.Index(Kinds, a.Kind)-slices.Index(Kinds, b.Kind), len(b.Minions)-len(a.Minions),
			strings.Compare(a.Cause.File, b.Cause.File), a.Cause.Line-b.Cause.Line, strings.Compare(a.Fingerprint, b.Fingerprint),
		)
	})
	slices.Sort(r.Accepted)
	slices.Sort(r.Covered)
	slices.SortFunc(r.Unanswered, func(a, b fleet.Unanswered) int { return strings.Compare(a.Minion, b.Minion) })
	r.Accepted, r.Minions = slices.Compact(r.Accepted), len(r.Covered)
}

func newReport(from, to string, fromSalt, toSalt fleet.Salt) *Report {
	return &Report{
		From: from, To: to, FromSalt: fromSalt, ToSalt: toSalt, Topology: toSalt.Topology,
		Findings: []Finding{}, Accepted: []string{}, Covered: []string{}, Unanswered: []fleet.Unanswered{},
	}
}

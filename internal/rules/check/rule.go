// Package check says what a rule is, what its checks are shown, and what they report. Package rules has the rules.
package check

import (
	"strings"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/source"
)

// Rule is one way in which a tree goes wrong. It has the checks that suit it, and each must be safe for concurrent use.
type Rule struct {
	Name        string // stable, since users write it in .saltrender.yaml
	Explanation string
	Severity    Severity // empty if lint does not report it, and it is only a cause in diff

	// Template finds it in a file's text, also in the branches that never run.
	Template func(*Template)
	// Print finds it in what one {{ }} wrote. The first rule to give a misprint has it.
	Print func(*Print) *Misprint
	// Run finds it in what a tree gave one minion: pillar, states and files.
	Run func(*Run)
	// Fails reports whether a failure is this rule's. The first rule to say so has it.
	Fails func(*Failure) bool
	// Explains reports whether this is why two releases differ. The first rule to say so is the cause.
	Explains func(*Change) bool
	// Repairs gives the candidates for a difference that diff traced to a node, which may be nil.
	Repairs func(*source.File, syntax.Node) []Repair

	// Breaks says that diff reports what Run finds on the later side alone. Its Run then has no Minion.
	Breaks bool
	// Consequence says that lint leaves out what Run finds, where another rule has seen the cause on the same line.
	Consequence bool
	// LintOnly says that its failures are no hazard of a release, so that diff gives them no cause.
	LintOnly bool
	// Unmistakable says that Template may also read files that could be in another template language.
	Unmistakable bool
	// Unreached says when Run and Fails count in an SLS that no top file reaches, which may lack its pillar.
	Unreached Trust
}

// Severity is how much a rule matters.
type Severity string

// The severities.
const (
	Error   Severity = "error"   // Salt fails, or a value is corrupted
	Warning Severity = "warning" // the result changes, which may be harmless
)

// Trust says when a finding holds whatever the pillar.
type Trust uint8

// The degrees of trust.
const (
	Always    Trust = iota
	IfLiteral       // its line prints nothing
	Never
)

// HoldsAt reports whether a finding at a place is to be trusted.
func (t Trust) HoldsAt(pos source.Pos) bool {
	if !pos.Known() {
		return false
	}
	before, after := pos.SplitLine()
	return t == Always || t == IfLiteral && !strings.Contains(before+after, "{{")
}

// String is the rule's name. No rule has none.
func (r *Rule) String() string {
	if r == nil {
		return ""
	}
	return r.Name
}

// InLint reports whether there is a rule, and lint reports it.
func (r *Rule) InLint() bool { return r != nil && r.Severity != "" }

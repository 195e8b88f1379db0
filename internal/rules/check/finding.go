package check

import (
	"strings"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/source"
)

// Finding is one rule at one place. Nothing in it is masked.
type Finding struct {
	Rule    *Rule
	Pos     source.Pos
	Message string
	Advice  string // what to do, in one line; it may be empty
	// Example shows what becomes of the value Sample. A part of a secret cannot be masked, so
	// it is shown only if Sample is none.
	Example, Sample string
	Repairs         []Repair // the candidates, best first

	// State and Subject tell it from the rule's other findings, on either side of a diff.
	State   *fleet.State
	Subject string
}

// Text is the message with its advice.
func (f *Finding) Text() string { return strings.TrimSuffix(f.Message+"; "+f.Advice, "; ") }

// About says which state has the finding, if any does, and which part of it.
func (f *Finding) About(state *fleet.State, subject string) { f.State, f.Subject = state, subject }

// Repair is an edit that may remove a hazard.
type Repair struct {
	Edit
	Needs Evidence
	Site  int // where the {{ }} starts, for a repair that needs Printing
	// Arguments are those of a file state that the edit rewrites. They may differ, where the file shows that nothing else does.
	Arguments []string
}

// Evidence is what a repair must be seen to do, besides leaving every result as it should be.
type Evidence uint8

// The kinds of evidence.
const (
	Nothing  Evidence = iota // it is equivalent by construction
	Reading                  // its file is read
	Printing                 // its {{ }} writes into YAML that loads
	Running                  // its expression is evaluated
	Agreeing                 // its expression has the same values on both sides
	Matching                 // as Agreeing, and the earlier side can run the original, to say what it meant
)

// Evaluated reports whether the evidence comes from watching an expression, which the edit then spans.
func (e Evidence) Evaluated() bool { return e >= Running }

// Replacing is the repair that puts text in place of a span.
func Replacing(span syntax.Span, text string, needs Evidence) Repair {
	return Repair{Edit: Edit{Span: span, Text: text}, Needs: needs}
}

// Source is the text of a span.
func Source(file *source.File, span syntax.Span) string { return file.Text[span.Start:span.End] }

// Operand is the text of an expression, in parentheses if a filter after it would take only a part.
func Operand(file *source.File, e syntax.Expr) string {
	text := Source(file, e.Bounds())
	switch e := e.(type) {
	case *syntax.Unary, *syntax.Binary, *syntax.Concat, *syntax.Compare, *syntax.Conditional, *syntax.Tuple:
		return "(" + text + ")"
	case *syntax.Filter:
		if e.IsTest {
			return "(" + text + ")"
		}
	}
	return text
}

// Describe is a failure's cause, with its hint if that is one line.
func Describe(err *source.Error) string {
	if hint, _, more := strings.Cut(err.Hint, "\n"); hint != "" && !more {
		return err.Err.Error() + "; " + hint
	}
	return err.Err.Error()
}

// Reporter collects the findings of one pass. Each gets the rule that is running.
type Reporter struct {
	Findings []Finding

	rule *Rule
}

// Report adds a finding, with the edits that may repair it, best first. The result may be completed until the next.
func (r *Reporter) Report(pos source.Pos, message string, repairs ...Repair) *Finding {
	r.Findings = append(r.Findings, Finding{Rule: r.rule, Pos: pos, Message: message, Repairs: repairs})
	return &r.Findings[len(r.Findings)-1]
}

package account

import "github.com/saltrender/saltrender/internal/source"

// Parts divides a template into what a run may reach or not. It is made once, when the template is compiled.
type Parts struct {
	File *source.File
	// Stretches nest, and each comes after those around it. The innermost one speaks for a byte.
	// Comments, and the whitespace that Jinja strips, lie in none.
	Stretches []Stretch
	Choices   []Choice
	Probes    int // their number
}

// Probe is a point that a render notes as it passes. They count from 0 in each template.
type Probe int

// Stretch is a part of a template that runs when its probe is passed.
type Stretch struct {
	Start, End int
	Kind       Kind
	Probe      Probe
}

// Kind is what a stretch holds.
type Kind uint8

// The kinds of stretch.
const (
	Text    Kind = iota
	Print        // a {{ }}
	Code         // a tag, or a part of an expression that may be skipped
	Divider      // an else or an end tag, which does nothing itself
)

// Choice is an if, as a tag or inline. It has a probe for each way out, also for an else that is not written.
type Choice struct {
	Offset int
	Ways   []Probe
}

// NewProbe adds a probe.
func (o *Parts) NewProbe() Probe {
	o.Probes++
	return Probe(o.Probes - 1)
}

// Writes reports whether a stretch is output: text or a print. A nil Stretch is not.
func (s *Stretch) Writes() bool { return s != nil && (s.Kind == Text || s.Kind == Print) }

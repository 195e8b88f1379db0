package value

import "github.com/saltrender/saltrender/internal/source"

// Tracer follows single values through a run. A run that has one gets its own compilation of each template.
type Tracer interface {
	// Given is told of the variables with which a template starts.
	Given(variables *Dict)
	// Evaluated is told of each expression, after its operands. It returns the result, or an equal value to use instead.
	Evaluated(Evaluation) Value
	// Printed is told of each {{ }}, by a site that has its value.
	Printed(site *source.Site)
	// Overrode is told of each entry that a merge or an update replaces. Where two maps are joined, both have the same value.
	Overrode(old, now Entry)
}

// Evaluation is one run of an expression. Its slices last only as long as the call.
type Evaluation struct {
	*Expression
	Operands []Value // those that were evaluated, in turn
	Result   Value
	Pieces   []source.Piece // the source map of a result that a macro or a block wrote
}

// Expression is a part of a template that gives a value.
type Expression struct {
	Pos  source.Pos // as an error or an account names it
	Kind ExpressionKind
	Name string // of a variable, a filter or a method
}

// ExpressionKind is how an expression comes by its value.
type ExpressionKind uint8

// The kinds of expression.
const (
	Operation ExpressionKind = iota // any that is not named below
	Constant
	Lookup // a variable, an attribute, or an item by a constant key
	ComputedLookup
	Call // also of a filter or a test
	InlineIf
)

// NoteOverride tells the tracer, if there is one, that an entry is about to replace dest's own.
func (rt *Runtime) NoteOverride(dest *Dict, now Entry) {
	if rt.Env.Tracer == nil {
		return
	}
	if old := dest.Entry(now.Key); old.Value != nil && old.Origin != now.Origin {
		rt.Env.Tracer.Overrode(old, now)
		if old.Key == now.Key {
			// Only the tracer can tell them apart, and it is to follow the later.
			dest.entries[dest.indexOf(now.Key)].key = now.Key
		}
	}
}

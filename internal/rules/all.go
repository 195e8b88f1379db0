// Package rules holds what lint reports, and the causes that diff gives for a difference between releases.
// Each rule is one value, in the file of its name.
package rules

import (
	"slices"

	"github.com/saltrender/saltrender/internal/rules/check"
)

// All lists the rules. Where several could claim a misprint, a failure or a difference, the first has it.
var All = []*check.Rule{
	// What a {{ }} prints.
	ContentsMap, RetypedString, BrokenString, DictView, UnicodePrefix, PythonRepr,
	// What changes silently.
	MaskedPillar, MultilineString, FloatDigits, DictOrder, VersionCheck, LoopScope, OperatorPrecedence, SLSPaths, SerializerOutput, PrintedCollection,
	IndentFilter, YAMLLoader, FileContents, RequisiteOrder,
	// What a release rejects.
	Python2Method, MissingFilter, MissingFunction, BytesValue, LeadingZero, PrivateAttribute, MixedTypes, ByteOrderMark,
	// What states name.
	MissingRequisite, MissingExtend, MissingInclude, MissingSource, RequisiteCycle, RequisiteGraph, RequisiteRules, NoFunction, MalformedRequisite,
	// What states do.
	RemovedModule, UnknownModule, WrongArgument, IgnoredArgument, InvalidValue, DeafListener, UnreadableFile, NoneInCommand,
	// What is not read as it was meant.
	UnevaluatedSlot, WipedPillar, MisplacedPipe, ImportedCiphertext, WindowsEscape,
	// What no other rule has.
	SyntaxError, RenderError,
}

// InLint lists the rules that lint reports.
func InLint() []*check.Rule {
	return slices.DeleteFunc(slices.Clone(All), func(rule *check.Rule) bool { return !rule.InLint() })
}

// Breaking lists the rules whose findings diff reports.
func Breaking() []*check.Rule {
	return slices.DeleteFunc(slices.Clone(All), func(rule *check.Rule) bool { return !rule.Breaks })
}

// OfFailure is the rule under which lint reports a failure.
func OfFailure(f *check.Failure) *check.Rule {
	return first(func(rule *check.Rule) bool { return rule.InLint() && rule.Fails != nil && rule.Fails(f) })
}

// CauseOfFailure is the hazard behind a failure that only one release has, or nil.
func CauseOfFailure(f *check.Failure) *check.Rule {
	return first(func(rule *check.Rule) bool { return !rule.LintOnly && rule.Fails != nil && rule.Fails(f) })
}

// CauseOf is the hazard behind a difference between two releases, or nil.
func CauseOf(c *check.Change) *check.Rule {
	return first(func(rule *check.Rule) bool { return rule.Explains != nil && rule.Explains(c) })
}

func first(claims func(*check.Rule) bool) *check.Rule {
	if at := slices.IndexFunc(All, claims); at >= 0 {
		return All[at]
	}
	return nil
}

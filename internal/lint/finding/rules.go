package finding

import (
	"slices"

	"github.com/saltrender/saltrender/internal/fleet/hazard"
)

// Severity is how much a rule matters.
type Severity string

// The severities.
const (
	Error   Severity = "error"   // Salt fails, or a value is corrupted
	Warning Severity = "warning" // the result changes, which may be harmless
)

var (
	grave = []*hazard.Rule{
		&hazard.PrintedCollection, &hazard.UnicodePrefix, &hazard.PythonRepr, &hazard.ContentsMap, &hazard.BrokenString,
		&hazard.MixedTypes, &hazard.BytesValue, &hazard.MissingFunction,
		&hazard.MissingRequisite, &hazard.MissingExtend, &hazard.MissingInclude, &hazard.MissingSource,
		&hazard.RequisiteCycle, &hazard.RenderError, &hazard.SyntaxError, &hazard.LeadingZero, &hazard.Python2Method,
		&hazard.DictView, &hazard.PrivateAttribute, &hazard.MissingFilter, &hazard.ByteOrderMark,
	}
	mild = []*hazard.Rule{&hazard.RetypedString, &hazard.DictOrder, &hazard.LoopScope, &hazard.OperatorPrecedence, &hazard.FloatDigits}
)

// Rules lists the hazards that lint reports.
func Rules() (all []hazard.Rule) {
	for _, rule := range slices.Concat(grave, mild) {
		all = append(all, *rule)
	}
	return all
}

// SeverityOf is empty for a hazard that lint does not report.
func SeverityOf(rule hazard.Rule) Severity {
	is := func(listed *hazard.Rule) bool { return *listed == rule }
	switch {
	case slices.ContainsFunc(grave, is):
		return Error
	case slices.ContainsFunc(mild, is):
		return Warning
	}
	return ""
}

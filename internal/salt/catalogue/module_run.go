package catalogue

import (
	"fmt"
	"slices"
	"strings"
)

// CheckNamedRun finds what is wrong with the older form of module.run, whose name is its function.
// That gives the function the arguments that it has parameters for, and drops the others.
func (c *Catalogue) CheckNamedRun(name string, arguments []string) (faults []*Fault) {
	if !strings.Contains(name, ".") {
		return []*Fault{{
			Problem: UnknownFunction, Function: name,
			message: fmt.Sprintf("module.run takes its name '%s' for the function to call", name),
			hint:    "give the function as its name, or else give it no arguments but functions and requisites",
		}}
	}
	f := c.find(Execution, name)
	if f.missing != nil {
		return []*Fault{f.missing}
	}
	keywords := make([]string, len(arguments))
	for i, argument := range arguments {
		keywords[i] = argument
		if bare := strings.TrimPrefix(argument, "m_"); isPrefixedInRun(bare) {
			keywords[i] = bare
		}
	}
	dropped := map[string]bool{}
	for _, keyword := range keywords {
		dropped[keyword] = true
	}
	missing := f.closestFit(0, keywords, dropped).missing
	for i, parameter := range missing {
		if isPrefixedInRun(parameter) {
			missing[i] = "m_" + parameter
		}
	}
	faults = c.faultsOf(Execution, name, keywords, mismatch{missing: missing})
	for _, keyword := range keywords {
		if f.signatures != nil && f.parameters[keyword] == 0 && keyword != "kwargs" && keyword != "args" &&
			(c.Takes(Execution, name, newName(name, keyword)) || c.isSlipForArgument(Execution, name, keyword, keywords)) {
			faults = append(faults, c.ignored(c.unknownArgument(Execution, name, keyword, keywords)))
		}
	}
	return faults
}

// isPrefixedInRun reports whether a parameter is written with m_, since a state has its own of that name.
func isPrefixedInRun(parameter string) bool {
	return slices.Contains([]string{"name", "names", "fun", "state", "saltenv"}, parameter)
}

package catalogue

import (
	"fmt"
	"slices"
)

// CheckTargeting finds what is wrong with the way in which a reaction, such as local.state.apply, chooses its minions.
// One that is open may have more arguments than these.
func (c *Catalogue) CheckTargeting(reaction string, arguments []string, open bool) (faults []*Fault) {
	if !open && !slices.Contains(arguments, "tgt") {
		faults = c.faultsOf(Execution, reaction, arguments, mismatch{missing: []string{"tgt"}})
	}
	// The client dropped the old name when salt.function did.
	if old := "expr_form"; slices.Contains(arguments, old) && c.Synonym("salt.function", old) == "" {
		hint := fmt.Sprintf("its name is now %s, without which the target is a glob", newName(reaction, old))
		faults = append(faults, c.ignored(&Fault{Function: reaction, Argument: old, hint: hint}))
	}
	return faults
}

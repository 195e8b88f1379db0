package dialect

import "strings"

// Names is a set of names, each between spaces, so that sets can be joined with + and compared.
type Names string

// Has reports whether a name is in the set.
func (n Names) Has(name string) bool { return strings.Contains(string(n), " "+name+" ") }

// namesIf is names, which have spaces between them, if the condition holds.
func namesIf(condition bool, names Names) Names {
	if !condition {
		return ""
	}
	return " " + names + " "
}

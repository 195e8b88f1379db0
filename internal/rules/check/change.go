package check

import (
	"regexp"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/fleet"
)

// Change is what diff knows of a difference between two releases. All but the dialects may be unknown.
type Change struct {
	From, To *dialect.Dialect
	// Before and After are the texts that differ.
	Before, After string
	// Misread says instead that After is printed text which one release's YAML loader took amiss.
	Misread bool
	// Place is where the template wrote them.
	Place
	// State is one that writes another file, although its arguments are the same.
	State *fleet.State
}

// OneHas reports whether a pattern shows in just one of the texts.
func (c *Change) OneHas(pattern *regexp.Regexp) bool {
	return c.Before != c.After && pattern.MatchString(c.Before) != pattern.MatchString(c.After)
}

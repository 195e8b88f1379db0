package memo

import (
	"regexp"
	"sync"
)

// Regexp compiles an expression when it is first needed, so that it adds nothing to start-up.
func Regexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

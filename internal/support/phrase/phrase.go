// Package phrase words the counts and lists that reports have in common.
package phrase

import (
	"fmt"
	"strconv"
	"strings"
)

// Count is a number with its noun, as in "2 minions".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Some lists the first few names, each as quote writes it, and counts the rest.
func Some(names []string, few int, quote func(string) string) string {
	var shown []string
	for _, name := range names[:min(len(names), few)] {
		shown = append(shown, quote(name))
	}
	if len(names) > few {
		return fmt.Sprintf("%s and %d more", strings.Join(shown, ", "), len(names)-few)
	}
	return strings.Join(shown, ", ")
}

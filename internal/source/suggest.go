package source

import (
	"fmt"
	"iter"
	"strings"

	"github.com/agnivade/levenshtein"
)

// DidYouMean is a hint naming the candidate closest to a misspelt name, or empty if none is close.
func DidYouMean(name string, candidates iter.Seq[string]) string {
	if nearest := Nearest(name, candidates); nearest != "" {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return ""
}

// Nearest is the candidate closest to a misspelt name, or empty if none is close.
func Nearest(name string, candidates iter.Seq[string]) string {
	best, bestDistance := "", min(len(name)/2, 2+len(name)/12)+1
	for candidate := range candidates {
		if candidate == name || max(len(candidate)-len(name), len(name)-len(candidate)) > bestDistance {
			continue
		}
		distance := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(candidate))
		if distance < bestDistance || distance == bestDistance && candidate < best {
			best, bestDistance = candidate, distance
		}
	}
	return best
}

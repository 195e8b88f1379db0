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
		if distance == 2 && swapsNeighbours(name, candidate) {
			distance = 1
		}
		if distance < bestDistance || distance == bestDistance && candidate < best {
			best, bestDistance = candidate, distance
		}
	}
	return best
}

// swapsNeighbours reports whether two words differ only in the order of two letters that stand side by side.
func swapsNeighbours(a, b string) bool {
	for i := range min(len(a), len(b)) - 1 {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}

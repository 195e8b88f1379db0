// Package sorted treats sorted lists as sets.
package sorted

import "slices"

// Union is a new list that has each name of a and b once.
func Union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

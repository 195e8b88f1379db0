// Package filters shares filters between Salt's Jinja and plain pongo2.
//
// Package renderer has all of Jinja's and Salt's filters without any set-up. Beyond that:
//
//   - [RegisterPongo2] gives pongo2 templates Salt's json, yaml, tojson and load_yaml.
//   - A filter that a program registers with pongo2.RegisterFilter can be used in Jinja, with one
//     argument at most, unless Jinja or Salt has one of that name. pongo2's own filters cannot,
//     since Salt would not know them.
//
// A pongo2 filter sees nil, bool, int, *big.Int, float64, string, []byte, time.Time, []any and
// map[string]any, or map[any]any if a key is not a string. It may return those, any other number,
// slice or map, a struct or a pointer. A Go map has no order, so its keys are sorted.
package filters

package dialect

import (
	"slices"
	"strconv"
	"strings"
)

// version is the numbers of one release of Salt, Python, Jinja or PyYAML.
type version []int

// since reports whether v is the given version or a later one.
func (v version) since(first ...int) bool { return slices.Compare(v, first) >= 0 }

// before reports whether v is earlier than the given version.
func (v version) before(next ...int) bool { return !v.since(next...) }

// patches gives, for some lines of Salt, the first patch release that has a behaviour.
type patches map[int]int

// never stands for the first patch release of a line that does not get the behaviour.
const never = 1 << 30

// sincePatch is since for Salt's lines that were maintained side by side, where 3006.9 is newer than 3007.1.
// A line that is not named has the behaviour if it follows one that is.
func (v version) sincePatch(first patches) bool {
	if patch, named := first[v[0]]; named {
		return v[1] >= patch
	}
	for line := range first {
		if v[0] > line {
			return true
		}
	}
	return false
}

func (v version) String() string {
	parts := make([]string, len(v))
	for i, n := range v {
		parts[i] = strconv.Itoa(n)
	}
	return strings.Join(parts, ".")
}

// parseVersion reads numbers with dots between them, and gives nil for any other text.
func parseVersion(text string) version {
	var v version
	for part := range strings.SplitSeq(text, ".") {
		n, err := strconv.ParseUint(part, 10, 16)
		if err != nil {
			return nil
		}
		v = append(v, int(n))
	}
	return v
}

// choose is the value of a behaviour that has two.
func choose[T any](condition bool, then, otherwise T) T {
	if condition {
		return then
	}
	return otherwise
}

// named is names if the condition holds, for building up a list of them.
func named(condition bool, names ...string) []string { return choose(condition, names, nil) }

package dialect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/support/memo"
)

// Named finds a dialect by its name, or by a release as the saltversion grain gives it.
// The empty name is the default. The same release always gives the same pointer, and any error is an *UnknownError.
func Named(name string) (*Dialect, error) {
	if name == "" {
		return Safe, nil
	}
	for _, d := range All {
		if d.Name == name || d.Release.Salt == name {
			return d, nil
		}
	}
	salt := parseVersion(name)
	for _, line := range patchedLines {
		if len(salt) == 2 && salt[0] == line.versions.salt[0] && salt.String() == name {
			return patchReleases.Get(name, line.patched), nil
		}
	}
	return nil, &UnknownError{Name: name, Nearest: nearest(salt)}
}

// patchedLines are those of which we know what each patch release changed.
var patchedLines = []*Dialect{Salt3006, Salt3007, Salt3008}

var patchReleases memo.Map[string, *Dialect]

// patched is another release of the same line, on the same Python and libraries.
func (d *Dialect) patched(release string) *Dialect {
	v := d.versions
	v.salt = parseVersion(release)
	patched := compose(d.Name, v)
	patched.Name = release
	return patched
}

// UnknownError is a name that is no dialect, or a release that we do not reproduce.
type UnknownError struct {
	Name string
	// Nearest are the releases on either side of it, if the name is a release.
	Nearest []*Dialect
}

func (e *UnknownError) Error() string {
	var names []string
	if len(e.Nearest) == 0 {
		for _, d := range All {
			names = append(names, d.Name)
		}
		return fmt.Sprintf("unknown dialect %q: choose one of %s, or a patch release such as 3006.9", e.Name, strings.Join(names, ", "))
	}
	for _, d := range e.Nearest {
		names = append(names, fmt.Sprintf("%s (Salt %s)", d.Name, d.Release.Salt))
	}
	verb := choose(len(names) == 1, "is", "are")
	return fmt.Sprintf("unknown dialect %q: the nearest %s %s", e.Name, verb, strings.Join(names, " and "))
}

func nearest(salt version) []*Dialect {
	if salt == nil {
		return nil
	}
	releases := All[:slices.Index(All, Safe)]
	next, _ := slices.BinarySearchFunc(releases, salt, func(d *Dialect, salt version) int {
		return slices.Compare(d.versions.salt, salt)
	})
	return releases[max(next-1, 0):min(next+1, len(releases))]
}

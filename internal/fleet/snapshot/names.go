package snapshot

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
)

// The folders, each for one kind of part.
const (
	pillarFolder   = "pillar"
	statesFolder   = "states"
	orderFolder    = "order"
	filesFolder    = "files"
	failuresFolder = "failures"
	digestsFolder  = "digests"
)

var folders = []string{pillarFolder, statesFolder, orderFolder, filesFolder, failuresFolder, digestsFolder}

const (
	extension   = ".yaml"
	longestSlug = 60
)

// slug is text as part of a file's name, on any system. It is only for people: a part says itself
// what it is of, so texts with one slug need no telling apart.
func slug(text string) string {
	s := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' || r == '.' || r == '-' {
			return r
		}
		return '_'
	}, strings.ToLower(text))
	if len(s) > longestSlug {
		s = s[:longestSlug/2] + s[len(s)-longestSlug/2:]
	}
	s = cmp.Or(strings.Trim(s, "._-"), "_")
	// Windows takes these for devices, with any extension.
	first, _, _ := strings.Cut(s, ".")
	if slices.Contains([]string{"con", "prn", "aux", "nul", "com", "lpt"}, strings.TrimRight(first, "0123456789")) {
		return "_" + s
	}
	return s
}

// stemFor is how the names of a subject's parts begin.
func stemFor(folder, subject string) string { return folder + "/" + slug(subject) }

// variantName names one of several parts with a stem after the first minion that has it.
// The copy counts those that would have the same name.
func variantName(stem, minion string, copies int) string {
	if copies > 1 {
		return stem + "@" + slug(minion) + "+" + strconv.Itoa(copies) + extension
	}
	return stem + "@" + slug(minion) + extension
}

func stemOf(name string) string {
	stem, _, _ := strings.Cut(strings.TrimSuffix(name, extension), "@")
	return stem
}

func isPartName(name string) bool {
	return slices.Contains(folders, path.Dir(name)) && path.Clean(name) == name && path.Ext(name) == extension && !strings.Contains(name, `\`)
}

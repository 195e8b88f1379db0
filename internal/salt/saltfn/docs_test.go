package saltfn

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/salt/saltfilters"
)

// releasesOf maps each entry that some release has to the page's words for those that have it.
func releasesOf(entries func(*dialect.Dialect) []string) map[string]string {
	var all []string
	having := map[string][]string{}
	for _, d := range dialect.All[:slices.Index(dialect.All, dialect.Safe)] {
		all = append(all, d.Name)
		for _, entry := range entries(d) {
			having[entry] = append(having[entry], d.Name)
		}
	}
	releases := map[string]string{}
	for entry, names := range having {
		switch count := len(names); {
		case count == len(all):
			releases[entry] = "all"
		case count > 1 && slices.Equal(names, all[len(all)-count:]):
			releases[entry] = "since " + names[0]
		case count > 1 && slices.Equal(names, all[:count]):
			releases[entry] = "up to " + names[count-1]
		default:
			releases[entry] = strings.Join(names, ", ")
		}
	}
	return releases
}

// documented reads the table under a heading, whose rows are entries in backquotes and then their releases.
func documented(page, heading string) map[string]string {
	_, section, _ := strings.Cut(page, "# "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n#")
	releases := map[string]string{}
	for _, row := range regexp.MustCompile("(?m)^\\| `(.*)` \\| (.*) \\|$").FindAllStringSubmatch(section, -1) {
		for entry := range strings.SplitSeq(row[1], "` `") {
			releases[entry] = row[2]
		}
	}
	return releases
}

func signatures(d *dialect.Dialect) (all []string) {
	for name, f := range registry(d) {
		all = append(all, name+"("+strings.Join(f.params, ", ")+")")
	}
	return all
}

func TestTheReferenceListsWhatEachReleaseHas(t *testing.T) {
	page, err := os.ReadFile("../../../docs/functions.md")
	if err != nil {
		t.Fatal(err)
	}
	for heading, entries := range map[string]func(*dialect.Dialect) []string{
		"Real functions": signatures,
		"Filters":        func(d *dialect.Dialect) []string { return slices.Collect(maps.Keys(saltfilters.For(d).Filters)) },
		"Tests":          func(d *dialect.Dialect) []string { return slices.Collect(maps.Keys(saltfilters.For(d).Tests)) },
		"Globals":        func(d *dialect.Dialect) []string { return slices.Collect(maps.Keys(saltfilters.For(d).Globals)) },
	} {
		listed := documented(string(page), heading)
		for entry, releases := range releasesOf(entries) {
			if listed[entry] != releases {
				t.Errorf("%s lacks: | `%s` | %s |", heading, entry, releases)
			}
			delete(listed, entry)
		}
		for entry := range listed {
			t.Errorf("%s lists %s, which no release has", heading, entry)
		}
	}
}

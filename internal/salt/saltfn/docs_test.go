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

// releasesOf maps each entry that some release has to the names of all those that have it.
func releasesOf(entries func(*dialect.Dialect) []string) map[string]string {
	releases := map[string]string{}
	for _, d := range []*dialect.Dialect{dialect.Salt2017, dialect.Salt2018, dialect.Salt3007} {
		for _, entry := range entries(d) {
			releases[entry] = strings.TrimPrefix(releases[entry]+", "+d.Name, ", ")
		}
	}
	for entry, names := range releases {
		if strings.Count(names, ",") == 2 {
			releases[entry] = "all"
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

package snapshot

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
)

const (
	indexName = "snapshot.yaml"
	// format is the version that this release writes. It reads that and every earlier one.
	format = 1
)

// Settings are what a snapshot was made for.
type Settings struct {
	Dialect     string
	SLS         []string // the highstate if empty
	ShowSecrets bool
}

func (s Settings) style() string {
	if s.ShowSecrets {
		return "in the dialect " + s.Dialect + " with --show-secrets"
	}
	return "in the dialect " + s.Dialect
}

func describeSLS(names []string) string {
	if len(names) == 0 {
		return "the highstate"
	}
	return "SLS " + strings.Join(names, ",")
}

// index says who has which parts.
type index struct {
	Settings
	groups []group
}

// group is the parts that exactly these minions have.
type group struct{ minions, parts []string }

func (x *index) encode() (string, error) {
	groups := value.NewList()
	for _, g := range x.groups {
		groups.Append(record(field{"minions", textList(g.minions)}, field{"parts", textList(g.parts)}))
	}
	return dump(record(
		field{"format", value.Int(format)},
		field{"dialect", text(x.Dialect)},
		field{"sls", textList(x.SLS)},
		field{"masked", value.Bool(!x.ShowSecrets)},
		field{"groups", groups},
	))
}

// checkFormat reads the version from the text alone, since nothing else about a later format is known.
func checkFormat(body string) error {
	for line := range strings.Lines(body) {
		var version int
		if _, err := fmt.Sscanf(line, "format: %d", &version); err == nil && version > format {
			return fmt.Errorf("it is in format %d, and this saltrender reads up to format %d: use a newer release", version, format)
		}
	}
	return nil
}

func decodeIndex(data *value.Dict) (*index, error) {
	if data.Get("format") != value.Int(format) {
		return nil, errors.New("it has no format that saltrender knows")
	}
	var r reader
	x := &index{Settings: Settings{
		Dialect: r.text(data, "dialect"), SLS: r.texts(data, "sls"), ShowSecrets: data.Get("masked") == value.Bool(false),
	}}
	for _, entry := range r.records(data, "groups") {
		g := group{r.texts(entry, "minions"), r.texts(entry, "parts")}
		if at := slices.IndexFunc(g.parts, func(name string) bool { return !isPartName(name) }); at >= 0 {
			return nil, fmt.Errorf("'%s' is not the name of a part", g.parts[at])
		}
		x.groups = append(x.groups, g)
	}
	return x, r.err
}

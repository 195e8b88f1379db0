package snapshot

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet/coverage"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/session"
)

const (
	indexName = "snapshot.yaml"
	// format is the version that this release writes. It reads that and every earlier one.
	format = 2
)

// Settings are what a snapshot was made for.
type Settings struct {
	Dialect     string
	SLS         []string // the highstate if empty
	ShowSecrets bool
	Topology    session.Topology
	Master      string // its release, where that is not the minions'
}

func (s Settings) style() string {
	style := "in the dialect " + s.Dialect
	if s.Topology == session.Master {
		style += strings.TrimSuffix(" with a master on "+s.Master, " on ")
	}
	if s.ShowSecrets {
		style += " with --show-secrets"
	}
	return style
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
	// ofFormat1 lists the minions whose results were masked by its rules, and have no digests.
	ofFormat1  []string
	unrendered coverage.Record // nil in format 1
}

// group is the parts that exactly these minions have.
type group struct{ minions, parts []string }

func (x *index) encode() (string, error) {
	groups := value.NewList()
	for _, g := range x.groups {
		groups.Append(record(field{"minions", textList(g.minions)}, field{"parts", textList(g.parts)}))
	}
	var ofFormat1 value.Value
	if len(x.ofFormat1) > 0 {
		ofFormat1 = textList(x.ofFormat1)
	}
	unrendered := &value.Dict{}
	for _, name := range slices.Sorted(maps.Keys(x.unrendered)) {
		unrendered.Set(text(name), text(strings.Join(x.unrendered[name], " ")))
	}
	return dump(record(
		field{"format", value.Int(format)},
		field{"dialect", text(x.Dialect)},
		field{"topology", textIfAny(string(x.Topology))},
		field{"master", textIfAny(x.Master)},
		field{"sls", textList(x.SLS)},
		field{"masked", value.Bool(!x.ShowSecrets)},
		field{"format_1", ofFormat1},
		field{"groups", groups},
		field{"unrendered", unrendered},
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
	version, _ := data.Get("format").(value.Int)
	if version < 1 || version > format {
		return nil, errors.New("it has no format that saltrender knows")
	}
	var r reader
	x := &index{Settings: Settings{
		Dialect: r.text(data, "dialect"), SLS: r.texts(data, "sls"), ShowSecrets: data.Get("masked") == value.Bool(false),
		Topology: cmp.Or(session.Topology(r.textIfAny(data, "topology")), session.Masterless), Master: r.textIfAny(data, "master"),
	}}
	r.demand(x.Topology == session.Master || x.Topology == session.Masterless, "topology", "master or masterless")
	if data.Get("format_1") != nil {
		x.ofFormat1 = r.texts(data, "format_1")
	}
	for _, entry := range r.records(data, "groups") {
		g := group{r.texts(entry, "minions"), r.texts(entry, "parts")}
		if at := slices.IndexFunc(g.parts, func(name string) bool { return !isPartName(name) }); at >= 0 {
			return nil, fmt.Errorf("'%s' is not the name of a part", g.parts[at])
		}
		x.groups = append(x.groups, g)
		if version == 1 {
			x.ofFormat1 = append(x.ofFormat1, g.minions...)
		}
	}
	if unrendered, recorded := data.Get("unrendered").(*value.Dict); recorded {
		x.unrendered = coverage.Record{}
		for name := range unrendered.Names() {
			x.unrendered[name] = strings.Fields(r.text(unrendered, name))
		}
	}
	return x, r.err
}

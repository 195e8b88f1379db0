// Package dialect describes each Salt release as data.
//
// Fields are named for the behaviour they select, never for a version. No other
// package compares releases, so supporting a new one means adding one literal here.
package dialect

import (
	"fmt"
	"strings"
)

// Dialect is everything that differs between the releases we reproduce.
type Dialect struct {
	Name string

	// SafeCollections prints maps, and lists that would not read back, as flow YAML.
	SafeCollections bool

	Release     Release
	Python      Python
	Jinja       Jinja
	Loader      Loader
	Serializers Serializers
	Builtins    Builtins
	SaltFilters SaltFilters
	Functions   Functions
	Rendering   Rendering
	Pillar      Pillar
	States      States
}

// Release is what a minion's version grains report.
type Release struct {
	Salt     string
	SaltInfo []int
	Python   [3]int
}

// Salt2017 is Salt 2017.7.8 on Python 2.7, Jinja 2.8 and PyYAML 3.11.
var Salt2017 = &Dialect{
	Name:        "2017.7",
	Release:     Release{Salt: "2017.7.8", SaltInfo: []int{2017, 7, 8, 0}, Python: [3]int{2, 7, 15}},
	Python:      python2,
	Jinja:       jinja2017,
	Loader:      loader2017,
	Serializers: serializers2017,
	Builtins:    builtins2017,
	SaltFilters: saltFilters2017,
	Functions:   functions2017,
	Rendering:   rendering2017,
	Pillar:      pillar2017,
	States:      states2017,
}

// Salt2018 is Salt 2018.3.5 on Python 2.7, Jinja 2.8 and PyYAML 3.11.
var Salt2018 = &Dialect{
	Name:        "2018.3",
	Release:     Release{Salt: "2018.3.5", SaltInfo: []int{2018, 3, 5, 0}, Python: [3]int{2, 7, 15}},
	Python:      python2,
	Jinja:       jinja2018,
	Loader:      loader2018,
	Serializers: serializers2018,
	Builtins:    builtins2018,
	SaltFilters: saltFilters2018,
	Functions:   functions2018,
	Rendering:   rendering2018,
	Pillar:      pillar2018,
	States:      states2018,
}

// Salt3007 is Salt 3007.1 on Python 3.10, Jinja 3.1 and PyYAML 6 with libyaml.
var Salt3007 = &Dialect{
	Name:        "3007",
	Release:     Release{Salt: "3007.1", SaltInfo: []int{3007, 1}, Python: [3]int{3, 10, 22}},
	Python:      python3,
	Jinja:       jinja3007,
	Loader:      loader3007,
	Serializers: serializers3007,
	Builtins:    builtins3007,
	SaltFilters: saltFilters3007,
	Functions:   functions3007,
	Rendering:   rendering3007,
	Pillar:      pillar3007,
	States:      states3007,
}

// Safe is the default: Salt3007, except that collections become text that YAML reads back.
var Safe = func() *Dialect {
	safe := *Salt3007
	safe.Name, safe.SafeCollections = "safe", true
	safe.Rendering.RefusesUndecodable = true
	return &safe
}()

// All lists the dialects, oldest first and the default last.
var All = []*Dialect{Salt2017, Salt2018, Salt3007, Safe}

// Named finds a dialect by its name or its exact release. The empty name is the default.
func Named(name string) (*Dialect, error) {
	if name == "" {
		return Safe, nil
	}
	names := make([]string, len(All))
	for i, d := range All {
		if d.Name == name || d.Release.Salt == name {
			return d, nil
		}
		names[i] = d.Name
	}
	return nil, fmt.Errorf("unknown dialect %q: choose one of %s", name, strings.Join(names, ", "))
}

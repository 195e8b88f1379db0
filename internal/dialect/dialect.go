// Package dialect describes each Salt release as data.
//
// A release is four versions: those of Salt, Python, Jinja and PyYAML. Each behaviour is a field,
// named for what it selects, and states once the versions of its component in which it holds.
// No other package compares versions.
package dialect

// The releases that were recorded, with the versions of Salt, Python, Jinja and PyYAML.
var (
	Salt2017 = compose("2017.7", versions{version{2017, 7, 8}, version{2, 7, 15}, version{2, 8}, version{3, 11}})
	Salt2018 = compose("2018.3", versions{version{2018, 3, 5}, version{2, 7, 15}, version{2, 8}, version{3, 11}})
	Salt2019 = compose("2019.2", versions{version{2019, 2, 8}, version{2, 7, 15}, version{2, 10, 3}, version{3, 13}})
	Salt3004 = compose("3004", versions{version{3004, 2}, version{3, 9, 23}, version{2, 11, 3}, version{5, 4, 1}})
	Salt3006 = compose("3006", versions{version{3006, 27}, version{3, 11, 17}, version{3, 1, 6}, version{6, 0, 3}})
	Salt3007 = compose("3007", versions{version{3007, 1}, version{3, 10, 22}, version{3, 1, 6}, version{6, 0, 3}})
	Salt3008 = compose("3008", versions{version{3008, 2}, version{3, 14, 8}, version{3, 1, 6}, version{6, 0, 3}})
)

// Safe is the default: Salt3007, except that collections become text that YAML reads back.
var Safe = func() *Dialect {
	safe := *Salt3007
	safe.Name, safe.SafeCollections = "safe", true
	safe.Rendering.RefusesUndecodable = true
	return &safe
}()

// All lists the dialects that have a name of their own, oldest first and the default last.
var All = []*Dialect{Salt2017, Salt2018, Salt2019, Salt3004, Salt3006, Salt3007, Salt3008, Safe}

// Dialect is everything that differs between the releases we reproduce.
type Dialect struct {
	// Name is what --salt calls it.
	Name    string
	Release Release

	// SafeCollections prints maps, and lists that would not read back, as flow YAML.
	SafeCollections bool

	Python      Python
	Jinja       Jinja
	Builtins    Builtins
	Templates   Templates
	PyYAML      PyYAML
	Loader      Loader
	Serializers Serializers
	SaltFilters SaltFilters
	Functions   Functions
	FileServer  FileServer
	Rendering   Rendering
	Pillar      Pillar
	States      States
	Master      Master
	Calls       Calls
	Edits       Edits

	versions versions
}

// Release is what a minion's version grains report.
type Release struct {
	Salt     string
	SaltInfo []int
	Python   []int
	// Line is the name of the dialect that the release is, or is a patch release of.
	Line string
}

type versions struct{ salt, python, jinja, pyyaml version }

func compose(line string, v versions) *Dialect {
	release := Release{Salt: v.salt.String(), SaltInfo: v.salt, Python: v.python, Line: line}
	if v.salt.before(3000) {
		release.SaltInfo = []int{v.salt[0], v.salt[1], v.salt[2], 0}
	}
	return &Dialect{
		Name:        line,
		Release:     release,
		Python:      pythonOf(v.python),
		Jinja:       jinjaOf(v.jinja, v.python),
		Builtins:    builtinsOf(v.jinja),
		Templates:   templatesOf(v.salt),
		PyYAML:      pyyamlOf(v.pyyaml),
		Loader:      loaderOf(v.salt),
		Serializers: serializersOf(v.salt, v.python),
		SaltFilters: saltFiltersOf(v.salt, v.python),
		Functions:   functionsOf(v.salt),
		FileServer:  fileServerOf(v.salt, v.python),
		Rendering:   renderingOf(v.salt),
		Pillar:      pillarOf(v.salt),
		States:      statesOf(v.salt),
		Calls:       callsOf(v.salt),
		Edits:       editsOf(v.salt),
		Master:      masterOf(v.salt),
		versions:    v,
	}
}

package highstate

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// firstAutoOrder is the order of the first state that gives none.
const firstAutoOrder = 10000

// unit is one SLS under one name.
type unit struct {
	RenderedSLS
	problems
	asked      slsEntry
	states     *value.Dict // its own IDs
	extensions *value.List // nil if it has no extend
	exclusions *value.List // nil if it has no exclude
	includers  *lineage    // nil unless it was included, in a dialect that records this
	number     int         // its index among the units; those that it included follow, up to end
	end        int
	changes    []Change // of its states, in a traced run
}

// Type lets a unit be held in a Dict, which is what can be keyed by an ID.
func (*unit) Type() string { return "sls" }

func (u *unit) posOf(id value.Value) source.Pos { return place{u.states, id}.or(u.File.At(0)) }

// lineage is the names of the SLS files that led to another, innermost first. A chain of
// includes fills one buffer from its end, so that long chains take no more room than their files.
type lineage struct {
	buffer []value.Value
	start  int
}

func (l *lineage) names() []value.Value { return l.buffer[l.start:] }

func (l *lineage) through(name value.Value) *lineage {
	if l == nil {
		return &lineage{buffer: []value.Value{name}}
	}
	longer := *l
	if l.start == 0 || l.buffer[l.start-1] != nil {
		longer.start = len(l.names())
		longer.buffer = slices.Clip(append(make([]value.Value, longer.start, 2*longer.start), l.names()...))
	}
	longer.start--
	longer.buffer[longer.start] = name
	return &longer
}

// loader renders SLS files into a Result.
type loader struct {
	*Result
	problems
	selected  []selection
	seen      map[[2]string]bool // by environment and name
	readings  map[string]int     // by path
	nextOrder int
	stopped   bool
}

// compileNamed renders SLS names and globs from the job's environment.
func (j *job) compileNamed(names []value.Value) (*Result, error) {
	if value.IsNone(j.option(j.rt.Rendering.EnvOption)) {
		j.setOption(j.rt.Rendering.EnvOption, j.text(baseEnv))
	}
	chosen := selection{env: j.env()}
	for _, name := range names {
		chosen.entries = append(chosen.entries, slsEntry{name: name})
	}
	return j.compile([]selection{chosen})
}

func (j *job) compile(selected []selection) (*Result, error) {
	l := &loader{Result: j.newResult(), selected: selected, seen: map[[2]string]bool{}, readings: map[string]int{}, nextOrder: firstAutoOrder}
	for _, chosen := range selected {
		for _, asked := range chosen.entries {
			l.loadEntry(chosen.env, asked)
		}
	}
	for _, u := range l.units {
		u.Err = u.err()
		l.add(u.Err)
	}
	return l.Result, l.err()
}

func (l *loader) loadEntry(env string, asked slsEntry) {
	if !isText(asked.name) {
		l.addf(asked.pos(), "'%s' is not an SLS name", l.show(asked.name))
		return
	}
	if !l.serves(env) {
		l.add(l.unknownEnv(asked.pos(), env))
		return
	}
	for _, name := range l.expand(env, textOf(asked.name)) {
		start := len(l.units)
		l.load(env, name, asked, nil)
		l.merge(l.units[start:])
	}
}

func (l *loader) unknownEnv(pos source.Pos, env string) error {
	return l.missing(pos, source.Errorf(pos, "there is no environment '%s'", env), env, slices.Values(l.envs),
		"the environments are: "+strings.Join(l.envs, ", "))
}

func (l *loader) missingSLS(asked slsEntry, env, name string) error {
	others := lazily(func() []string { return l.minion.Files.States(env) })
	return l.missing(asked.pos(), &MissingSLSError{Name: name, Env: env}, name, others,
		"if it belongs to a formula, add the formula's folder with --file-root")
}

// load renders an SLS, unless it has been, and then what it includes.
func (l *loader) load(env, name string, asked slsEntry, includers *lineage) {
	if l.seen[[2]string{env, name}] || l.stopped {
		return
	}
	l.seen[[2]string{env, name}] = true
	u := &unit{RenderedSLS: RenderedSLS{Name: name, Env: env}, asked: asked, includers: includers, number: len(l.units)}
	l.units = append(l.units, u)
	if data := l.read(u, asked); data != nil {
		includes := l.declare(u, data)
		if l.rt.States.RecordsIncluders && len(includes) > 0 {
			includers = includers.through(l.text(name))
		}
		for _, include := range includes {
			l.include(u, include, includers)
		}
		l.number(u)
	}
	u.end = len(l.units)
}

// read is nil for an SLS that fails or is empty.
func (l *loader) read(u *unit, asked slsEntry) *value.Dict {
	file, err := l.minion.Files.ReadSLS(u.Env, u.Name)
	if errors.Is(err, fs.ErrNotExist) {
		u.add(l.missingSLS(asked, u.Env, u.Name))
		return nil
	}
	if err == nil {
		err = l.countReading(file)
	}
	if err != nil {
		u.add(source.Place(asked.pos(), err))
		return nil
	}
	loaded, err := l.render(file, u.Env, u.Name)
	u.File, u.Text = file, loaded.Text
	switch {
	case err != nil:
		u.add(err)
		l.stopped = l.rt.Budget.Context().Err() != nil
		return nil
	case dictOf(loaded.Data) == nil && value.Truthy(loaded.Data):
		u.addf(file.At(0), "the SLS '%s' renders to a %s, not to a map of IDs", u.Name, loaded.Data.Type())
	}
	return dictOf(loaded.Data)
}

// countReading stops a file that keeps including itself under new spellings of its name.
func (l *loader) countReading(file *source.File) error {
	l.readings[file.Path]++
	if l.readings[file.Path] <= l.rt.Budget.Limits.Depth {
		return nil
	}
	l.stopped = true
	return value.LimitExceeded.New("%s is included under more than %d names", file.Name, l.rt.Budget.Limits.Depth)
}

func (l *loader) include(u *unit, asked slsEntry, includers *lineage) {
	env, named := u.Env, asked.name
	if qualified := dictOf(named); qualified != nil {
		var key value.Value
		key, named = popLast(qualified.Clone())
		env = l.show(key)
	}
	name, isName := value.AsString(named)
	if !isName {
		u.addf(asked.pos(), "the include '%s' is not an SLS name", l.show(asked.name))
		return
	}
	if !l.serves(env) || !l.lists(env) && !l.rt.States.DynamicEnvIncludes {
		u.add(l.unknownEnv(asked.pos(), env))
		return
	}
	name, inside := u.absolute(name)
	if !inside {
		u.addf(asked.pos(), "the relative include '%s' goes above the top of the tree", textOf(named))
		return
	}
	if !slices.ContainsFunc(l.selected, func(s selection) bool { return s.env == env }) && len(l.available(env, name)) == 0 {
		u.add(l.missingSLS(asked, env, name))
		return
	}
	// Salt expands a glob in the includer's environment, even to read from another.
	for _, target := range l.expand(u.Env, name) {
		l.load(env, target, asked, includers)
	}
}

// absolute resolves the leading dots of an include.
func (u *unit) absolute(include string) (name string, inside bool) {
	rest := strings.TrimLeft(include, ".")
	levels := len(include) - len(rest)
	if levels == 0 {
		return include, true
	}
	parts := strings.Split(u.Name, ".")
	if strings.HasSuffix("/"+u.File.Name, "/init.sls") {
		parts = append(parts, "init")
	}
	if levels > len(parts) {
		return "", false
	}
	return strings.Join(append(parts[:len(parts)-levels], rest), "."), true
}

// merge adds an SLS, and those that it included, to the high data.
func (l *loader) merge(units []*unit) {
	for _, u := range units {
		if u.extensions != nil {
			l.listUnder(extendKey).Append(u.extensions.Items...)
		}
	}
	for _, u := range units {
		if u.exclusions != nil {
			l.listUnder(excludeKey).Append(u.exclusions.Items...)
		}
	}
	states := 0
	for _, u := range units {
		states += u.states.Len()
	}
	l.high.Reserve(states)
	l.homes.Reserve(states)
	for _, u := range units {
		for e := range u.states.Entries() {
			if earlier := l.homeOf(e.Key); earlier != nil {
				l.conflict(e.Key, earlier, u)
			}
			l.high.Put(e)
			l.homes.Set(e.Key, u)
		}
	}
}

func (r *Result) listUnder(key string) *value.List {
	list, exists := r.high.Get(key).(*value.List)
	if !exists {
		list = value.NewList()
		r.high.Set(r.text(key), list)
	}
	return list
}

func (l *loader) conflict(id value.Value, earlier, later *unit) {
	if same, _ := l.rt.Equal(earlier.states.Find(id), later.states.Find(id)); same {
		return
	}
	later.addf(later.posOf(id), "conflicting ID '%s': it is declared in both %s:%s and %s:%s", l.show(id), earlier.Env, earlier.Name, later.Env, later.Name).
		WithNote(earlier.posOf(id), "first declared at").
		WithHint("IDs must be unique across all SLS files: rename one, or change the first through extend")
}

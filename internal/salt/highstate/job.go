package highstate

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/render"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
	"github.com/saltrender/saltrender/internal/source"
)

const baseEnv = "base"

// job is one call of a state function. As in Salt it has its own options and grains,
// so what its templates do to them does not outlast it.
type job struct {
	templateUses
	pipeline    *render.Pipeline
	rt          *value.Runtime
	minion      *saltfn.Minion
	seenBySLS   *saltfn.Minion
	envs        []string
	suggestions int
}

func newJob(p *render.Pipeline) (*job, error) {
	minion := *p.Minion()
	minion.InGetTemplate = false
	j := &job{pipeline: p, rt: p.Runtime(), minion: &minion}
	grains, err := j.rt.DeepCopy(minion.Grains)
	if err != nil {
		return j, err
	}
	minion.Opts, minion.Grains = minion.StateOptions(), dictOf(grains)
	j.setOption("grains", grains)
	j.setOption("state_top", value.Str("salt://"+j.topFile()))
	j.envs = j.environments()
	if j.rt.States.DecodesPillar {
		return j, j.checkDecodable(minion.Pillar)
	}
	return j, nil
}

// checkDecodable fails on a byte string that is not UTF-8, at its key.
func (j *job) checkDecodable(data value.Value) error {
	if text, isBytes := data.(value.ByteStr); isBytes && !utf8.ValidString(string(text)) {
		return value.UnicodeError.New("salt-call --local of Salt %s cannot compile states while pillar holds binary data", j.rt.Release.Salt).
			WithAdvice("keep it as base64 text, and decode it where it is used")
	}
	if isScalar(data) {
		return nil
	}
	if err := j.rt.Budget.Enter(); err != nil {
		return err
	}
	defer j.rt.Budget.Leave()
	for key, v := range dictOf(data).All() {
		if err := j.checkDecodable(v); err != nil {
			return source.Place(dictOf(data).PosOf(key), err)
		}
	}
	for _, item := range itemsOf(data) {
		if err := j.checkDecodable(item); err != nil {
			return err
		}
	}
	return nil
}

// render sends an SLS or a top file through its pipe. The job's options must be final by then.
func (j *job) render(file *source.File, env, sls string) (render.Loaded, error) {
	if j.seenBySLS == nil {
		own := *j.minion
		own.Behind, own.Opts, j.seenBySLS = j.minion, own.Opts.Clone(), &own
		switch {
		case j.rt.States.RenderersShareGrains:
			j.minion.BorrowsGrains = true
			own.Pillar = dictOf(value.Clone(own.Pillar))
			own.Opts.Set(j.text("pillar"), own.Pillar)
		case j.rt.States.RenderersCopyData:
			own.Opts.Set(j.text("grains"), own.Grains)
			own.Opts.Set(j.text("pillar"), own.Pillar)
			own.Opts = dictOf(value.Clone(own.Opts))
			own.Grains, own.Pillar = dictOf(own.Opts.Get("grains")), dictOf(own.Opts.Get("pillar"))
		}
	}
	return j.pipeline.Load(saltfn.Document{File: file, Env: env, SLS: sls, Minion: j.seenBySLS})
}

// call runs a function as Salt's own code does, which no mock stands in for.
func (j *job) call(function string, args value.Args) (value.Value, error) {
	unmocked := *j.minion
	unmocked.Mocks = nil
	return unmocked.Call(function, args)
}

// text is a string as Salt's own code would make it.
func (j *job) text(text string) value.Value {
	if !value.IsASCII(text) {
		return value.Str(text)
	}
	return convert.Literal(j.rt, text)
}

// show is a value's text for a name or a message.
func (j *job) show(v value.Value) string {
	if text, ok := value.AsString(v); ok || v == nil {
		return text
	}
	text, err := j.rt.PyStr(v)
	if err != nil {
		return "<" + v.Type() + ">"
	}
	return text
}

func (j *job) option(name string) value.Value { return j.minion.Opts.Get(name) }

func (j *job) optionOr(name string, fallback value.Value) value.Value {
	if v := j.option(name); v != nil {
		return v
	}
	return fallback
}

func (j *job) setOption(name string, v value.Value) { j.minion.Opts.Set(j.text(name), v) }

// env is the environment that the job is confined to, or empty.
func (j *job) env() string {
	if env := j.option(j.rt.Rendering.EnvOption); value.Truthy(env) {
		return j.show(env)
	}
	return ""
}

func (j *job) topFile() string {
	name := textOf(j.optionOr("state_top", value.Str("top.sls")))
	if inRoots, isURL := strings.CutPrefix(name, "salt://"); isURL {
		return inRoots
	}
	return strings.TrimPrefix(name, "/")
}

// environments lists those whose top files are read, in order.
func (j *job) environments() []string {
	served := j.minion.Files.Envs()
	var candidates []string
	order := itemsOf(j.option("env_order"))
	for _, env := range order {
		if slices.Contains(served, j.show(env)) {
			candidates = append(candidates, j.show(env))
		}
	}
	if len(order) == 0 {
		candidates = slices.Concat([]string{baseEnv}, slices.Collect(dictOf(j.option("file_roots")).Names()), served)
	}
	var envs []string
	for _, env := range candidates {
		if !slices.Contains(envs, env) {
			envs = append(envs, env)
		}
	}
	return envs
}

// lists reports whether an environment is configured by its own name.
func (j *job) lists(env string) bool {
	return slices.Contains(j.envs, env) || j.rt.States.AlwaysListsBase && env == baseEnv
}

// serves reports whether SLS files can come from an environment.
func (j *job) serves(env string) bool {
	return j.lists(env) || j.rt.States.DynamicEnv && j.lists(envKey)
}

// available lists the SLS names of an environment that a glob matches.
func (j *job) available(env, glob string) []string {
	matching := j.minion.Files.MatchingStates(env, glob)
	if j.rt.States.GlobsInPathOrder {
		slices.SortFunc(matching, func(a, b fileroots.SLS) int { return strings.Compare(a.File, b.File) })
	}
	return fileroots.Names(matching)
}

// expand is the SLS names that a glob matches, or else the glob as a name.
func (j *job) expand(env, glob string) []string {
	if strings.ContainsAny(glob, fileroots.GlobCharacters) {
		if names := j.available(env, glob); len(names) > 0 {
			return names
		}
	}
	return []string{glob}
}

// disabled reports whether the minion's configuration turns off a kind of requisite.
func (j *job) disabled(kind string) bool {
	return j.rt.States.Requisites.CanBeDisabled &&
		slices.Contains(oneOrMany(j.option("disabled_requisites")), value.Value(value.Str(kind)))
}

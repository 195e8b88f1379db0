package highstate

import (
	"errors"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/render"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
	"github.com/saltrender/saltrender/internal/source"
)

// function is one function of Salt's state module.
type function struct {
	name        string
	params      value.Params
	takesPillar bool
	run         func(*job, value.Args) (value.Value, error)
}

// Functions is Salt's state module, as the release has it. Those that would apply states run only with mock=True.
func Functions(p *render.Pipeline) map[string]*value.Builtin {
	states := p.Runtime().States
	whole, named := value.Params{"queue?", "**"}, value.Params{"mods", "test?", "queue?", "**"}
	functions := []function{
		{"state.show_top", whole, false, showTop},
		{"state.show_highstate", whole, true, showHighstate},
		{"state.show_lowstate", whole, false, showLowstate},
		{"state.show_sls", named, true, showSLS},
		{"state.show_low_sls", named, states.LowSLSTakesPillar, showLowSLS},
		{"state.apply", value.Params{"mods?", "**"}, true, apply},
		{"state.sls", value.Params{"mods", "test?", "exclude?", "queue?", "sync_mods?", "**"}, true, applySLS},
		{"state.highstate", value.Params{"test?", "queue?", "**"}, true, applyHighstate},
	}
	if states.ListsStates {
		functions = append(functions,
			function{"state.show_states", whole, false, showStates},
			function{"state.sls_exists", named, true, slsExists},
			function{"state.id_exists", value.Params{"ids", "mods", "test?", "queue?", "**"}, true, idExists},
		)
	}
	byName := make(map[string]*value.Builtin, len(functions))
	for _, f := range functions {
		run := func(_ *value.Runtime, args value.Args) (value.Value, error) { return f.call(p, args) }
		byName[f.name] = &value.Builtin{Name: f.name, Params: f.params, Run: run}
	}
	return byName
}

func (f function) call(p *render.Pipeline, args value.Args) (value.Value, error) {
	// A template can call these functions, and so reach itself.
	if err := p.Runtime().Budget.Enter(); err != nil {
		return nil, err
	}
	defer p.Runtime().Budget.Leave()
	j, err := newJob(p)
	if err == nil {
		err = j.chooseEnvs(args)
	}
	if err == nil {
		err = j.choosePillar(args, f.takesPillar)
	}
	if err != nil {
		return nil, err
	}
	if index := slices.Index(f.params, "test?"); index >= 0 {
		j.chooseTest(args.At(index))
	}
	result, err := f.run(j, args)
	if err == nil || refused(err) {
		return result, err
	}
	var listed saltfn.ListedErrors
	for _, failure := range source.Split(err) {
		listed = append(listed, failure)
	}
	return nil, listed
}

// refused reports whether any of the failures is our own, where Salt would have gone on.
func refused(err error) bool {
	return slices.ContainsFunc(source.Split(err), func(failure *source.Error) bool { return convert.Refused(failure) })
}

func (j *job) chooseTest(test value.Value) {
	if !value.IsNone(test) {
		j.setOption("test", test)
	}
}

func (j *job) chooseEnvs(args value.Args) error {
	if args.Keyword("localconfig") != nil {
		return value.Unsupported.New("the localconfig argument is not supported").WithAdvice("name the configuration with --config-dir")
	}
	locks, env, pillarEnv := j.rt.States.LocksEnv, args.Keyword("saltenv"), args.Keyword("pillarenv")
	if !value.IsNone(env) && locks && value.Truthy(j.option("lock_saltenv")) && j.show(env) != j.env() {
		return value.SaltError.New("lock_saltenv is enabled, so saltenv cannot be changed")
	}
	if env != nil && (env != value.None || !locks) {
		j.setOption(j.rt.Rendering.EnvOption, env)
	}
	if locks && !value.Truthy(pillarEnv) && (pillarEnv != nil || value.Truthy(j.option("pillarenv_from_saltenv"))) {
		pillarEnv = env
		if env == nil {
			pillarEnv = value.None
		}
	}
	if !value.IsNone(pillarEnv) && !isText(pillarEnv) {
		pillarEnv = j.text(j.show(pillarEnv))
	}
	if pillarEnv != nil {
		j.setOption("pillarenv", pillarEnv)
	}
	return nil
}

// choosePillar compiles the pillar again if the call names another environment for it, or adds to it.
func (j *job) choosePillar(args value.Args, takesPillar bool) error {
	var override *value.Dict
	if given := args.Keyword("pillar"); takesPillar && !value.IsNone(given) {
		if !value.IsNone(args.Keyword("pillar_enc")) {
			return value.Unsupported.New("an encrypted pillar argument is not supported")
		}
		override = dictOf(given)
		if override == nil {
			return convert.WrongType(given, "the pillar argument", "a map")
		}
	}
	pillarEnv := j.optionOr("pillarenv", value.None)
	moved := j.option("pillarenv") != nil && mapKey(pillarEnv) != mapKey(j.pipeline.Minion().Opts.Get("pillarenv"))
	// A master may choose the pillar by the saltenv.
	moved = moved || j.minion.FromMaster != nil && mapKey(j.option(j.rt.Rendering.EnvOption)) != mapKey(j.pipeline.Minion().Opts.Get(j.rt.Rendering.EnvOption))
	if moved || override.Len() > 0 {
		if err := j.recompilePillar(saltfn.PillarRequest{Saltenv: j.option(j.rt.Rendering.EnvOption), Pillarenv: pillarEnv, Override: override}); err != nil {
			return err
		}
	}
	if value.Truthy(args.Keyword("force")) {
		return nil
	}
	return j.minion.PillarFailure(j.minion.Pillar)
}

func (j *job) recompilePillar(request saltfn.PillarRequest) error {
	pillar, err := j.minion.Session.CompilePillar(j.minion, request)
	if err != nil {
		return err
	}
	if request.Override.Len() > 0 {
		merged, err := saltdata.Merge(j.rt, pillar, request.Override, saltdata.StrategyOf(j.minion.Opts))
		if err != nil {
			return err
		}
		pillar = dictOf(merged)
	}
	j.minion.Pillar = pillar
	j.setOption("pillar", pillar)
	return nil
}

// split reads a list, or names with commas between them.
func (j *job) split(names value.Value) []value.Value {
	if list, isList := names.(*value.List); isList {
		return list.Items
	}
	var items []value.Value
	for name := range strings.SplitSeq(j.show(names), ",") {
		if j.rt.States.TrimsNames {
			name = strings.TrimSpace(name)
		}
		items = append(items, j.text(name))
	}
	return items
}

func showTop(j *job, _ value.Args) (value.Value, error) {
	selected, err := j.selectByTop(forgivenTop)
	if err != nil {
		return nil, err
	}
	top := j.rt.NewDict(value.Ordered)
	for _, chosen := range selected {
		names := value.NewList()
		for _, asked := range chosen.entries {
			names.Append(asked.name)
		}
		top.Set(j.text(chosen.env), names)
	}
	return top, nil
}

func showHighstate(j *job, _ value.Args) (value.Value, error) {
	result, err := j.compileTop(forgivenTop)
	if err != nil {
		return nil, err
	}
	return result.High(), nil
}

// compileChecked is what the functions that show named SLS files have in common.
func (j *job) compileChecked(names value.Value) (*Result, error) {
	result, err := j.compileNamed(j.split(names))
	return result, errors.Join(err, result.verify(result.high))
}

func showSLS(j *job, args value.Args) (value.Value, error) {
	result, err := j.compileChecked(args.At(0))
	if err != nil {
		return nil, err
	}
	return result.High(), nil
}

func slsExists(j *job, args value.Args) (value.Value, error) {
	_, err := j.compileChecked(args.At(0))
	if refused(err) {
		return nil, err
	}
	return value.Bool(err == nil), nil
}

func (j *job) lowSLS(names value.Value) (*value.List, error) {
	result, err := j.compileChecked(names)
	if err != nil {
		return nil, err
	}
	l := &lowering{Result: result, high: result.high}
	chunks := l.makeChunks()
	return result.lowData(chunks, l.err())
}

func showLowSLS(j *job, args value.Args) (value.Value, error) { return j.lowSLS(args.At(0)) }

func idExists(j *job, args value.Args) (value.Value, error) {
	low, err := j.lowSLS(args.At(1))
	if err != nil {
		return nil, err
	}
	ids := distinctValues(low, idKey)
	return value.Bool(!slices.ContainsFunc(j.split(args.At(0)), func(id value.Value) bool { return ids.Find(id) == nil })), nil
}

func (j *job) lowstate() (*value.List, error) {
	result, err := j.compileTop(looseTop)
	if err != nil {
		return nil, err
	}
	return result.lowData(result.Chunks())
}

func showLowstate(j *job, _ value.Args) (value.Value, error) { return j.lowstate() }

func showStates(j *job, _ value.Args) (value.Value, error) {
	low, err := j.lowstate()
	if err != nil {
		return nil, err
	}
	return value.NewList(distinctValues(low, slsKey).Keys()...), nil
}

// distinctValues has as its keys the values that the chunks have for one argument.
func distinctValues(low *value.List, argument string) *value.Dict {
	values := &value.Dict{}
	for _, data := range low.Items {
		values.Set(dictOf(data).Get(argument), value.None)
	}
	return values
}

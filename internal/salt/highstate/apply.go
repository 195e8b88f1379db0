package highstate

import (
	"cmp"
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
)

func apply(j *job, args value.Args) (value.Value, error) {
	j.chooseTest(args.Keyword("test"))
	if !value.Truthy(args.At(0)) {
		return applyHighstate(j, args)
	}
	return applySLS(j, args)
}

func requireMock(args value.Args) error {
	if value.Truthy(args.Keyword("mock")) {
		return nil
	}
	return value.Unsupported.New("saltrender never applies states").WithAdvice(
		"add mock=True to list them in the order they would run,\nor see what they hold with `saltrender show` and `saltrender files`")
}

func applySLS(j *job, args value.Args) (value.Value, error) {
	if err := requireMock(args); err != nil {
		return nil, err
	}
	result, err := j.compileNamed(j.split(args.At(0)))
	if err != nil {
		return nil, err
	}
	return result.mockRun(cmp.Or(args.At(2), args.Keyword("exclude")))
}

func applyHighstate(j *job, args value.Args) (value.Value, error) {
	if err := requireMock(args); err != nil {
		return nil, err
	}
	selected, err := j.selectByTop(forgivenTop)
	if err != nil {
		return nil, err
	}
	if len(selected) == 0 {
		return j.noStates(j.rt.States.NoTopComment), nil
	}
	if whitelist := args.Keyword("whitelist"); value.Truthy(whitelist) {
		allowed := j.split(whitelist)
		for i := range selected {
			selected[i].entries = slices.DeleteFunc(selected[i].entries, func(asked slsEntry) bool {
				return !slices.ContainsFunc(allowed, func(name value.Value) bool { return mapKey(name) == mapKey(asked.name) })
			})
		}
	}
	result, err := j.compile(selected)
	if err != nil {
		return nil, err
	}
	if result.high.Len() == 0 && !value.Truthy(args.Keyword("exclude")) {
		return j.noStates("No states found for this minion"), nil
	}
	return result.mockRun(args.Keyword("exclude"))
}

func (j *job) noStates(comment string) value.Value {
	report := j.report(&outcome{failed: true, comment: comment})
	report.Set(j.text("name"), j.text("No States"))
	reports := j.rt.NewDict(value.Plain)
	reports.Set(j.text("no_|-states_|-states_|-None"), report)
	return reports
}

// mockRun is what Salt returns for a run with mock=True.
func (r *Result) mockRun(exclude value.Value) (value.Value, error) {
	if value.Truthy(exclude) {
		r.listUnder(excludeKey).Append(r.split(exclude)...)
	}
	chunks, err := r.Chunks()
	if err != nil {
		return nil, err
	}
	run := r.runMocked(chunks, mockRunOptions{failhard: !value.Truthy(r.option("test")), checksCalls: true})
	if run.fatal != nil {
		return nil, run.fatal
	}
	reports := r.rt.NewDict(value.Plain)
	for _, s := range run.finished {
		reports.Set(r.text(s.tag()), r.stepReport(s))
	}
	for _, deaf := range run.lostListens {
		name := "listen_" + deaf.module + ":" + deaf.target
		report := r.report(&outcome{failed: true, number: run.count, comment: "Referenced state " + deaf.module + ": " + deaf.target + " does not exist"})
		report.Set(r.text("name"), r.text(name))
		reports.Set(r.text("Listen_Error_|-listen_"+deaf.target+"_|-listen_"+deaf.module+"_|-Listen_Error"), report)
		run.count++
	}
	return reports, nil
}

func (j *job) report(o *outcome) *value.Dict {
	report := j.rt.NewDict(value.Plain)
	report.Set(j.text("changes"), j.rt.NewDict(value.Plain))
	report.Set(j.text("result"), value.Bool(!o.failed))
	report.Set(j.text("comment"), j.text(o.comment))
	report.Set(j.text("__run_num__"), value.Int(o.number))
	return report
}

func (j *job) stepReport(s *step) *value.Dict {
	o := s.result
	fields := j.report(o)
	if o.called && j.rt.Functions.MasksPillar && value.Truthy(s.Data.Get("no_log")) {
		fields.Set(j.text("comment"), saltdata.Placeholder)
	}
	fields.Set(j.text(slsKey), s.Data.Get(slsKey))
	onlyTried := o.called && o == s.trial
	if o.called && !onlyTried || j.rt.States.Requisites.SkippedAreNamed {
		fields.Set(j.text(idKey), s.Data.Get(idKey))
	}
	if o.called || o.uncallable || j.rt.States.Requisites.SkippedAreNamed {
		fields.Set(j.text("name"), s.Data.Get("name"))
	}
	if o.comment != recursiveComment && !onlyTried {
		fields.Set(j.text("start_time"), j.text(j.rt.Host.Now.Format("15:04:05.000000")))
		fields.Set(j.text("duration"), value.Float(0))
	}
	if o.skipped {
		fields.Set(j.text("__state_ran__"), value.Bool(false))
	}
	if o.warning != "" {
		fields.Set(j.text("warnings"), value.NewList(j.text(o.warning)))
	}
	order := []string{"changes", "result", "duration", "start_time", "comment", "__state_ran__", "__run_num__", slsKey, idKey, "name"}
	if o.called {
		order = []string{"name", "comment", "changes", "result", "warnings", slsKey, "__run_num__", "start_time", "duration", idKey}
	} else if o.uncallable {
		order = []string{"result", "name", "changes", "comment", "__run_num__"}
	}
	report := j.rt.NewDict(value.Plain)
	for _, key := range order {
		if v := fields.Get(key); v != nil {
			report.Set(j.text(key), v)
		}
	}
	return report
}

package highstate_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/highstate"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/treetest"
)

func TestAGraphNamesEveryFaultThatStopsTheRun(t *testing.T) {
	files := tree{"t.sls": `a: {test.nop: [require: [b]]}
b: {test.nop: [onchanges: [a]]}
behind: {test.nop: [require: [a]]}
c: {test.nop: [prereq: [d], require: [d]]}
d: test.nop
e: {test.nop: [require: [pkg: absent]]}
`}
	ordered, err := compile(t, "3008", files).RunOrder()
	if len(ordered) != 6 {
		t.Errorf("%d of the 6 states are listed", len(ordered))
	}
	var kinds []source.Kind
	for _, failure := range source.Split(err) {
		if _, stops := errors.AsType[*highstate.RunStoppedError](failure); stops {
			kinds = append(kinds, source.KindOf(failure))
		}
	}
	if want := []source.Kind{source.MissingRequisite, source.RequisiteCycle, source.RequisiteCycle}; !slices.Equal(kinds, want) {
		t.Errorf("got %v, want %v", kinds, want)
	}
	treetest.WantReport(t, err, "t.sls:6:26: the require of 'e'", "t.sls:2:28: recursive requisite: a -> b -> a", "c -> d -> c", "runs no state at all")

	_, err = compile(t, "3006", files).RunOrder()
	if _, stops := errors.AsType[*highstate.RunStoppedError](err); stops || err == nil {
		t.Errorf("3006 fails only those states, but got %v", err)
	}
}

// The releases after the last recorded ones are known from the history of their branches.
func TestWhatLaterPatchReleasesChanged(t *testing.T) {
	pillar := tree{"top.sls": "base: {'*': [p]}", "p.sls": "roles: {web1: secret}"}.Roots()
	files := tree{
		"t.sls":       "/f: {file.serialize: [dataset_pillar: roles]}\n/g: {file.managed: [contents: '{{ salt['match.pillar']('roles:web*') }}']}",
		"header.sls":  "#!jinja|yaml\n#jinja2: {\"trim_blocks\": true}\na: test.nop",
		"failing.sls": "a: {test.nop: [require: [pkg: absent]]}\nb: {test.nop: [onchanges: [a]]}",
	}.Roots()
	start := func(dialect string) *session.Session {
		return treetest.Session(t, session.Options{Dialect: dialect, FileRoots: files, PillarRoots: pillar}, session.Minion{})
	}
	for dialect, want := range map[string]string{"3008.2": "web1: '**********'\nFalse\n", "3008.3": "web1: secret\nTrue\n"} {
		result, _ := start(dialect).Compile("t")
		written, err := result.Files()
		if err != nil || written[0].Contents+written[1].Contents != want || written[0].Masked != (dialect == "3008.2") {
			t.Errorf("%s: got %+v, %v", dialect, written, err)
		}
		_, err = start(dialect).Compile("header")
		if (err != nil) != (dialect == "3008.3") {
			t.Errorf("%s: a #jinja2: line gives %v", dialect, err)
		}
	}
	for dialect, want := range map[string]value.Bool{"3006.27": false, "3006.28": true} {
		run, err := start(dialect).Call("state.sls", value.Args{
			Positional: []value.Value{value.Str("failing")}, Keywords: []value.Keyword{{Name: "mock", Value: value.Bool(true)}},
		})
		if err != nil || run.(*value.Dict).Get("test_|-b_|-b_|-nop").(*value.Dict).Get("result") != want {
			t.Errorf("%s: onchanges of a failure gives %v, %v", dialect, value.Show(run), err)
		}
	}
}

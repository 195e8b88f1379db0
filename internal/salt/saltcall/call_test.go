package saltcall_test

import (
	"testing"

	"github.com/saltrender/saltrender/internal/format/outputter"
	"github.com/saltrender/saltrender/internal/salt/saltcall"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/support/treetest"
)

func call(t *testing.T, dialect, pillar, function string) (*session.Session, saltcall.Outcome) {
	t.Helper()
	roots := treetest.Tree{"top.sls": "base: {'*': [p]}", "p.sls": pillar}.Roots()
	s := treetest.Session(t, session.Options{Dialect: dialect, PillarRoots: roots}, session.Minion{})
	return s, saltcall.Run(s, function, nil, func(message string) string { return message })
}

func TestWhatEachReleasePrints(t *testing.T) {
	const ordered, sorted = "local:\n    ----------\n    m:\n        ----------\n        z:\n            1\n        a:\n            2\n",
		"local:\n    ----------\n    m:\n        ----------\n        a:\n            2\n        z:\n            1\n"
	for _, test := range []struct{ dialect, outputter, pillar, want string }{
		{"3006", "nested", "m: {z: 1, a: 2}", ordered},
		{"3008", "nested", "m: {z: 1, a: 2}", sorted},
		{"3006", "quiet", "m: {z: 1, a: 2}", ""},
		{"3008", "quiet", "m: {z: 1, a: 2}", sorted},
		{"2019.2", "nested", "b: !!binary /wA=", "local:\n    ----------\n    b:\n        Not string data\n"},
	} {
		s, outcome := call(t, test.dialect, test.pillar, "pillar.raw")
		if got, err := outputter.Format(s.Runtime(), test.outputter, nil, outcome.Result); got != test.want || err != nil {
			t.Errorf("%s --out %s: %v\n%s", test.dialect, test.outputter, err, got)
		}
	}
}

func TestMaskedErrorsStillNameTheirCause(t *testing.T) {
	_, outcome := call(t, "3008", "a: {{ absent }}", "pillar.items")
	treetest.WantReport(t, outcome.Failure, "p.sls:1:", "absent")
}

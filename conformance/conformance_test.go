package conformance

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestCases(t *testing.T) {
	paths, _ := filepath.Glob("cases/*.yaml")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".yaml"), func(t *testing.T) {
			t.Parallel()
			cases, err := Load(path)
			if err != nil {
				t.Fatal(err)
			}
			for _, c := range cases {
				t.Run(c.Name, func(t *testing.T) { check(t, c) })
			}
		})
	}
}

func check(t *testing.T, c Case) {
	results, err := c.Results(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for dialect, want := range c.Want {
		got := results[dialect]
		if how := got.Disagreement(want); how != "" {
			t.Errorf("%s: %s\nwant %.900s\ngot  %.900s", dialect, how, want, got)
		} else if got.Complaint != "" && want.Complaint != "" {
			t.Logf("%s:\nSalt: %s\nours: %s", dialect, want.Complaint, got.Complaint)
		}
	}
}

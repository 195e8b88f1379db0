package renderer_test

import (
	"strings"
	"testing"

	"github.com/saltrender/saltrender/renderer"
)

func newRenderer(t *testing.T, options renderer.Options) *renderer.Renderer {
	t.Helper()
	r, err := renderer.New(options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func newSession(t *testing.T, options renderer.Options, minion renderer.Minion) *renderer.Session {
	t.Helper()
	session, err := newRenderer(t, options).NewSession(t.Context(), minion)
	if err != nil {
		t.Fatal(err)
	}
	return session
}

func parseMap(t *testing.T, text string) *renderer.Dict {
	t.Helper()
	data, err := renderer.ParseMap(&renderer.File{Text: text})
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func wantReport(t *testing.T, err error, fragments ...string) {
	t.Helper()
	for _, fragment := range fragments {
		if report := renderer.Report(err); !strings.Contains(report, fragment) {
			t.Errorf("no %q in the report:\n%s", fragment, report)
		}
	}
}

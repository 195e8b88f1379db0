// Package treetest builds small Salt trees, and sessions over them, for tests.
package treetest

import (
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/config"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/salt/worker"
	"github.com/saltrender/saltrender/internal/source"
)

// Tree is the text of files by path. Text that begins with "-> " makes a link.
type Tree map[string]string

// FS is the tree in memory.
func (files Tree) FS() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
		if target, isLink := strings.CutPrefix(text, "-> "); isLink {
			fsys[name] = &fstest.MapFile{Data: []byte(target), Mode: fs.ModeSymlink}
		}
	}
	return fsys
}

// Roots is the tree in memory, as the only root.
func (files Tree) Roots() []fileroots.Root { return []fileroots.Root{{FS: files.FS()}} }

// Write puts the tree in a temporary folder, and returns its path.
func (files Tree) Write(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, files.FS()); err != nil {
		t.Fatal(err)
	}
	return dir
}

// Renderer is session.NewRenderer, which must succeed.
func Renderer(t testing.TB, options session.Options) *session.Renderer {
	t.Helper()
	r, err := session.NewRenderer(options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// Session starts a minion's run on a new renderer.
func Session(t testing.TB, options session.Options, minion session.Minion) *session.Session {
	t.Helper()
	session, err := Renderer(t, options).NewSession(t.Context(), minion)
	if err != nil {
		t.Fatal(err)
	}
	return session
}

// Python runs the trees' own code on python3, until the test ends.
func Python(t testing.TB) *worker.Pool {
	t.Helper()
	pool, err := worker.NewPool("python3")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pool.Close)
	return pool
}

// Map is the map in some YAML.
func Map(t testing.TB, text string) *value.Dict {
	t.Helper()
	data, err := config.ParseMap(&source.File{Text: text})
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Report describes each failure in err, with nothing masked.
func Report(err error) string { return source.Report(err, func(text string) string { return text }) }

// WantReport fails unless the report of err has each of the fragments.
func WantReport(t testing.TB, err error, fragments ...string) {
	t.Helper()
	report := Report(err)
	for _, fragment := range fragments {
		if !strings.Contains(report, fragment) {
			t.Errorf("no %q in the report:\n%s", fragment, report)
		}
	}
}

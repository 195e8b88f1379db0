// Package treetest builds small Salt trees, and sessions over them, for tests.
package treetest

import (
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/saltrender/saltrender/renderer"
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
func (files Tree) Roots() []renderer.Root { return []renderer.Root{{FS: files.FS()}} }

// Write puts the tree in a temporary folder, and returns its path.
func (files Tree) Write(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, files.FS()); err != nil {
		t.Fatal(err)
	}
	return dir
}

// Renderer is renderer.New, which must succeed.
func Renderer(t testing.TB, options renderer.Options) *renderer.Renderer {
	t.Helper()
	r, err := renderer.New(options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// Session starts a minion's run on a new renderer.
func Session(t testing.TB, options renderer.Options, minion renderer.Minion) *renderer.Session {
	t.Helper()
	session, err := Renderer(t, options).NewSession(t.Context(), minion)
	if err != nil {
		t.Fatal(err)
	}
	return session
}

// Map is the map in some YAML.
func Map(t testing.TB, text string) *renderer.Dict {
	t.Helper()
	data, err := renderer.ParseMap(&renderer.File{Text: text})
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// WantReport fails unless the report of err has each of the fragments.
func WantReport(t testing.TB, err error, fragments ...string) {
	t.Helper()
	report := renderer.Report(err)
	for _, fragment := range fragments {
		if !strings.Contains(report, fragment) {
			t.Errorf("no %q in the report:\n%s", fragment, report)
		}
	}
}

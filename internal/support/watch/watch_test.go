package watch

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/saltrender/saltrender/internal/salt/fileroots"
)

func TestWhatMatters(t *testing.T) {
	top := fileroots.RealPath(t.TempDir())
	tree := filepath.Join(top, "tree")
	w, err := New()
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	link, target := filepath.Join(tree, "link"), filepath.Join(top, "linked")
	scope := Scope{Folders: []string{tree}, Files: []string{filepath.Join(top, "grains")}, Outputs: []string{filepath.Join(tree, "out")}}
	if err := errors.Join(os.Mkdir(tree, 0o700), os.WriteFile(target, nil, 0o600), os.Symlink(target, link), w.Add(scope)); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]bool{
		"tree/a.sls": true, "tree/outer": true, "grains": true, "linked": true,
		"tree/out": false, "tree/.a.sls.swp": false, "tree/a.sls~": false, "tree/.git": false, "notes": false,
	} {
		if got := w.matters(filepath.Join(top, name)); got != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

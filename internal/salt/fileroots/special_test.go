//go:build unix

package fileroots

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"testing/fstest"
)

func TestPipesAreNeverOpened(t *testing.T) {
	dir := t.TempDir()
	if err := errors.Join(syscall.Mkfifo(filepath.Join(dir, "pipe"), 0o600), os.Symlink("pipe", filepath.Join(dir, "link"))); err != nil {
		t.Fatal(err)
	}
	tree := new(Disk).Tree([]Root{{Path: dir}})
	for _, name := range []string{"pipe", "link", "pipe/below"} {
		if _, err := tree.Read("base", name); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: got %v, want it absent", name, err)
		}
	}
	if files := tree.Files("base", "pipe/below"); len(files) > 0 {
		t.Errorf("a pipe holds %q", files)
	}
}

func TestLinksThatMultiplyAreStopped(t *testing.T) {
	files := fstest.MapFS{}
	for i := range 100 {
		files[fmt.Sprint("d30/f", i)] = &fstest.MapFile{}
	}
	for level := range 30 {
		for _, name := range []string{"a", "b"} {
			files[fmt.Sprintf("d%d/%s", level, name)] = &fstest.MapFile{Mode: fs.ModeSymlink, Data: fmt.Append(nil, "../d", level+1)}
		}
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	tree := new(Disk).Tree([]Root{{Path: dir}})
	tree.Files("base", "")
	if _, err := tree.Read("base", "d30/f0"); err == nil || tree.Err() == nil {
		t.Error("the incomplete listing went unreported")
	}
}

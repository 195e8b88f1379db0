package fileroots

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
)

func TestEarlierRootWins(t *testing.T) {
	tree := New([]Root{
		{Path: "site", FS: fstest.MapFS{"web/init.sls": {Data: []byte("site")}}},
		{Path: "formula", FS: fstest.MapFS{"web/init.sls": {Data: []byte("formula")}, "web/tls.sls": {}, "webapp.sls": {}}},
	})
	file, err := tree.ReadSLS("base", "web")
	if err != nil || file.Text != "site" || file.Path != filepath.Join("site", "web", "init.sls") {
		t.Fatalf("got %+v, %v", file, err)
	}
	if got, want := tree.States("base"), []string{"web", "web.tls", "webapp"}; !slices.Equal(got, want) {
		t.Errorf("states are %q, want %q", got, want)
	}
	if got, want := tree.Files("base", "web/t"), []string{"web/tls.sls"}; !slices.Equal(got, want) {
		t.Errorf("files are %q, want %q", got, want)
	}
}

func TestReadsStayInsideTheRoots(t *testing.T) {
	top := t.TempDir()
	err := os.CopyFS(top, fstest.MapFS{
		"secret":             {Data: []byte("outside")},
		"other/file":         {Data: []byte("other root")},
		"repo/.git/config":   {Data: []byte("token")},
		"repo/vendor/shared": {Data: []byte("repository")},
		"repo/salt/shared":   {Mode: fs.ModeSymlink, Data: []byte("../vendor/shared")},
		"repo/salt/other":    {Mode: fs.ModeSymlink, Data: []byte("../../other/file")},
		"repo/salt/secret":   {Mode: fs.ModeSymlink, Data: []byte("../../secret")},
		"repo/salt/token":    {Mode: fs.ModeSymlink, Data: []byte("../.git/config")},
		"repo/salt/up":       {Mode: fs.ModeSymlink, Data: []byte("../..")},
		"repo/salt/loop":     {Mode: fs.ModeSymlink, Data: []byte(".")},
	})
	if err != nil {
		t.Fatal(err)
	}
	var disk Disk
	tree := disk.Tree([]Root{{Path: filepath.Join(top, "repo/salt")}, {Env: "dev", Path: filepath.Join(top, "other")}})

	for name, want := range map[string]string{"shared": "repository", "other": "other root"} {
		if file, err := tree.Read("base", name); err != nil || file.Text != want {
			t.Errorf("%s: got %v, %v", name, file, err)
		}
	}
	for _, name := range []string{"secret", "token", "up/secret"} {
		var escape *EscapeError
		if _, err := tree.Read("base", name); !errors.As(err, &escape) {
			t.Errorf("%s: got %v, want a refusal", name, err)
		}
	}
	for _, name := range []string{"../../secret", filepath.Join(top, "secret"), "loop", "shared/below", "a\x00b"} {
		if _, err := tree.Read("base", name); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%q: got %v, want it absent", name, err)
		}
	}
	if got, want := tree.Files("base", ""), []string{"other", "secret", "shared", "token", "up"}; !slices.Equal(got, want) {
		t.Errorf("files are %q, want %q", got, want)
	}
}

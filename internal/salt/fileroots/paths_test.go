package fileroots

import (
	"os"
	"path/filepath"
	"testing"
)

func TestRealPathFollowsAsMuchAsExists(t *testing.T) {
	top := RealPath(t.TempDir())
	if err := os.Mkdir(filepath.Join(top, "real"), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("real", filepath.Join(top, "link")); err != nil {
		t.Skip(err)
	}
	t.Chdir(top)
	for path, want := range map[string]string{"link": "real", "link/not/yet": "real/not/yet", "absent": "absent"} {
		if got := RealPath(path); got != filepath.Join(top, want) {
			t.Errorf("%s is %s, not %s", path, got, want)
		}
	}
}

package fileroots_test

import (
	"testing"
	"testing/fstest"

	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/support/treetest"
)

func TestFolderIsAFileSystem(t *testing.T) {
	folder := new(fileroots.Disk).Open(treetest.Tree{"top.sls": "base: {}", "web/init.sls": ""}.Write(t))
	if err := fstest.TestFS(folder, "top.sls", "web/init.sls"); err != nil {
		t.Error(err)
	}
}

//go:build unix

package fix

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner gives a new file the group and the owner of the one that it replaced, as far as this user may.
func keepOwner(root *os.Root, name string, replaced fs.FileInfo) {
	if stat, ok := replaced.Sys().(*syscall.Stat_t); ok && root.Lchown(name, -1, int(stat.Gid)) == nil {
		_ = root.Lchown(name, int(stat.Uid), -1) // only the superuser can give a file away
	}
}

// Package atomicfile writes files below one folder: never outside it, and each whole or not at all.
package atomicfile

import (
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
)

// Folder is an open folder. While it is open, an interrupt fails the next Write instead of ending
// the program in the middle of one.
type Folder struct {
	*os.Root
	dirMode fs.FileMode
	ctx     context.Context
	release context.CancelFunc
}

// Open opens a folder. It and the folders below it are made with dirMode as they are needed.
func Open(ctx context.Context, path string, dirMode fs.FileMode) (*Folder, error) {
	if err := os.MkdirAll(path, dirMode); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(path)
	if err != nil {
		return nil, err
	}
	ctx, release := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	return &Folder{Root: root, dirMode: dirMode, ctx: ctx, release: release}, nil
}

// Write replaces whatever has this name, a link included, by a file of exactly this mode.
func (f *Folder) Write(name, text string, mode fs.FileMode) error {
	if err := f.ctx.Err(); err != nil {
		return err
	}
	if err := f.MkdirAll(filepath.Dir(name), f.dirMode); err != nil {
		return err
	}
	draft := filepath.Join(filepath.Dir(name), ".saltrender-"+rand.Text())
	err := f.WriteFile(draft, []byte(text), mode)
	if err == nil {
		err = f.Chmod(draft, mode)
	}
	if err == nil {
		err = f.Rename(draft, name)
	}
	if err != nil {
		return errors.Join(err, f.RemoveAll(draft))
	}
	return nil
}

// Close closes the folder, and lets an interrupt end the program again.
func (f *Folder) Close() error {
	f.release()
	return f.Root.Close()
}

// Package atomicfile writes files below one folder: never outside it, and each whole or not at all.
package atomicfile

import (
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Folder is an open folder. Once its context is cancelled, the next Write fails.
type Folder struct {
	*os.Root
	dirMode fs.FileMode
	ctx     context.Context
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
	return &Folder{Root: root, dirMode: dirMode, ctx: ctx}, nil
}

// Write replaces whatever has this name, a link included, by a file of exactly this mode.
func (f *Folder) Write(name, text string, mode fs.FileMode) error {
	if err := f.ctx.Err(); err != nil {
		return err
	}
	err := f.replace(name, text, mode)
	if err == nil {
		return nil
	}
	// The system's own account names the draft and the call, which mean nothing to a user.
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	if errors.Is(err, fs.ErrExist) {
		err = errors.New("its path needs one name to be both a file and a folder")
	}
	return &fs.PathError{Op: "cannot write", Path: filepath.Join(f.Name(), name), Err: err}
}

func (f *Folder) replace(name, text string, mode fs.FileMode) error {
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
		_ = f.Remove(draft) // it may never have been made
	}
	return err
}

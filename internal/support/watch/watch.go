// Package watch waits for a user to save a file.
package watch

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/saltrender/saltrender/internal/salt/fileroots"
)

// settleTime is the quiet that ends one save, which is several events if the editor renames.
const settleTime = 60 * time.Millisecond

// Scope is what to watch.
type Scope struct {
	Folders []string // with whatever lies directly in them
	Files   []string // which need not exist yet
	Outputs []string // files and folders that the program itself writes
}

// Watcher watches folders only, since a watch on a file is lost when an editor replaces it.
type Watcher struct {
	events         *fsnotify.Watcher
	folders, files map[string]bool
	outputs        []string
}

// New starts a watcher, which the caller must Close.
func New() (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	return &Watcher{events: events, folders: map[string]bool{}, files: map[string]bool{}}, err
}

// Close stops watching.
func (w *Watcher) Close() error { return w.events.Close() }

// Add widens what is watched. A folder that was made since the last call must be added again.
func (w *Watcher) Add(scope Scope) error {
	var folders []string
	for _, folder := range scope.Folders {
		folder = fileroots.RealPath(folder)
		w.folders[folder], folders = true, append(folders, folder)
		scope.Files = append(scope.Files, linksIn(folder)...)
	}
	for _, file := range scope.Files {
		for _, name := range []string{fileroots.RealPath(file), filepath.Join(fileroots.RealPath(filepath.Dir(file)), filepath.Base(file))} {
			w.files[name], folders = true, append(folders, filepath.Dir(name))
		}
	}
	w.outputs = nil
	for _, output := range scope.Outputs {
		w.outputs = append(w.outputs, fileroots.RealPath(output))
	}
	for _, folder := range folders {
		if err := w.events.Add(folder); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return &fs.PathError{Op: "watch", Path: folder, Err: err}
		}
	}
	return nil
}

// linksIn lists the links in a folder, since saving the target of one changes nothing there.
func linksIn(folder string) (links []string) {
	entries, _ := os.ReadDir(folder) // it may have gone
	for _, entry := range entries {
		if entry.Type()&fs.ModeSymlink != 0 && !isScratch(entry.Name()) {
			links = append(links, filepath.Join(folder, entry.Name()))
		}
	}
	return links
}

// Wait returns once something has changed and no more changes follow.
func (w *Watcher) Wait(ctx context.Context) error {
	var settled <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-settled:
			return nil
		case err := <-w.events.Errors:
			if !errors.Is(err, fsnotify.ErrEventOverflow) {
				return err
			}
			settled = time.After(settleTime)
		case event := <-w.events.Events:
			if event.Op != fsnotify.Chmod && w.matters(event.Name) {
				settled = time.After(settleTime)
			}
		}
	}
}

func (w *Watcher) matters(path string) bool {
	const slash = string(filepath.Separator)
	isOutput := func(output string) bool { return strings.HasPrefix(path+slash, output+slash) }
	return w.files[path] ||
		w.folders[filepath.Dir(path)] && !isScratch(filepath.Base(path)) && !slices.ContainsFunc(w.outputs, isOutput) && !isPrintedTo(path)
}

// isScratch knows the files that editors and Git touch while nothing is being saved.
func isScratch(name string) bool {
	return name == ".git" || strings.HasPrefix(name, ".#") || strings.HasSuffix(name, "#") ||
		strings.HasSuffix(name, "~") || slices.Contains([]string{".swp", ".swo", ".swx"}, filepath.Ext(name))
}

// isPrintedTo reports whether the shell sent this program's output to the file.
func isPrintedTo(path string) bool {
	info, err := os.Stat(path)
	return err == nil && slices.ContainsFunc([]*os.File{os.Stdout, os.Stderr}, func(stream *os.File) bool {
		own, err := stream.Stat()
		return err == nil && os.SameFile(info, own)
	})
}

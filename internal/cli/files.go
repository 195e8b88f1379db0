package cli

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/salt/highstate"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/atomicfile"
)

// Managed files hold secrets, so only their owner may read them.
const (
	privateFile = 0o600
	privateDir  = 0o700
)

var filesCommand = command{
	name:      "files",
	arguments: "[SLS...]",
	summary:   "Print the files that the states manage, or write them below --dest",
	examples: []string{
		"saltrender files nginx --id web1.example.com",
		"saltrender files --id web1.example.com --dest preview",
	},
	watches: true,
	define: func(flags *pflag.FlagSet) action {
		dest := flags.String("dest", "", "write the files below `DIR`, readable by you alone")
		return func(a *app, args []string) error { return runFiles(a, args, *dest) }
	},
}

func runFiles(a *app, args []string, dest string) error {
	session, err := a.session()
	if err != nil {
		return err
	}
	result, err := session.Compile(a.slsNames(args)...)
	if err != nil {
		return oncePerFormula(session, err)
	}
	files, err := result.Files()
	if err != nil {
		return err
	}
	if dest == "" {
		return a.emitFiles(files, a.printFile)
	}
	folder, err := atomicfile.Open(a.ctx, dest, privateDir)
	if err != nil {
		return usagef("--dest: %w", err)
	}
	err = a.emitFiles(files, func(file highstate.File) error {
		return folder.Write(filepath.FromSlash(path.Clean("/" + withoutDriveColon(file.Path))[1:]), file.Contents, privateFile)
	})
	return errors.Join(err, folder.Close())
}

// withoutDriveColon makes a folder of a Windows drive.
func withoutDriveColon(name string) string {
	if path.IsAbs(name) {
		return name
	}
	return strings.Replace(name, ":", "", 1)
}

// emitFiles goes on after a file that fails.
func (a *app) emitFiles(files []highstate.File, emit func(highstate.File) error) error {
	var failures []error
	masker := sync.OnceValue(a.learnt)
	for _, file := range files {
		err := file.Err
		switch {
		case file.Skipped != "":
			a.notify(source.Printable(masker().Mask(fmt.Sprintf("skipped %s: %s\n", file.Path, file.Skipped))))
		case err == nil:
			a.checkSafePrinting(file)
			err = emit(file)
		}
		if errors.Is(err, context.Canceled) {
			return err
		}
		if err != nil {
			failures = append(failures, a.fileFailure(file, err))
		}
	}
	return errors.Join(failures...)
}

// fileFailure says which file a failure is for.
func (a *app) fileFailure(file highstate.File, err error) error {
	if file.Err != nil && fleet.HidesChanges(file.Chunk.Data) {
		a.learnt().HideLines(source.Place(file.Chunk.Pos, file.Err))
	}
	return source.Place(file.Chunk.Pos, err).WithNote(file.Chunk.Pos, "for the file %s, managed at", file.Path)
}

func (a *app) printFile(file highstate.File) error {
	text := "==> " + strings.ReplaceAll(source.Printable(file.Path), "\n", `\n`) + " <==\n" + file.Contents
	if !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return a.print(text)
}

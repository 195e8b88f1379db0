package cli

import (
	"cmp"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/highstate"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/phrase"
)

var renderCommand = command{
	name:      "render",
	arguments: "FILE",
	summary:   "Print a file's text after Jinja; FILE is a path, a salt:// URL, or - for stdin",
	examples: []string{
		"saltrender render salt://nginx/init.sls --salt 2018.3",
		"echo '{{ grains.os_family }}' | saltrender render - --os rocky-9",
	},
	watches: true,
	define: func(flags *pflag.FlagSet) action {
		r := &renderFlags{}
		flags.StringVar(&r.state, "state", "", "of several that use the template, take the context of the state with this `ID` or path")
		r.event.define(flags)
		return r.run
	},
}

type renderFlags struct {
	state string
	event eventFlags
}

func (r *renderFlags) run(a *app, args []string) error {
	if len(args) != 1 {
		return usagef("render takes one FILE: a path, a salt:// URL, or - for stdin")
	}
	if r.event.given() {
		text, err := r.event.text(a, args[0])
		return cmp.Or(err, a.print(text))
	}
	file, err := a.readTemplate(args[0])
	if err != nil {
		return usageError{err}
	}
	session, err := a.lenientSession()
	if err != nil {
		return err
	}
	switch managed, err := r.managedFrom(a, session, args[0]); {
	case err != nil:
		return err
	case managed != nil && managed.Err != nil:
		return a.fileFailure(*managed, managed.Err)
	case managed != nil:
		a.checkSafePrinting(*managed)
		return a.print(managed.Contents)
	}
	text, err := renderNamed(session, args[0], file)
	if err != nil {
		return err
	}
	a.divergence.Shown(text, strings.HasSuffix(args[0], ".sls"))
	return a.print(text)
}

// managedFrom is the file that a state makes from a template of the roots, or nil.
func (r *renderFlags) managedFrom(a *app, s *session.Session, argument string) (*highstate.File, error) {
	name, env, isURL := fileroots.ParseURL(argument)
	if !isURL {
		name, env = locateIn(s.Minion().Files, argument)
	}
	var made []highstate.File
	if name != "" && !strings.HasSuffix(name, ".sls") {
		// States can change the pillar, which the template alone must not see.
		fresh, err := a.newSession()
		if err != nil {
			return nil, err
		}
		made = fresh.FilesFrom(cmp.Or(env, s.Minion().Env()), name)
	}
	made = slices.DeleteFunc(made, func(file highstate.File) bool {
		return r.state != "" && r.state != file.Chunk.ID && r.state != file.Path
	})
	switch {
	case len(made) == 0 && r.state != "":
		return nil, usagef("no state '%s' of this minion makes a file from %s", r.state, argument)
	case len(made) == 0:
		return nil, nil
	case len(made) > 1:
		var others []string
		for _, file := range made[1:] {
			others = append(others, file.Path)
		}
		a.warn("this is " + made[0].Path + "; choose " + phrase.Some(others, othersNamed, strconv.Quote) + " with --state")
	}
	return &made[0], nil
}

const othersNamed = 3

// renderNamed renders an SLS of the roots as its compiler would, and any other file as a template alone.
func renderNamed(s *session.Session, name string, file *source.File) (string, error) {
	isSLS := strings.HasSuffix(name, ".sls")
	if file == nil {
		// Render reports a file that cannot be read.
		if file, env, err := s.Minion().Files.Fetch(s.Minion().Env(), name); isSLS && err == nil {
			return s.RenderSLS(file, env)
		}
		return s.Render(name)
	}
	if below, env := locateIn(s.PillarInputs().Files, name); isSLS && below != "" {
		file.Name = below
		return s.RenderPillarSLS(file, env)
	}
	if below, env := locateIn(s.Minion().Files, name); isSLS && below != "" {
		file.Name = below
		return s.RenderSLS(file, env)
	}
	return s.RenderFile(file)
}

// readTemplate reads stdin or a path. It leaves a salt:// URL to the session.
func (a *app) readTemplate(name string) (*source.File, error) {
	var data []byte
	var err error
	switch {
	case strings.HasPrefix(name, "salt://"):
		return nil, nil
	case name == "-":
		name = "<stdin>"
		data, err = a.readStdin()
	default:
		if data, err = os.ReadFile(name); err != nil {
			return nil, source.Place(source.Pos{}, err).WithHint("render takes a file's path or salt:// URL; show and files take the name of an SLS")
		}
	}
	return &source.File{Path: name, Text: string(data)}, err
}

// readStdin stops waiting for a terminal once the run is interrupted.
func (a *app) readStdin() ([]byte, error) {
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = io.ReadAll(a.In)
		done <- err
	}()
	select {
	case err := <-done:
		return data, err
	case <-a.ctx.Done():
		return nil, a.ctx.Err()
	}
}

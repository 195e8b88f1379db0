package cli

import (
	"io"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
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
	define:  func(*pflag.FlagSet) action { return runRender },
}

func runRender(a *app, args []string) error {
	if len(args) != 1 {
		return usagef("render takes one FILE: a path, a salt:// URL, or - for stdin")
	}
	file, err := a.readTemplate(args[0])
	if err != nil {
		return usageError{err}
	}
	session, err := a.lenientSession()
	if err != nil {
		return err
	}
	text, err := renderNamed(session, args[0], file)
	if err != nil {
		return err
	}
	a.divergence.Shown(text, strings.HasSuffix(args[0], ".sls"))
	return a.print(text)
}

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

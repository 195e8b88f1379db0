package cli

import (
	"io"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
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
	var text string
	switch doc := asSLS(session, args[0], file); {
	case doc.SLS != "":
		text, err = renderSLS(session, doc)
	case file == nil:
		text, err = session.Render(args[0])
	default:
		text, err = session.RenderFile(file)
	}
	if err != nil {
		return err
	}
	a.divergence.Shown(text, strings.HasSuffix(args[0], ".sls"))
	return a.print(text)
}

// asSLS is a file as the state or pillar compiler would render it. Its SLS is empty if it is no SLS of the roots.
func asSLS(session *session.Session, name string, file *source.File) (doc saltfn.Document) {
	minion := *session.Minion()
	switch {
	case !strings.HasSuffix(name, ".sls"):
		return doc
	case file == nil:
		doc.File, doc.Env, _ = minion.Files.Fetch(minion.Env(), name) // Render reports a file that cannot be read
	default:
		doc.File = file
		file.Name, doc.Env = locateIn(session.PillarInputs().Files, name)
		if file.Name != "" {
			minion.Files, minion.Pillar, doc.Minion = session.PillarInputs().Files, minion.Runtime.NewDict(value.Plain), &minion
		} else {
			file.Name, doc.Env = locateIn(minion.Files, name)
		}
	}
	if doc.File != nil {
		doc.SLS, doc.Pipe = fileroots.SLSName(doc.File.Name), "jinja"
	}
	return doc
}

func renderSLS(session *session.Session, doc saltfn.Document) (string, error) {
	loaded, err := session.Load(doc)
	// A #! line may ask for YAML too, but text that will not load is what the user has come to see.
	if err != nil && (loaded.Text == nil || loaded.Text.String == doc.File.Text) {
		return "", err
	}
	return session.Runtime().UTF8(loaded.Text.String)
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

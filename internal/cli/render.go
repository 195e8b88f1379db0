package cli

import (
	"io"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/renderer"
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
	if file == nil {
		text, err = session.Render(args[0])
	} else {
		text, err = session.RenderFile(file)
	}
	if err != nil {
		return err
	}
	return a.print(text)
}

// readTemplate reads stdin or a path. It leaves a salt:// URL to the session.
func (a *app) readTemplate(name string) (*renderer.File, error) {
	var data []byte
	var err error
	switch {
	case strings.HasPrefix(name, "salt://"):
		return nil, nil
	case name == "-":
		name = "<stdin>"
		data, err = a.readStdin()
	default:
		data, err = os.ReadFile(name)
	}
	return &renderer.File{Path: name, Text: string(data)}, err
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

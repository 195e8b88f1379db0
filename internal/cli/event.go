package cli

import (
	"strings"

	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/config"
	"github.com/saltrender/saltrender/internal/salt/reactor"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
)

// eventFlags make a command render its files as a reactor's.
type eventFlags struct{ data, tag string }

func (e *eventFlags) define(flags *pflag.FlagSet) {
	flags.StringVar(&e.data, "data", "", "render as a reactor, for an event with the data in `FILE`, or in this JSON")
	flags.StringVar(&e.tag, "tag", "", "render as a reactor, for an event with this `TAG`")
}

func (e *eventFlags) given() bool { return e.data != "" || e.tag != "" }

func (e *eventFlags) event() (event reactor.Event, err error) {
	defer asUsage(&err)
	event = reactor.Event{Tag: e.tag, Data: &value.Dict{}}
	switch {
	case strings.HasPrefix(e.data, "{"):
		event.Data, err = config.ParseMap(&source.File{Path: "--data", Text: e.data})
	case e.data != "":
		event.Data, err = readMap(e.data)
	}
	return event, err
}

// reactorFile reads stdin, a path, a salt:// URL, or an SLS by its name.
func (a *app) reactorFile(s *session.Session, name string) (file *source.File, err error) {
	defer asUsage(&err)
	switch files := s.Minion().Files; {
	case strings.HasPrefix(name, "salt://"):
		file, _, err = files.Fetch(s.Minion().Env(), name)
		return file, err
	case name == "-" || exists(name) && !isFolder(name):
		return a.readTemplate(name)
	default:
		return files.ReadSLS(s.Minion().Env(), name)
	}
}

func (e *eventFlags) text(a *app, name string) (string, error) {
	event, s, files, err := e.open(a, []string{name})
	if err != nil {
		return "", err
	}
	return event.Text(s.Pipeline, files[0])
}

func (e *eventFlags) open(a *app, names []string) (event reactor.Event, s *session.Session, files []*source.File, err error) {
	if len(names) == 0 {
		return event, nil, nil, usagef("name the reactor's SLS")
	}
	if event, err = e.event(); err != nil {
		return event, nil, nil, err
	}
	// A reactor runs on the master, which has no pillar of its own.
	s, err = a.newSession()
	files = make([]*source.File, len(names))
	for i := 0; i < len(names) && err == nil; i++ {
		files[i], err = a.reactorFile(s, names[i])
	}
	return event, s, files, err
}

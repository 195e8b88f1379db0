package session

import (
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/pillar"
	"github.com/saltrender/saltrender/internal/salt/render"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
	"github.com/saltrender/saltrender/internal/source"
)

// RenderSLS is the text, after Jinja, of a file of the file roots as the state compiler renders it.
func (s *Session) RenderSLS(file *source.File, env string) (string, error) {
	if err := s.start(); err != nil {
		return "", err
	}
	minion := *s.Minion()
	minion.Opts = minion.StateOptions()
	return renderSLS(s.Pipeline, file, env, &minion)
}

// RenderPillarSLS is the text, after Jinja, of a file of the pillar roots as the pillar compiler renders it.
func (s *Session) RenderPillarSLS(file *source.File, env string) (text string, err error) {
	if err := s.loadGrains(); err != nil {
		return "", err
	}
	use := func(p *render.Pipeline) error {
		minion, err := pillar.SeenByFiles(p)
		if err == nil {
			text, err = renderSLS(p, file, env, minion)
		}
		return err
	}
	if s.hasMaster() {
		err = s.onMaster(s.Minion(), use)
	} else {
		err = use(s.Pipeline)
	}
	return text, err
}

func renderSLS(p *render.Pipeline, file *source.File, env string, minion *saltfn.Minion) (string, error) {
	loaded, err := p.Load(saltfn.Document{File: file, Env: env, SLS: fileroots.SLSName(file.Name), Pipe: "jinja", Minion: minion})
	// A #! line may ask for YAML too, but text that will not load is what the user has come to see.
	if err != nil && (loaded.Text == nil || loaded.Text.String == file.Text) {
		return "", err
	}
	return p.Runtime().UTF8(loaded.Text.String)
}

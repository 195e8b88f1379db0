package session

import (
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/pillar"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
	"github.com/saltrender/saltrender/internal/source"
)

// RenderSLS is the text, after Jinja, of a file of the file roots as the state compiler renders it.
func (s *Session) RenderSLS(file *source.File, env string) (string, error) {
	if err := s.start(); err != nil {
		return "", err
	}
	return s.renderSLS(file, env, s.Minion())
}

// RenderPillarSLS is the text, after Jinja, of a file of the pillar roots as the pillar compiler renders it.
func (s *Session) RenderPillarSLS(file *source.File, env string) (string, error) {
	minion, err := pillar.SeenByFiles(s.Pipeline)
	if err != nil {
		return "", err
	}
	return s.renderSLS(file, env, minion)
}

func (s *Session) renderSLS(file *source.File, env string, minion *saltfn.Minion) (string, error) {
	loaded, err := s.Load(saltfn.Document{File: file, Env: env, SLS: fileroots.SLSName(file.Name), Pipe: "jinja", Minion: minion})
	// A #! line may ask for YAML too, but text that will not load is what the user has come to see.
	if err != nil && (loaded.Text == nil || loaded.Text.String == file.Text) {
		return "", err
	}
	return s.Runtime().UTF8(loaded.Text.String)
}

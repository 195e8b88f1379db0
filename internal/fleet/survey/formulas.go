package survey

import (
	"errors"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/jinja/engine"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/highstate"
	"github.com/saltrender/saltrender/internal/source"
)

func (s *Survey) addFailures(failures []*source.Error) {
	for _, failure := range failures {
		switch formula := topFolder(failure); {
		case s.failed[failure.Error()] || strings.Contains(failure.Error(), marker):
		case formula != "" && failure.Pos.Known() && !s.inRoots(formula):
			s.Formulas[formula] = append(s.Formulas[formula], failure.Pos)
		default:
			s.Failures = append(s.Failures, failure)
		}
		s.failed[failure.Error()] = true
	}
}

// topFolder is the first part of the name of an SLS, a template or a source that was not found.
func topFolder(err error) string {
	if missing, ok := errors.AsType[*highstate.MissingSLSError](err); ok {
		top, _, _ := strings.Cut(strings.ReplaceAll(missing.Name, "/", "."), ".")
		return top
	}
	var path string
	if missing, ok := errors.AsType[*highstate.MissingSourceError](err); ok {
		path, _, _ = fileroots.ParseURL(missing.URL)
	} else if missing, ok := errors.AsType[*engine.NotFoundError](err); ok {
		path = missing.Names
	}
	if top, _, nested := strings.Cut(path, "/"); nested && !strings.ContainsAny(top, ".:") {
		return top
	}
	return ""
}

func (s *Survey) inRoots(folder string) bool {
	files := s.session.Minion().Files
	return slices.ContainsFunc(files.Envs(), func(env string) bool {
		_, err := files.ReadSLS(env, folder)
		return err == nil || len(files.Files(env, folder+"/")) > 0
	})
}

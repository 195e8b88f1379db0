package session

import (
	"path"
	"strings"

	"github.com/saltrender/saltrender/internal/salt/highstate"
	"github.com/saltrender/saltrender/internal/source"
)

// FilesFrom lists the managed files that are made from a template of the roots: those of the highstate,
// or else those of the first SLS that mentions the template's name and makes any.
// What fails on the way is passed over, and warns of nothing.
func (s *Session) FilesFrom(env, name string) []highstate.File {
	defer func(warn func(string)) { s.Runtime().Host.Warn = warn }(s.Runtime().Host.Warn)
	s.Runtime().Host.Warn = func(string) {}
	tree := s.Minion().Files
	template, err := tree.Read(env, name)
	if err != nil {
		return nil
	}
	made := s.filesFrom(template)
	stem, _, _ := strings.Cut(strings.TrimPrefix(path.Base(name), "."), ".")
	for _, sls := range tree.States(env) {
		if len(made) > 0 {
			break
		}
		if file, err := tree.ReadSLS(env, sls); err == nil && strings.Contains(file.Text, stem) && sls != "top" {
			made = s.filesFrom(template, sls)
		}
	}
	return made
}

func (s *Session) filesFrom(template *source.File, sls ...string) []highstate.File {
	result, _ := s.Compile(sls...)
	return result.FilesFrom(template)
}

package render

import (
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/syntax"
)

// Substitute makes a session that has not yet run read what swap gives in place of each file of its roots.
func (s *Session) Substitute(swap func(*source.File) *source.File) {
	s.minion.Files, s.pillar.Files = s.minion.Files.Substituting(swap), s.pillar.Files.Substituting(swap)
}

// JinjaOptions is the Jinja environment of an SLS, or of any other template.
func (s *Session) JinjaOptions(forSLS bool) (syntax.Options, error) {
	return jinjaOptions(s.Runtime(), s.minion.Opts, forSLS)
}

// Check compiles a template without running it. Any goroutine may call it.
func (s *Session) Check(file *source.File, options syntax.Options) error {
	return s.templates.Check(file, options)
}

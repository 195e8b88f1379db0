package render

import (
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/source/account"
)

// Substitute makes a session that has not yet run read what swap gives in place of each file of its roots.
func (p *Pipeline) Substitute(swap func(*source.File) *source.File) {
	p.minion.Files, p.pillar.Files = p.minion.Files.Substituting(swap), p.pillar.Files.Substituting(swap)
}

// KeepAccount makes a session that has not yet run record what it reads.
func (p *Pipeline) KeepAccount() *account.Account {
	a := &account.Account{}
	p.Runtime().Account, p.minion.Files, p.pillar.Files = a, p.minion.Files.Accounting(a), p.pillar.Files.Accounting(a)
	return a
}

// Parts divides a template as an account does. Any goroutine may call it.
func (p *Pipeline) Parts(file *source.File, options syntax.Options) (*account.Parts, error) {
	return p.templates.Parts(file, options)
}

// JinjaOptions is the Jinja environment of an SLS, or of any other template.
func (p *Pipeline) JinjaOptions(forSLS bool) (syntax.Options, error) {
	return jinjaOptions(p.Runtime(), p.minion.StateOptions(), forSLS)
}

// Check compiles a template without running it. Any goroutine may call it.
func (p *Pipeline) Check(file *source.File, options syntax.Options) error {
	return p.templates.Check(file, options)
}

package render

import (
	"github.com/saltrender/saltrender/internal/jinja/engine"
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/source"
)

// Plain is a template for Jinja as it comes, with only Salt's serializers added. PillarStack's files are such.
type Plain struct {
	File  *source.File
	Files *fileroots.Tree // where its imports lie
	// Globals are seen by what it imports too, and Variables are not.
	Globals   *value.Dict
	Variables map[string]value.Value
}

// RenderPlain renders with Jinja's own options, loader and undefined, which prints as nothing.
func (p *Pipeline) RenderPlain(template Plain) (_ *source.Text, err error) {
	if err := template.File.CheckUTF8(); err != nil {
		return nil, err
	}
	rt := p.Runtime()
	rt.Account.Begin(template.File, "", true)
	defer func() { rt.Account.End(err) }()
	defer func(was bool) { rt.Env.AllowUndefined = was }(rt.Env.AllowUndefined)
	rt.Env.AllowUndefined = true
	return p.templates.plain().RenderPlain(rt, engine.Request{
		File: template.File, Options: syntax.DefaultOptions, Vars: template.Globals, Mapped: true,
		Load: func(name string) (*source.File, error) { return template.Files.Read("base", name) },
	}, template.Variables)
}

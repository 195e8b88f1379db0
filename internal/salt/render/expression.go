package render

import (
	"github.com/saltrender/saltrender/internal/jinja/engine"
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/mocks"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
)

// Evaluate is the value of a mock's expression for one call. It sees the minion as a template does.
func (p *Pipeline) Evaluate(templates Templates, expression *mocks.Expression, args value.Args) (result value.Value, err error) {
	rt := p.Runtime()
	if err := rt.Budget.Enter(); err != nil {
		return nil, err
	}
	defer rt.Budget.Leave()
	keywords := rt.NewDict(value.Plain)
	for _, keyword := range args.Keywords {
		keywords.Set(rt.Native(keyword.Name), keyword.Value)
	}
	vars := p.minionVariables(saltfn.Document{Minion: &p.minion, Env: p.minion.Env()}, false)
	vars.set("args", value.NewTuple(args.Positional...))
	vars.set("kwargs", keywords)
	vars.set(mocks.Receiver, &value.Builtin{Name: mocks.Receiver, Params: value.Params{"value"}, Run: func(_ *value.Runtime, given value.Args) (value.Value, error) {
		if undefined, is := given.At(0).(*value.Undefined); is {
			return nil, undefined.Fail()
		}
		result = value.Clone(given.At(0))
		return value.None, nil
	}})
	_, err = templates.Render(rt, engine.Request{File: expression.Template, Options: syntax.DefaultOptions, Vars: vars.Dict})
	return result, err
}

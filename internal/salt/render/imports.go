package render

import (
	"github.com/saltrender/saltrender/internal/jinja/engine"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
)

// importScope is the same for the renders that can share the results of their imports.
type importScope struct {
	minion *saltfn.Minion
	salt   value.Value
	files  *fileroots.Tree
	env    string
}

// importsOf is nil where the tree's own Python runs, which has state that we cannot see.
func (p *Pipeline) importsOf(minion *saltfn.Minion, env string) *engine.Imports {
	if minion.OwnPython() != nil {
		return nil
	}
	scope := importScope{minion, minion.Object(), minion.Files, env}
	if p.imports == nil {
		p.imports = map[importScope]*engine.Imports{}
	}
	if p.imports[scope] == nil {
		p.imports[scope] = &engine.Imports{Salt: scope.salt, Data: minion.Data}
	}
	return p.imports[scope]
}

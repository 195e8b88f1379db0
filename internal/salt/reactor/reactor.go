// Package reactor renders a reactor's SLS for an event.
package reactor

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/config"
	"github.com/saltrender/saltrender/internal/salt/render"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
	"github.com/saltrender/saltrender/internal/source"
)

// Event is what a reactor reacts to.
type Event struct {
	Tag  string
	Data *value.Dict
}

func (e Event) document(rt *value.Runtime, file *source.File, pipe string) saltfn.Document {
	variables := &value.Dict{}
	variables.Set(value.Str("tag"), config.Text(rt, e.Tag))
	variables.Set(value.Str("data"), config.Import(rt, e.Data))
	return saltfn.Document{File: file, Context: variables, Pipe: pipe}
}

// Text is a file's text after Jinja.
func (e Event) Text(p *render.Pipeline, file *source.File) (string, error) {
	loaded, err := p.Load(e.document(p.Runtime(), file, "jinja"))
	if err != nil {
		return "", err
	}
	return p.Runtime().UTF8(loaded.Text.String)
}

// Reactions is the high data of some files, in which a later file's reaction replaces an earlier one's.
func (e Event) Reactions(p *render.Pipeline, files []*source.File) (*value.Dict, error) {
	rt := p.Runtime()
	all := &value.Dict{}
	for _, file := range files {
		loaded, err := p.Load(e.document(rt, file, ""))
		if err != nil {
			return nil, err
		}
		high, isMap := loaded.Data.(*value.Dict)
		if !isMap && value.Truthy(loaded.Data) {
			return nil, source.Errorf(file.At(0), "a reactor must give a map of reactions, not a %s", loaded.Data.Type())
		}
		for id, written := range high.All() {
			body := withFunctions(rt, written)
			if body == nil {
				return nil, source.Errorf(high.PosOf(id), "the reaction '%s' names no function, such as local.state.apply", value.Show(id))
			}
			body.Set(config.Text(rt, "__sls__"), config.Text(rt, file.Path))
			all.Set(id, body)
		}
	}
	return all, nil
}

// withFunctions moves all after the first dot of a key, as in local.state.apply, to the end of its arguments.
func withFunctions(rt *value.Runtime, written value.Value) *value.Dict {
	body, isMap := written.(*value.Dict)
	if text, _ := value.AsString(written); strings.Contains(text, ".") {
		body = rt.NewDict(value.Plain)
		body.Set(written, value.NewList())
	} else if !isMap {
		return nil
	}
	for _, name := range slices.Sorted(body.Names()) {
		kind, function, dotted := strings.Cut(name, ".")
		if arguments, isList := body.Get(name).(*value.List); isList && dotted && name[0] != '_' && body.Get(kind) == nil {
			body.Delete(value.Str(name))
			arguments.Append(config.Text(rt, function))
			body.Set(config.Text(rt, kind), arguments)
		}
	}
	return body
}

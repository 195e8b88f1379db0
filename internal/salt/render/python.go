package render

import (
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
	"github.com/saltrender/saltrender/internal/source"
)

// pythonStage is the py renderer. It runs the file itself, whatever came before it in the pipe.
func (p *Pipeline) pythonStage(doc saltfn.Document) (value.Value, error) {
	own := doc.Context
	doc.Context = &value.Dict{}
	doc.Context.Set(value.Str("sls"), value.Str(doc.SLS))
	doc.Context.Set(value.Str("__sls__"), value.Str(doc.SLS))
	doc.Context.Update(own)
	return p.runPython(doc)
}

// pythonTemplate is a managed file with template: py.
func (p *Pipeline) pythonTemplate(doc saltfn.Document) (*source.Text, error) {
	p.Runtime().Account.Begin(doc.File, "", false)
	doc.Context = doc.Context.Clone()
	result, err := p.runPython(doc)
	text, isText := value.AsString(result)
	if data, isBytes := result.(value.Bytes); isBytes {
		text = string(data)
	} else if err == nil && !isText {
		err = value.TypeError.New("run() must return the file's text, not a %s", result.Type()).About(result)
	}
	p.Runtime().Account.End(err)
	if err != nil {
		return nil, source.Place(doc.File.At(0), err)
	}
	return &source.Text{String: text}, nil
}

func (p *Pipeline) runPython(doc saltfn.Document) (value.Value, error) {
	doc.Context.Set(value.Str("saltenv"), value.Str(doc.Env))
	doc.Context.Set(value.Str("__env__"), value.Str(doc.Env))
	return doc.Minion.Python.Render(doc, p.pathOnMinion(doc))
}

package saltfn

import (
	"strings"

	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

func slsutilRenderer(m *Minion, args value.Args) (value.Value, error) {
	rt, r := m.Runtime, reader{Args: args}
	hasPath, hasString := r.flag(0, false), r.flag(1, false)
	doc := Document{Pipe: r.text(2, "the default renderer", "jinja|yaml"), Env: "base", Context: rt.NewDict(value.Plain), Minion: m}
	r.keep(doc.takeKeywords(rt, args.Keywords))
	var path string
	switch {
	case hasPath && hasString && rt.Functions.RendererRefusesBoth, !hasPath && !hasString:
		r.keep(value.SaltError.New("slsutil.renderer needs either a path or a string"))
	case hasPath:
		path = r.text(0, "the path to render", "")
		if args.Keyword("saltenv") == value.None && rt.Functions.RendererFollowsSaltenv && !rt.Functions.FilesFollowSaltenv {
			r.keep(convert.WrongType(value.None, "saltenv", "a string"))
		}
		_, err := convert.Stringify(rt, args.At(0))
		r.keep(err)
	default:
		doc.File = &source.File{Path: "<string>", Text: r.text(1, "the string to render", "")}
		if strings.TrimFunc(doc.File.Text, value.IsSpace) == "" {
			r.keep(value.IndexError.New("slsutil.renderer cannot render a string that is only whitespace"))
		}
	}
	if r.err != nil {
		return nil, r.err
	}
	if hasPath {
		file, known, err := m.fileToRender(path, doc.Env)
		switch {
		case err != nil:
			return nil, err
		case !known:
			return rt.Host.Call("slsutil.renderer", args)
		case file == nil:
			return rt.NewDict(value.Plain), nil
		}
		doc.File = file
	}
	return m.renderPipe(doc)
}

// renderPipe counts as a level of nesting, since the document's template can call its caller again.
func (m *Minion) renderPipe(doc Document) (value.Value, error) {
	if err := m.Runtime.Budget.Enter(); err != nil {
		return nil, err
	}
	defer m.Runtime.Budget.Leave()
	return m.Session.RenderPipe(doc)
}

func (m *Minion) fileToRender(path, env string) (file *source.File, known bool, err error) {
	if !m.Runtime.Functions.RendererFetches && strings.Contains(path, "://") {
		return nil, true, nil
	}
	if !m.Runtime.Functions.RendererFollowsSaltenv {
		env = "base"
	}
	return m.fetch(path, env)
}

// takeKeywords makes variables of the keywords that do not describe the document itself.
func (doc *Document) takeKeywords(rt *value.Runtime, keywords []value.Keyword) (err error) {
	var context *value.Dict
	for _, keyword := range keywords {
		switch keyword.Name {
		case "saltenv":
			if keyword.Value == value.None {
				doc.Context.Set(rt.Native(keyword.Name), value.None)
			} else {
				doc.Env, err = convert.Text(keyword.Value, "saltenv")
			}
		case "sls":
			doc.SLS, err = convert.Text(keyword.Value, "sls")
		case "context":
			context, _ = keyword.Value.(*value.Dict)
		case "env":
		default:
			doc.Context.Set(rt.Native(keyword.Name), keyword.Value)
		}
		if err != nil {
			return err
		}
	}
	doc.Context.Update(context)
	return nil
}

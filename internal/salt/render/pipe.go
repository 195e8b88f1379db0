package render

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/saltrender/saltrender/internal/format/jsonio"
	"github.com/saltrender/saltrender/internal/format/yamlio"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/config"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
	"github.com/saltrender/saltrender/internal/source"
)

// Loaded is what a render pipe made of a file.
type Loaded struct {
	Data value.Value  // a string if the pipe ends in text
	Text *source.Text // the last text in the pipe; set even if loading it failed
}

// stage is one renderer of a pipe such as "jinja|yaml".
type stage struct{ name, argument string }

// foreignRenderers are Salt's other renderers. They run Python, or need a library or a key.
var foreignRenderers = []string{
	"aws_kms", "cheetah", "dson", "genshi", "hjson", "json5", "mako", "msgpack", "nacl",
	"pass", "py", "pydsl", "pyobjects", "stateconf", "toml", "wempy",
}

// Load sends a file through its render pipe.
func (p *Pipeline) Load(doc saltfn.Document) (Loaded, error) {
	doc.Minion, doc.Env = cmp.Or(doc.Minion, &p.minion), cmp.Or(doc.Env, "base")
	p.Runtime().Account.Begin(doc.File, doc.SLS, doc.Minion.Files == p.pillar.Files)
	loaded, err := p.load(doc)
	p.Runtime().Account.End(err)
	return loaded, err
}

func (p *Pipeline) load(doc saltfn.Document) (Loaded, error) {
	loaded := Loaded{Text: source.Verbatim(doc.File)}
	if err := doc.File.CheckUTF8(); err != nil {
		return loaded, err
	}
	stages, err := p.stagesOf(doc)
	if err != nil {
		return loaded, err
	}
	if len(stages) == 0 || strings.TrimFunc(doc.File.Text, value.IsSpace) == "" {
		loaded.Data = p.Runtime().NewDict(value.Plain)
		return loaded, nil
	}
	for _, next := range stages {
		if err := p.runStage(next, doc, &loaded); err != nil {
			return loaded, source.Place(doc.File.At(0), err)
		}
	}
	if loaded.Data == nil {
		loaded.Data = p.finalText(doc.File, loaded.Text.String)
	}
	return loaded, nil
}

// finalText gives a file with Windows line ends its own line ends back.
func (p *Pipeline) finalText(file *source.File, text string) value.Value {
	if strings.Contains(file.Text, "\r\n") && !strings.Contains(text, "\r\n") {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if p.Runtime().Rendering.UnicodeData {
		return value.Str(text)
	}
	return p.Runtime().Native(text)
}

// stagesOf reads the #! line. As in Salt, a pipe that names an unknown renderer is empty.
func (p *Pipeline) stagesOf(doc saltfn.Document) ([]stage, error) {
	opts := doc.Minion.Opts
	configured, _ := value.AsString(opts.Get("renderer"))
	pipe := cmp.Or(doc.Pipe, configured)
	if own, named := NamedPipe(firstLine(doc.File)); named {
		pipe = own
	}
	if format, engine, _ := strings.Cut(pipe, "_"); isDataFormat(format) && slices.Contains([]string{"jinja", "mako", "wempy"}, engine) {
		pipe = engine + "|" + format
	}
	allowed, barred := config.Strings(opts.Get("renderer_whitelist")), config.Strings(opts.Get("renderer_blacklist"))
	var stages []stage
	for part := range strings.SplitSeq(pipe, "|") {
		name, argument, _ := strings.Cut(strings.TrimSpace(part), " ")
		switch {
		case len(allowed) > 0 && !slices.Contains(allowed, name), slices.Contains(barred, name):
		case name == "gpg":
			p.Runtime().Host.SkipDecryption(name)
			if len(stages) > 0 && p.Runtime().Rendering.GPGTrimsLineEnds {
				stages = append(stages, stage{name: name})
			}
		case name == "jinja" || isDataFormat(name), name == "py" && doc.Minion.OwnPython() != nil:
			stages = append(stages, stage{name, strings.TrimSpace(argument)})
		case p.isForeign(doc.Env, name):
			return nil, foreignRenderer(doc.File, name)
		default:
			p.Runtime().Host.Warn(doc.File.Path + ":1: Salt has no renderer '" + name + "', so it reads this file as empty")
			return nil, nil
		}
	}
	return stages, nil
}

// NamedPipe is the pipe in a text's #! line. A line that names a program, as a script's does, has none.
func NamedPipe(text string) (pipe string, named bool) {
	line, _, _ := strings.Cut(text, "\n")
	pipe, named = strings.CutPrefix(strings.TrimRightFunc(line, unicode.IsSpace), "#!")
	return pipe, named && !strings.HasPrefix(pipe, "/")
}

func firstLine(file *source.File) string {
	if file.Name == "" && file.Path == "" {
		// Of a string, Salt reads the first word instead.
		for word := range strings.FieldsSeq(file.Text) {
			return word
		}
	}
	line, _, _ := strings.Cut(file.Text, "\n")
	return line
}

func isDataFormat(name string) bool { return name == "yaml" || name == "json" || name == "yamlex" }

func (p *Pipeline) isForeign(env, name string) bool {
	if slices.Contains(foreignRenderers, name) {
		return true
	}
	_, err := p.minion.Files.Read(env, "_renderers/"+name+".py")
	return err == nil
}

func foreignRenderer(file *source.File, name string) error {
	const standIn = "write a file in Jinja or YAML that gives the same, and name it under stand-ins: in .saltrender.yaml"
	if name == "py" {
		return source.Place(file.At(0), value.Unsupported.New("this file needs the \"py\" renderer, which runs it as Python")).
			WithHint(saltfn.PythonAdvice + "\nor " + standIn)
	}
	return source.Place(file.At(0), value.Unsupported.New("this file needs the %q renderer, which only Salt can run", name)).WithHint(standIn)
}

func (p *Pipeline) runStage(next stage, doc saltfn.Document, loaded *Loaded) (err error) {
	rt := p.Runtime()
	if next.name == "gpg" {
		loaded.Data = trimCiphertexts(loaded.Data)
		return nil
	}
	if loaded.Data != nil {
		text, ok := value.AsString(loaded.Data)
		if !ok {
			return value.TypeError.New("the %s renderer needs text, but the one before it made a %s", next.name, loaded.Data.Type()).About(loaded.Data)
		}
		loaded.Data, loaded.Text = nil, &source.Text{String: text}
	}
	switch next.name {
	case "jinja":
		return p.jinjaStage(next, doc, loaded)
	case "py":
		loaded.Data, err = p.pythonStage(doc)
	case "json":
		loaded.Data, err = loadJSON(rt, loaded.Text)
	case "yamlex":
		loaded.Data, err = yamlio.Load(rt, loaded.Text, yamlio.Yamlex)
	default:
		loader := yamlio.SLS
		if rt.Loader.OldLoaderOption && value.Truthy(doc.Minion.Opts.Get("use_yamlloader_old")) {
			loader = yamlio.OldSLS
		}
		loaded.Data, err = yamlio.Load(rt, loaded.Text, loader)
		if rt.Rendering.YAMLUTF8 && value.Truthy(doc.Minion.Opts.Get("yaml_utf8")) {
			loaded.Data = encodeValues(loaded.Data)
		}
	}
	if err != nil && rt.Host.LeftEncrypted {
		return refuseCiphertext(err)
	}
	return err
}

func (p *Pipeline) jinjaStage(next stage, doc saltfn.Document, loaded *Loaded) error {
	if next.argument != "" && next.argument != "-s" {
		return value.SaltError.New("the jinja renderer has no option %q", next.argument)
	}
	if err := CheckVariables(doc.Context); err != nil {
		return err
	}
	vars := p.pipeVariables(doc)
	if loaded.Text.String != doc.File.Text {
		doc.File = &source.File{Path: doc.File.Path + " (as rendered)", Text: loaded.Text.String}
	}
	text, err := p.renderJinja(doc, vars, true)
	if err == nil {
		loaded.Text = text
	}
	return err
}

func loadJSON(rt *value.Runtime, text *source.Text) (value.Value, error) {
	if line, rest, found := strings.Cut(text.String, "\n"); found && strings.HasPrefix(line, "#!") {
		// Blanks keep every offset where it was.
		text = &source.Text{String: strings.Repeat(" ", len(line)) + "\n" + rest, Pieces: text.Pieces}
	}
	// Salt takes None for a file that is still being written, and finds it empty on reading on.
	if content := strings.TrimSpace(text.String); content == "" || content == "null" {
		return rt.NewDict(value.Plain), nil
	}
	return jsonio.Load(rt, text)
}

// encodeValues is the yaml_utf8 option: unicode values become byte strings, and keys stay as they are.
func encodeValues(data value.Value) value.Value {
	switch data := data.(type) {
	case value.Str:
		return value.ByteStr(data)
	case *value.Dict:
		data.ReplaceValues(encodeValues)
	case *value.List:
		for i, item := range data.Items {
			data.Items[i] = encodeValues(item)
		}
	}
	return data
}

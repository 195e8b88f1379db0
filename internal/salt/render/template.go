package render

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/jinja/engine"
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
	"github.com/saltrender/saltrender/internal/source"
)

// Template renders a file as file.managed does, with no pipe.
func (p *Pipeline) Template(doc saltfn.Document, engine string) (*source.Text, error) {
	if p.minion.Files.StandIns.Holds(doc.File) {
		engine = "jinja"
	}
	if engine == "py" && p.minion.OwnPython() != nil {
		return p.pythonTemplate(doc)
	}
	if slices.Contains(foreignRenderers, engine) {
		return nil, foreignRenderer(doc.File, engine)
	}
	if engine != "jinja" {
		return nil, value.SaltError.New("Salt has no template engine %q", engine).
			WithAdvice(source.DidYouMean(engine, slices.Values([]string{"jinja"})))
	}
	return p.template(doc, false)
}

// TemplateAlone renders a file as cp.get_template does.
func (p *Pipeline) TemplateAlone(doc saltfn.Document) (string, error) {
	defer func(was bool) { p.minion.InGetTemplate = was }(p.minion.InGetTemplate)
	p.minion.InGetTemplate = true
	text, err := p.template(doc, true)
	if err != nil {
		return "", err
	}
	return text.String, nil
}

func (p *Pipeline) template(doc saltfn.Document, alone bool) (_ *source.Text, err error) {
	p.Runtime().Account.Begin(doc.File, "", false)
	defer func() { p.Runtime().Account.End(err) }()
	doc.Minion, doc.Env = cmp.Or(doc.Minion, &p.minion), cmp.Or(doc.Env, "base")
	if err := doc.File.CheckUTF8(); err != nil {
		if p.passesAsBinary(doc.File) {
			return source.Verbatim(doc.File), nil
		}
		return nil, err
	}
	text, err := p.renderJinja(doc, p.templateVariables(doc, alone), !alone)
	if err != nil {
		return nil, err
	}
	if text.String, err = p.Runtime().UTF8(text.String); err != nil {
		return nil, source.Place(doc.File.At(0), err)
	}
	return text, nil
}

// passesAsBinary reports whether Salt, unable to decode a template, would write it unrendered.
func (p *Pipeline) passesAsBinary(file *source.File) bool {
	const sampleSize, maxForeignShare = 2048, 0.30
	rt := p.Runtime()
	sample := &source.File{Text: file.Text[:min(len(file.Text), sampleSize)]}
	switch {
	case rt.Rendering.RefusesUndecodable && isMisencodedText(sample.Text):
		return false
	case strings.Contains(sample.Text, "\x00"), !rt.Python.ByteStrings && sample.CheckUTF8() != nil:
		return true
	}
	foreign := 0
	for _, b := range []byte(sample.Text) {
		if b >= 0x7f || b < ' ' && !strings.ContainsRune("\n\r\t\b", rune(b)) {
			foreign++
		}
	}
	return float64(foreign) > maxForeignShare*float64(len(sample.Text))
}

// isMisencodedText tells UTF-16, and text in a code page such as Latin-1, from data such as an image.
func isMisencodedText(sample string) bool {
	isUTF16 := strings.HasPrefix(sample, "\xff\xfe") || strings.HasPrefix(sample, "\xfe\xff") ||
		strings.Contains(sample, "{\x00{\x00") || strings.Contains(sample, "{\x00%\x00")
	return isUTF16 || !strings.ContainsFunc(sample, func(r rune) bool { return r < ' ' && !strings.ContainsRune("\t\n\v\f\r\x1a\x1b", r) })
}

func (p *Pipeline) renderJinja(doc saltfn.Document, vars *value.Dict, mapped bool) (*source.Text, error) {
	if p.Runtime().Rendering.OptionsHeader && hasOptionsHeader(doc.File.Text) {
		return nil, source.Place(doc.File.At(0), value.Unsupported.New("a #jinja2: line of options is not supported").
			WithAdvice("set them in the jinja_env or jinja_sls_env option"))
	}
	options, err := jinjaOptions(p.Runtime(), doc.Minion.Opts, value.Truthy(vars.Get("sls")))
	if err != nil {
		return nil, source.Place(doc.File.At(0), err)
	}
	env, _ := value.AsString(vars.Get("saltenv"))
	if tracer := p.Runtime().Env.Tracer; tracer != nil {
		tracer.Given(vars)
	}
	return p.templates.Render(p.Runtime(), engine.Request{
		File:    doc.File,
		Options: options,
		Vars:    vars,
		Load: func(name string) (*source.File, error) {
			if mapped, below := doc.Minion.Files.OnHost(name); mapped != nil {
				return mapped.Read("base", below)
			}
			return doc.Minion.Files.Read(env, name)
		},
		List:    func(prefix string) []string { return doc.Minion.Files.Files(env, prefix) },
		Mapped:  mapped,
		Imports: p.importsOf(doc.Minion, env),
	})
}

// hasOptionsHeader reports whether a template's first line, after any that names its pipe, sets Jinja's options.
func hasOptionsHeader(text string) bool {
	if _, named := NamedPipe(text); named {
		_, text, _ = strings.Cut(text, "\n")
	}
	line, _, _ := strings.Cut(text, "\n")
	options, isHeader := strings.CutPrefix(line, "#jinja2:")
	return isHeader && strings.HasPrefix(strings.TrimSpace(options), "{") && json.Valid([]byte(options))
}

// jinjaOptions is the Jinja environment that the minion's options ask for, for an SLS or for another file.
func jinjaOptions(rt *value.Runtime, opts *value.Dict, forSLS bool) (syntax.Options, error) {
	options := syntax.DefaultOptions
	group := "jinja_env"
	if forSLS {
		group = "jinja_sls_env"
	}
	if settings, ok := opts.Get(group).(*value.Dict); ok && rt.Rendering.JinjaEnvOptions {
		for name := range settings.Names() {
			if err := setJinjaOption(&options, strings.ToLower(name), settings.Get(name)); err != nil {
				return options, source.Place(settings.PosOf(value.Str(name)), err)
			}
		}
	}
	options.TrimBlocks = options.TrimBlocks || value.Truthy(opts.Get("jinja_trim_blocks"))
	options.LstripBlocks = options.LstripBlocks || value.Truthy(opts.Get("jinja_lstrip_blocks"))
	return options, nil
}

// setJinjaOption ignores a name that Jinja does not know, as Salt does.
func setJinjaOption(options *syntax.Options, name string, setting value.Value) error {
	flags := map[string]*bool{
		"trim_blocks":           &options.TrimBlocks,
		"lstrip_blocks":         &options.LstripBlocks,
		"keep_trailing_newline": &options.KeepTrailingNewline,
	}
	texts := map[string]*string{
		"block_start_string":    &options.BlockStart,
		"block_end_string":      &options.BlockEnd,
		"variable_start_string": &options.VariableStart,
		"variable_end_string":   &options.VariableEnd,
		"comment_start_string":  &options.CommentStart,
		"comment_end_string":    &options.CommentEnd,
		"line_statement_prefix": &options.LineStatementPrefix,
		"line_comment_prefix":   &options.LineCommentPrefix,
		"newline_sequence":      &options.NewlineSequence,
	}
	if flag := flags[name]; flag != nil {
		*flag = value.Truthy(setting)
	}
	if field := texts[name]; field != nil {
		text, ok := value.AsString(setting)
		if text == "" && (ok || setting != value.None || !strings.HasSuffix(name, "_prefix")) {
			return value.TypeError.New("the Jinja option %s must be text, and not empty", name)
		}
		*field = text
	}
	return nil
}

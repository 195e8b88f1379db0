package observe

import (
	"cmp"
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/format/yamlio"
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
)

// Divergence is the value.Observer that finds the first place where YAML-safe printing gives other data than Salt would.
type Divergence struct {
	salt      *value.Runtime
	report    func(source.Pos)
	reported  bool
	printed   map[printing]value.Value // Salt's text, for each that differs from it
	order     []printing
	converted map[string]string // Salt's text, by ours
}

// WatchSafePrinting calls report at most once. It is nil, and its methods do nothing, if a session prints as Salt does.
func WatchSafePrinting(rt *value.Runtime, report func(source.Pos)) *Divergence {
	if !rt.SafeCollections {
		return nil
	}
	d := &Divergence{
		salt: value.NewRuntime(rt.Budget.Context(), dialect.Salt3007), report: report,
		printed: map[printing]value.Value{}, converted: map[string]string{},
	}
	rt.Env.Observer = d
	return d
}

// At reports a divergence that the caller has found.
func (d *Divergence) At(pos source.Pos) {
	if d != nil && !d.reported {
		d.reported, d.printed, d.order, d.converted = true, nil, nil, nil
		d.report(pos)
	}
}

// Rendering implements value.Observer.
func (*Divergence) Rendering(*source.File) {}

// Converted implements value.Observer.
func (d *Divergence) Converted(collection value.Value, text string) {
	if !d.reported && d.converted[text] == "" {
		if salts, err := d.salt.Env.Text(collection); err == nil && salts != text {
			d.converted[text] = salts
		}
	}
}

// Printed implements value.Observer.
func (d *Divergence) Printed(site *source.Site, v value.Value, text string) {
	salts, p := text, printing{site, text}
	switch v.(type) {
	case *value.Dict, *value.List, *value.Tuple, *value.DictView:
		if !d.reported && d.printed[p] == nil {
			salts, _ = d.salt.Env.Print(v, false)
		}
	case value.Str:
		salts = d.asSalt(text)
	}
	if salts != text && d.printed[p] == nil {
		d.printed[p], d.order = value.Str(salts), append(d.order, p)
	}
}

// mostConversions bounds the texts that each printed string is searched for.
const mostConversions = 64

// asSalt is a string with Salt's text for a collection that was made a part of it.
func (d *Divergence) asSalt(text string) string {
	if len(d.converted) == 0 || !strings.ContainsAny(text, "[{") {
		return text
	}
	if salts := d.converted[text]; salts != "" || len(d.converted) > mostConversions {
		return cmp.Or(salts, text)
	}
	for ours, salts := range d.converted {
		if before, after, found := strings.Cut(text, ours); found {
			return before + salts + after
		}
	}
	return text
}

// misread reports whether YAML reads Salt's text for a printing as other data than ours.
func (d *Divergence) misread(p printing) bool {
	salts, _ := value.AsString(d.printed[p])
	if !strings.Contains(salts, `\`) && strings.EqualFold(strings.ReplaceAll(salts, "'", `"`), p.text) {
		return false // only the quotes and the case of booleans differ
	}
	document := check.Document{Load: func(text *source.Text) (value.Value, error) { return yamlio.Load(d.salt, text, yamlio.SLS) }}
	return !value.Alike(document.Read(salts), document.Read(p.text))
}

// Load implements value.Observer.
func (d *Divergence) Load(text *source.Text, load func(*source.Text) (value.Value, error)) (value.Value, error) {
	if len(d.printed) > 0 {
		slots, pieces := slotsOf(text, d.printed)
		for i := 0; i < len(slots) && !d.reported; i++ {
			s, p := slots[i], printing{text.Pieces[pieces[i]].Site, text.PieceText(pieces[i])}
			if s.Style != check.Ignored && (s.Style != check.Plain || !s.Whole() || d.misread(p)) {
				d.At(p.site.Pos)
			}
		}
	}
	return load(text)
}

// Managed looks at the text of a managed file.
func (d *Divergence) Managed(text *source.Text) {
	for i := 0; d != nil && len(d.printed) > 0 && text != nil && i < len(text.Pieces); i++ {
		if site := text.Pieces[i].Site; d.printed[printing{site, text.PieceText(i)}] != nil {
			d.At(site.Pos)
		}
	}
}

// Shown looks at rendered text that has no source map. YAML differs only if it reads differently.
func (d *Divergence) Shown(text string, isYAML bool) {
	for i := 0; d != nil && i < len(d.order); i++ {
		if p := d.order[i]; !isYAML && strings.Contains(text, p.text) || isYAML && d.misread(p) && reads(text, p.text) {
			d.At(p.site.Pos)
		}
	}
}

// reads reports whether a YAML document has some text outside a comment.
func reads(document, text string) bool {
	start := strings.Index(document, text)
	if start < 0 {
		return false
	}
	slots := []check.Slot{{Span: syntax.Span{Start: start, End: start + len(text)}}}
	check.Locate(document, slots)
	return slots[0].Style != check.Ignored
}

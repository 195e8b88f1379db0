package check

import (
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/render"
	"github.com/saltrender/saltrender/internal/source"
)

// Document is rendered text that a YAML loader was given.
type Document struct {
	Text     string
	Rejected bool // as a whole, it does not load
	Load     func(*source.Text) (value.Value, error)
}

// Read is what the document's loader makes of text as the value of a key, or nil if it rejects it.
func (d *Document) Read(text string) value.Value {
	data, _ := d.Load(&source.Text{String: "k: " + text + "\n"})
	if mapping, _ := data.(*value.Dict); mapping.Len() == 1 {
		return mapping.Get("k")
	}
	return nil
}

// Print is the output of one {{ }}.
type Print struct {
	Runtime *value.Runtime
	Text    string
	Value   value.Value
	// Parts are the collections whose reprs an operator or a filter made a part of the value, if that is a string.
	Parts []Part

	Document *Document // nil in a managed file
	Slot               // in the document

	read          value.Value
	asked, intact bool
}

// Part is a collection and its text.
type Part struct {
	Value value.Value
	Text  string
}

// Apply is the misprint of the first rule that finds one, or nil.
func (p *Print) Apply(rules []*Rule) *Misprint {
	if p.Runtime.Host.LeftEncrypted && render.IsCiphertext(p.Value) {
		return nil // what Salt would print is not known
	}
	for _, rule := range rules {
		if rule.Print == nil {
			continue
		}
		if m := rule.Print(p); m != nil {
			m.Rule, m.Slot, m.Value = rule, p.Slot, p.Value
			return m
		}
	}
	return nil
}

// StandsAlone reports whether the text is all of an unquoted scalar.
func (p *Print) StandsAlone() bool { return p.Style == Plain && p.Whole() }

// MeantAsCollection reports whether YAML is to read the text as the list or map that it was.
func (p *Print) MeantAsCollection() bool {
	switch p.Value.(type) {
	case value.Str, value.ByteStr, value.Bytes, value.Markup:
		return false
	}
	return p.StandsAlone()
}

// MeantAsText reports whether YAML is to read the text as a string, or as a part of one.
func (p *Print) MeantAsText() bool {
	_, serialized := p.Value.(value.Markup) // which is meant to be read
	return p.Style == InBlock || p.Style != Ignored && !serialized && !p.MeantAsCollection()
}

// ReadBack is what the loader makes of the text alone, or nil if it rejects it, and whether that is the value.
func (p *Print) ReadBack() (read value.Value, intact bool) {
	if !p.asked {
		p.read = p.Document.Read(p.Text)
		p.asked, p.intact = true, value.Alike(p.Value, p.read)
	}
	return p.read, p.intact
}

// Flow is YAML that reads back as a value, or is empty.
func (p *Print) Flow(v value.Value) string {
	text, err := p.Runtime.Env.Flow(v)
	if err != nil {
		return ""
	}
	return text
}

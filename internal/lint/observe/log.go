// Package observe finds the hazards that show while a tree renders, with the real values.
//
// It notes what each {{ }} prints. When that text reaches the YAML loader, it asks the same loader
// what the text alone reads as, and compares the answer with the value that was printed.
package observe

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet/hazard"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// Log is the value.Observer of one session.
type Log struct {
	Misprints []Misprint
	Rendered  map[*source.File]bool
	// Mended reports whether the loader got the value intact in place of a misprint that it would have accepted.
	Mended bool

	// Mend, if set, chooses the misprints in whose place the loader gets the value intact.
	Mend func(*Misprint) bool
	// Loaded, if set, is told of each {{ }} that wrote into YAML which loaded.
	Loaded func(*source.Site)

	rt        *value.Runtime
	printed   map[printing]value.Value
	converted map[string]value.Value // collections, by the text that an operator or a filter made of them
	reprs     []string               // those of the texts that only Python can read
}

// printing is the output of one {{ }}.
type printing struct {
	site *source.Site
	text string
}

// Misprint is a {{ }} whose text does not carry its value.
type Misprint struct {
	Site            *source.Site
	Rule            hazard.Rule
	Message         string
	Example, Sample string // as in a finding
	Breaks          bool   // YAML rejects it, or takes a part of it for more of the document
	// Damaged says that what YAML reads is beyond anyone's meaning: it has lost its line ends, or holds Python's spelling.
	// A value that is only retyped or cut short may be just what the tree relies on.
	Damaged bool

	slot   slot
	value  value.Value
	intact string // text that carries the value; for a whole scalar, with quotes of its own
}

// Watch starts to observe a session that has not yet run.
func Watch(rt *value.Runtime) *Log {
	l := &Log{rt: rt, Rendered: map[*source.File]bool{}, printed: map[printing]value.Value{}, converted: map[string]value.Value{}}
	rt.Env.Observer = l
	return l
}

// Rendering implements value.Observer.
func (l *Log) Rendering(file *source.File) { l.Rendered[file] = true }

// Printed implements value.Observer.
func (l *Log) Printed(site *source.Site, v value.Value, text string) {
	switch v.(type) {
	case value.Str, value.ByteStr:
		if collection := l.converted[text]; collection != nil {
			v = collection
		} else if isWord(text) {
			return
		}
	case value.Markup:
		if !strings.HasPrefix(text, "{") && !strings.Contains(text, "\n") {
			return
		}
	case *value.Dict, *value.List, *value.Tuple, *value.Set, *value.DictView, value.Bytes:
		v = snapshot(v)
	default:
		return
	}
	l.printed[printing{site, text}] = v
}

// Converted implements value.Observer.
func (l *Log) Converted(collection value.Value, text string) {
	if l.converted[text] == nil {
		l.converted[text] = snapshot(collection)
		if reprRule(collection, text).Name != "" {
			l.reprs = append(l.reprs, text)
		}
	}
}

// snapshot keeps a value as it is now, since the template may go on to change it.
func snapshot(v value.Value) value.Value {
	if view, isView := v.(*value.DictView); isView {
		v = value.NewList(view.Collect()...)
	}
	return value.Clone(v)
}

// isWord reports whether YAML reads a text as itself wherever it stands, which spares most prints any check.
func isWord(text string) bool {
	for i := range len(text) {
		c := text[i]
		mayStart := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || c == '/'
		if !mayStart && (i == 0 || strings.IndexByte("0123456789_-.@=+ ", c) < 0) {
			return false
		}
	}
	return len(text) > len("false") || !slices.Contains([]string{"yes", "no", "on", "off"}, strings.ToLower(text))
}

// slotsOf places the pieces of a document that were noted as they were printed.
func slotsOf(text *source.Text, printed map[printing]value.Value) (slots []slot, pieces []int) {
	for i, piece := range text.Pieces {
		if piece.Site.Printed && printed[printing{piece.Site, text.PieceText(i)}] != nil {
			slots, pieces = append(slots, slot{span: span{piece.Start, piece.Start + len(text.PieceText(i))}}), append(pieces, i)
		}
	}
	locate(text.String, slots)
	return slots, pieces
}

// Load implements value.Observer.
func (l *Log) Load(text *source.Text, load func(*source.Text) (value.Value, error)) (value.Value, error) {
	data, err := load(text)
	slots, pieces := slotsOf(text, l.printed)
	r := reader{rt: l.rt, load: load, document: text.String, rejected: err != nil}
	var mends []Misprint
	for i, s := range slots {
		p := printing{text.Pieces[pieces[i]].Site, text.PieceText(pieces[i])}
		m := r.judge(s, l.printed[p])
		if m == nil && s.style != ignored {
			m = l.leak(p, "a value")
		}
		if m == nil || m == sound {
			continue
		}
		m.Site, m.slot, m.value = p.site, s, l.printed[p]
		l.Misprints = append(l.Misprints, *m)
		if m.intact != "" && l.Mend != nil && l.Mend(m) {
			mends, l.Mended = append(mends, *m), l.Mended || err == nil
		}
	}
	if len(mends) > 0 {
		data, err = load(mended(text, mends))
	}
	for i := 0; i < len(text.Pieces) && err == nil && l.Loaded != nil; i++ {
		if site := text.Pieces[i].Site; site.Printed {
			l.Loaded(site)
		}
	}
	return data, err
}

// mended is a document with the values intact.
func mended(text *source.Text, mends []Misprint) *source.Text {
	var out strings.Builder
	result := &source.Text{}
	for i, piece := range text.Pieces {
		result.Pieces = append(result.Pieces, source.Piece{Start: out.Len(), Site: piece.Site})
		own := span{piece.Start, piece.Start + len(text.PieceText(i))}
		for len(mends) > 0 && mends[0].replaces().end <= own.start {
			mends = mends[1:]
		}
		// A mend can take the quotes of the pieces on either side.
		for _, m := range mends[:min(2, len(mends))] {
			if replaced := m.replaces(); replaced.start <= own.start && own.start < replaced.end {
				if own.start == m.slot.start {
					out.WriteString(m.intact)
				}
				own.start = min(replaced.end, own.end)
			} else {
				own.end = min(own.end, max(replaced.start, own.start))
			}
		}
		out.WriteString(text.String[own.start:own.end])
	}
	result.String = out.String()
	return result
}

func (m *Misprint) replaces() span {
	if m.slot.whole() && m.slot.style != plain {
		return span{m.slot.start - 1, m.slot.end + 1}
	}
	return m.slot.span
}

// Package observe shows the rules what a tree prints while it renders, with the real values.
//
// It notes what each {{ }} prints. When that text reaches the YAML loader, they can ask the same loader
// what the text alone reads as, and compare the answer with the value that was printed.
package observe

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/rules"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
)

// Log is the value.Observer of one session.
type Log struct {
	Misprints []check.Misprint
	Documents []check.Loaded
	Rendered  map[*source.File]bool
	// Mended reports whether the loader got the value intact in place of a misprint that it would have accepted.
	Mended bool

	// Mend, if set, chooses the misprints in whose place the loader gets the value intact.
	Mend func(*check.Misprint) bool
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
		if rules.IsRepr(text) {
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

// isWord reports whether YAML reads a text as itself wherever it stands, which saves checking most prints.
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
func slotsOf(text *source.Text, printed map[printing]value.Value) (slots []check.Slot, pieces []int) {
	for i, piece := range text.Pieces {
		if piece.Site.Printed && printed[printing{piece.Site, text.PieceText(i)}] != nil {
			slots, pieces = append(slots, check.Slot{Span: spanOf(text, i)}), append(pieces, i)
		}
	}
	check.Locate(text.String, slots)
	return slots, pieces
}

func spanOf(text *source.Text, piece int) syntax.Span {
	start := text.Pieces[piece].Start
	return syntax.Span{Start: start, End: start + len(text.PieceText(piece))}
}

// Load implements value.Observer.
func (l *Log) Load(text *source.Text, load func(*source.Text) (value.Value, error)) (value.Value, error) {
	data, err := load(text)
	l.Documents = append(l.Documents, check.Loaded{Text: text, Load: load})
	slots, pieces := slotsOf(text, l.printed)
	document := &check.Document{Text: text.String, Rejected: err != nil, Load: load}
	var mends []check.Misprint
	for i, s := range slots {
		m := l.judge(printing{text.Pieces[pieces[i]].Site, text.PieceText(pieces[i])}, document, s)
		if m != nil && m.Intact != "" && l.Mend != nil && l.Mend(m) {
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

// judge adds the misprint, if any, of text in a slot of a document, or else in a managed file.
func (l *Log) judge(p printing, document *check.Document, slot check.Slot) *check.Misprint {
	printed := check.Print{Runtime: l.rt, Text: p.text, Value: l.printed[p], Document: document, Slot: slot}
	if _, isText := value.AsString(printed.Value); isText {
		for _, repr := range l.reprs {
			if strings.Contains(p.text, repr) {
				printed.Parts = append(printed.Parts, check.Part{Value: l.converted[repr], Text: repr})
			}
		}
	}
	m := printed.Apply(rules.All)
	if m != nil {
		m.Site = p.site
		l.Misprints = append(l.Misprints, *m)
	}
	return m
}

// JudgeFiles adds the misprints in managed files.
func (l *Log) JudgeFiles(files []fleet.File) {
	for _, file := range files {
		for i := 0; file.Text != nil && i < len(file.Text.Pieces); i++ {
			if p := (printing{file.Text.Pieces[i].Site, file.Text.PieceText(i)}); p.site.Printed && l.printed[p] != nil {
				l.judge(p, nil, check.Slot{})
			}
		}
	}
}

// mended is a document with the values intact.
func mended(text *source.Text, mends []check.Misprint) *source.Text {
	var out strings.Builder
	result := &source.Text{}
	for i, piece := range text.Pieces {
		result.Pieces = append(result.Pieces, source.Piece{Start: out.Len(), Site: piece.Site})
		own := spanOf(text, i)
		for len(mends) > 0 && replacedBy(&mends[0]).End <= own.Start {
			mends = mends[1:]
		}
		// A mend can take the quotes of the pieces on either side.
		for _, m := range mends[:min(2, len(mends))] {
			if replaced := replacedBy(&m); replaced.Start <= own.Start && own.Start < replaced.End {
				if own.Start == m.Slot.Start {
					out.WriteString(m.Intact)
				}
				own.Start = min(replaced.End, own.End)
			} else {
				own.End = min(own.End, max(replaced.Start, own.Start))
			}
		}
		out.WriteString(text.String[own.Start:own.End])
	}
	result.String = out.String()
	return result
}

func replacedBy(m *check.Misprint) syntax.Span {
	if m.Slot.Whole() && m.Slot.Style != check.Plain {
		return syntax.Span{Start: m.Slot.Start - 1, End: m.Slot.End + 1}
	}
	return m.Slot.Span
}

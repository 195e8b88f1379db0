package jinja

import (
	"slices"
	"unsafe"

	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/value"
)

// maxRemembered bounds the captured texts whose source maps a render keeps.
const maxRemembered = 32

// buffer is output, with its source map if one is being recorded.
type buffer struct {
	text   []byte
	pieces []source.Piece
	held   int // the bytes in the buffers that wait for this one
}

// append adds output that came from a site, without regard to the limits.
func (r *render) append(text string, site *source.Site) {
	if r.Mapped && text != "" {
		r.out.pieces = append(r.out.pieces, source.Piece{Start: len(r.out.text), Site: site})
	}
	r.out.text = append(r.out.text, text...)
}

// allow fails if the output cannot take this much more. It makes room by doubling, which copies least.
func (r *render) allow(size int) error {
	if size <= cap(r.out.text)-len(r.out.text) && r.out.held+len(r.out.text)+size <= r.rt.Limits.Bytes && len(r.out.pieces) < r.rt.Limits.Items {
		return nil
	}
	if err := r.rt.AllowBytes(r.out.held + len(r.out.text) + size); err != nil {
		return err
	}
	r.out.text = slices.Grow(r.out.text, max(size, len(r.out.text), 256))
	return r.rt.AllowItems(len(r.out.pieces))
}

func (f *frame) write(text string, site *source.Site) error {
	if err := f.allow(len(text)); err != nil {
		return f.fail(err, site.Offset)
	}
	f.append(text, site)
	return nil
}

// splice is write for text that may have been captured, and then keeps the map that it had.
func (f *frame) splice(text string, site *source.Site) error {
	if !f.Mapped {
		return f.write(text, site)
	}
	return f.writeMapped(source.Text{String: text, Pieces: f.piecesOf(text)}, site)
}

// writeMapped is write for text that brings its own map, if it has one.
func (f *frame) writeMapped(mapped source.Text, site *source.Site) error {
	text, pieces := mapped.String, mapped.Pieces
	if !f.Mapped || len(pieces) == 0 {
		return f.write(text, site)
	}
	if err := f.allow(len(text)); err != nil {
		return f.fail(err, site.Offset)
	}
	for _, piece := range pieces {
		f.out.pieces = append(f.out.pieces, source.Piece{Start: len(f.out.text) + piece.Start, Site: piece.Site})
	}
	f.out.text = append(f.out.text, text...)
	return nil
}

// piecesOf is the map of captured text. An equal text from elsewhere has none.
func (r *render) piecesOf(text string) []source.Piece {
	if identical(text, r.latest.String) {
		return r.latest.Pieces
	}
	for i := range r.remembered {
		if identical(text, r.remembered[i].String) {
			return r.remembered[i].Pieces
		}
	}
	return nil
}

// identical is true of a string and its copies, but not of an equal string that was made separately.
func identical(a, b string) bool {
	// Go shares the storage of all equal one-byte strings.
	return len(a) > 1 && len(a) == len(b) && unsafe.StringData(a) == unsafe.StringData(b)
}

// remember keeps the map of the text that was just captured, if that is what a variable is set to.
func (r *render) remember(v value.Value) {
	if text, ok := value.AsString(v); ok && len(r.latest.Pieces) > 0 && identical(text, r.latest.String) {
		if len(r.remembered) == maxRemembered {
			r.remembered = slices.Delete(r.remembered, 0, 1)
		}
		r.remembered = append(r.remembered, *r.latestText())
	}
}

// latestText is a lasting copy of the text that was just captured.
func (r *render) latestText() *source.Text {
	return &source.Text{String: r.latest.String, Pieces: slices.Clone(r.latest.Pieces)}
}

// capture runs an action and returns its output, which is not written.
func (f *frame) capture(run action) (string, error) {
	outer := f.divert()
	err := run(f)
	return f.resume(outer), err
}

// divert sends output to a new buffer, and returns the one to resume.
func (r *render) divert() (outer *buffer) {
	outer = r.out
	if last := len(r.buffers) - 1; last >= 0 {
		r.out, r.buffers = r.buffers[last], r.buffers[:last]
	} else {
		r.out = &buffer{}
	}
	r.out.held = outer.held + len(outer.text)
	return outer
}

func (r *render) resume(outer *buffer) (captured string) {
	inner := r.out
	r.latest.String = string(inner.text)
	r.latest.Pieces, inner.pieces, inner.text = inner.pieces, r.latest.Pieces[:0], inner.text[:0]
	r.out, r.buffers = outer, append(r.buffers, inner)
	return r.latest.String
}

// WriteString implements pongo2.TemplateWriter, for output that has no place in a template.
func (f *frame) WriteString(text string) (int, error) {
	return len(text), f.write(text, &source.Site{Pos: f.fn.file.At(0), Printed: true})
}

// Write implements pongo2.TemplateWriter.
func (f *frame) Write(data []byte) (int, error) { return f.WriteString(string(data)) }

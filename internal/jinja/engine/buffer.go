package engine

import (
	"sync"
	"unsafe"

	"github.com/saltrender/saltrender/internal/source"
)

// buffer is output, with its source map if one is being recorded.
type buffer struct {
	text   []byte
	pieces []source.Piece
	held   int // the bytes in the buffers that wait for this one
}

// spareBuffers saves each render the garbage of growing its own.
var spareBuffers = sync.Pool{New: func() any { return &buffer{} }}

const largestSpare = 256 << 10

func (b *buffer) isLarge() bool {
	return cap(b.text)+cap(b.pieces)*int(unsafe.Sizeof(source.Piece{})) > largestSpare
}

// finish is the render's output. It gives its buffers away, but for one so large that a copy would cost more.
func (r *render) finish() *source.Text {
	out := r.out
	text := &source.Text{String: unsafe.String(unsafe.SliceData(out.text), len(out.text)), Pieces: out.pieces}
	if !out.isLarge() {
		text.String, text.Pieces = string(out.text), append([]source.Piece(nil), out.pieces...)
	}
	for _, b := range append(r.buffers, out) {
		if !b.isLarge() {
			b.text, b.pieces, b.held = b.text[:0], b.pieces[:0], 0
			spareBuffers.Put(b)
		}
	}
	r.out, r.buffers = &buffer{}, nil // a macro can outlive its render
	return text
}

// write adds output that came from a site.
func (f *frame) write(text string, site *source.Site) error {
	out := f.out
	start, end := len(out.text), len(out.text)+len(text)
	if end > cap(out.text) || out.held+end > f.rt.Budget.Limits.Bytes {
		return f.makeRoomAndWrite(text, 0, site)
	}
	if f.Mapped && text != "" {
		count := len(out.pieces)
		if count == cap(out.pieces) {
			return f.makeRoomAndWrite(text, 1, site)
		}
		out.pieces = out.pieces[:count+1]
		out.pieces[count] = source.Piece{Start: start, Site: site}
	}
	out.text = out.text[:end]
	copy(out.text[start:], text)
	return nil
}

func (f *frame) makeRoomAndWrite(text string, pieces int, site *source.Site) error {
	if err := f.makeRoom(len(text), pieces); err != nil {
		return f.fail(err, site.Offset)
	}
	return f.write(text, site)
}

// writeMapped is write for text that brings its own map, if it has one.
func (f *frame) writeMapped(text string, pieces []source.Piece, site *source.Site) error {
	if !f.Mapped || len(pieces) == 0 {
		return f.write(text, site)
	}
	if err := f.makeRoom(len(text), len(pieces)); err != nil {
		return f.fail(err, site.Offset)
	}
	out := f.out
	for _, piece := range pieces {
		out.pieces = append(out.pieces, source.Piece{Start: len(out.text) + piece.Start, Site: piece.Site})
	}
	out.text = append(out.text, text...)
	return nil
}

// makeRoom fails if the output cannot take this many more bytes and pieces.
func (r *render) makeRoom(size, pieces int) error {
	out := r.out
	if err := r.rt.Budget.AllowBytes(out.held + len(out.text) + size); err != nil {
		return err
	}
	if err := r.rt.Budget.AllowItems(len(out.pieces) + pieces); err != nil {
		return err
	}
	out.text, out.pieces = doubled(out.text, size, 256), doubled(out.pieces, pieces, 16)
	return nil
}

// doubled makes room for more. Doubling copies far less than append, which grows a large slice by a quarter.
func doubled[T any](s []T, more, least int) []T {
	if more <= cap(s)-len(s) {
		return s
	}
	return append(make([]T, 0, len(s)+max(more, len(s), least)), s...)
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
		r.out = spareBuffers.Get().(*buffer)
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

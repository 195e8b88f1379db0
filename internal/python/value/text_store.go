package value

import (
	"strings"
	"unsafe"
)

// textStore makes short strings many at a time. By itself, a new string takes one allocation for its bytes
// and another for the cell that a Value points to, and those are most of what a template allocates.
type textStore struct {
	cells []string
	bytes []byte
}

// A string that is kept also keeps its batch, so batches are small and hold only short strings.
const (
	shortText     = 128
	cellsPerBatch = 8
	bytesPerBatch = 256
)

var emptyTexts = [...]Value{kindStr: Str(""), kindMarkup: Markup(""), kindByteStr: ByteStr(""), kindBytes: Bytes("")}

// wrap is kind.wrap, for code that makes many.
func (rt *Runtime) wrap(kind textKind, text string) Value {
	v := emptyTexts[kind]
	// A Value is two words: its type, and the address of its content.
	(*[2]unsafe.Pointer)(unsafe.Pointer(&v))[1] = unsafe.Pointer(rt.texts.cell(text))
	return v
}

// wrapPart is wrap for a part of a larger text, which the batch must not keep in memory.
func (rt *Runtime) wrapPart(kind textKind, part string) Value {
	if len(part) <= shortText {
		part = frozen(append(rt.texts.room(len(part)), part...))
	}
	return rt.wrap(kind, part)
}

// NewStr is Str(text), for code that makes many.
func (rt *Runtime) NewStr(text string) Value { return rt.wrap(kindStr, text) }

// StringLike is text as a ByteStr or as Markup if model is one, and otherwise as a Str.
func (rt *Runtime) StringLike(model Value, text string) Value {
	switch model.(type) {
	case ByteStr:
		return rt.wrap(kindByteStr, text)
	case Markup:
		return rt.wrap(kindMarkup, text)
	}
	return rt.NewStr(text)
}

// TextOf is string(data), for code that makes many.
func (rt *Runtime) TextOf(data []byte) string {
	if len(data) > shortText {
		return string(data)
	}
	return frozen(append(rt.texts.room(len(data)), data...))
}

// Join is strings.Join, for code that makes many.
func (rt *Runtime) Join(texts []string, between string) string {
	size := len(between) * (len(texts) - 1)
	for _, text := range texts {
		size += len(text)
	}
	if size > shortText || len(texts) < 2 {
		return strings.Join(texts, between)
	}
	joined := append(rt.texts.room(size), texts[0]...)
	for _, text := range texts[1:] {
		joined = append(append(joined, between...), text...)
	}
	return frozen(joined)
}

func (s *textStore) cell(text string) *string {
	if len(text) > shortText {
		return new(text)
	}
	if len(s.cells) == cap(s.cells) {
		s.cells = make([]string, 0, cellsPerBatch)
	}
	s.cells = append(s.cells, text)
	return &s.cells[len(s.cells)-1]
}

// room is an empty slice for this many bytes, which is given out only once.
func (s *textStore) room(size int) []byte {
	if size > cap(s.bytes)-len(s.bytes) {
		s.bytes = make([]byte, 0, bytesPerBatch)
	}
	start := len(s.bytes)
	s.bytes = s.bytes[:start+size]
	return s.bytes[start : start : start+size]
}

// frozen is the text of bytes that nothing will change.
func frozen(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }

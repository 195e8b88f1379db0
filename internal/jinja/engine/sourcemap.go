package engine

import (
	"slices"
	"unsafe"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// Captured text becomes a plain string, so its source map is kept beside it: always for the latest
// capture, and for an earlier one if it was assigned or passed to a macro.

// maxRemembered bounds the earlier captures that a render keeps.
const maxRemembered = 1024

// identity is the same for a string and its copies, but not for an equal string that was made separately.
type identity struct {
	data *byte
	size int
}

func identityOf(text string) identity { return identity{unsafe.StringData(text), len(text)} }

// isLatest is never true of a single byte, since Go shares the storage of all equal one-byte strings.
func (r *render) isLatest(text string) bool {
	return len(text) > 1 && identityOf(text) == identityOf(r.latest.String)
}

// piecesOf is the map of captured text. Any other text has none.
func (r *render) piecesOf(text string) []source.Piece {
	if r.isLatest(text) {
		return r.latest.Pieces
	}
	return r.remembered[identityOf(text)]
}

// splice is write for text that may have been captured, and then keeps the map that it had.
func (f *frame) splice(text string, site *source.Site) error {
	if !f.Mapped {
		return f.write(text, site)
	}
	return f.writeMapped(text, f.piecesOf(text), site)
}

// remember keeps the map of the text that was just captured, if v is that text.
func (r *render) remember(v value.Value) {
	if len(r.latest.Pieces) == 0 {
		return
	}
	if text, ok := value.AsString(v); ok && r.isLatest(text) {
		if r.remembered == nil || len(r.remembered) == maxRemembered {
			r.remembered = map[identity][]source.Piece{}
		}
		r.remembered[identityOf(text)] = slices.Clone(r.latest.Pieces)
	}
}

// latestText is a lasting copy of the text that was just captured.
func (r *render) latestText() *source.Text {
	return &source.Text{String: r.latest.String, Pieces: slices.Clone(r.latest.Pieces)}
}

// respaces reports whether a filter of this name changes only the whitespace of its input.
func respaces(filter string) bool { return filter == "indent" || filter == "trim" }

// respacing compiles such a filter. If its input is captured text, its result becomes the latest capture.
func respacing(filter *value.Builtin, input eval, args *arguments) eval {
	return func(f *frame) (value.Value, error) {
		v, err := input(f)
		if err != nil {
			return nil, err
		}
		result, err := f.apply(filter, v, args)
		before, _ := value.AsString(v)
		after, _ := value.AsString(result)
		if before == f.serialized.text {
			f.serialized.text = after
		}
		if pieces := f.piecesOf(before); f.Mapped && len(pieces) > 0 {
			f.latest = source.Text{String: after, Pieces: realigned(source.Text{String: before, Pieces: pieces}, after)}
		}
		return result, err
	}
}

// realigned is the map of text, or nil if it differs from the original in more than whitespace.
func realigned(original source.Text, text string) (pieces []source.Piece) {
	var current source.Piece // of the original
	rest, from, shifted := original.Pieces, 0, false
	for to := 0; to < len(text); {
		switch {
		case from < len(original.String) && original.String[from] == text[to]:
			entered := false
			for ; len(rest) > 0 && rest[0].Start <= from; rest = rest[1:] {
				current, entered = rest[0], true
			}
			if entered || shifted && !current.Site.Printed {
				current = remainder(original.String, current, from)
				pieces = append(pieces, source.Piece{Start: to, Site: current.Site})
			}
			from, to, shifted = from+1, to+1, false
		case isBlank(text[to]):
			to, shifted = to+1, true
		case from < len(original.String) && isBlank(original.String[from]):
			from, shifted = from+1, true
		default:
			return nil
		}
	}
	if len(pieces) > 0 && pieces[0].Start > 0 {
		indentation := *pieces[0].Site
		indentation.Printed = true
		pieces = slices.Insert(pieces, 0, source.Piece{Site: &indentation})
	}
	return pieces
}

// remainder is the part of a piece of text that starts at an offset.
func remainder(text string, piece source.Piece, from int) source.Piece {
	if from > piece.Start && !piece.Site.Printed {
		whole := source.Text{String: text, Pieces: []source.Piece{piece}}
		piece.Site = &source.Site{Pos: whole.PosAt(from), End: piece.Site.End}
	}
	return source.Piece{Start: from, Site: piece.Site}
}

func isBlank(b byte) bool { return b == ' ' || '\t' <= b && b <= '\r' }

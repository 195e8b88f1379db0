package source

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Concat joins texts, each of which keeps its map.
func Concat(texts []*Text) *Text {
	var joined textBuilder
	for _, text := range texts {
		joined.copy(text, 0, len(text.String))
	}
	return joined.text()
}

// Edited maps a later version of the text. The lines that stay keep their places.
// New ones map to the first of the inserted texts that has them, or else to the site of the edit.
func (t *Text) Edited(after string, edit *Site, inserted []*Text) *Text {
	var edited textBuilder
	kept := 0
	for _, change := range udiff.Lines(t.String, after) {
		edited.copy(t, kept, change.Start)
		for line := range strings.Lines(change.New) {
			edited.insert(line, edit, inserted)
		}
		kept = change.End
	}
	edited.copy(t, kept, len(t.String))
	return edited.text()
}

type textBuilder struct {
	strings.Builder
	pieces []Piece
}

func (b *textBuilder) text() *Text { return &Text{String: b.String(), Pieces: b.pieces} }

// copy adds a part of a text.
func (b *textBuilder) copy(from *Text, start, end int) {
	for i := max(from.PieceAt(start), 0); start < end && i < len(from.Pieces) && from.Pieces[i].Start < end; i++ {
		piece := from.Pieces[i]
		if piece.Start < start && !piece.Site.Printed {
			piece.Site = &Site{Pos: from.PosAt(start), End: piece.Site.End}
		}
		b.pieces = append(b.pieces, Piece{b.Len() + max(piece.Start-start, 0), piece.Site})
	}
	b.WriteString(from.String[start:end])
}

func (b *textBuilder) insert(line string, edit *Site, inserted []*Text) {
	for _, text := range inserted {
		if start := strings.Index(text.String, line); start >= 0 {
			b.copy(text, start, start+len(line))
			return
		}
	}
	b.pieces = append(b.pieces, Piece{b.Len(), edit})
	b.WriteString(line)
}

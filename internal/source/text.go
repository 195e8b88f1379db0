package source

import "sort"

// Site is a stretch of a template that produces output. It is made once, when the template is compiled.
type Site struct {
	Pos          // where the literal text, or the tag's opening delimiter, starts
	End     int  // the offset just past it
	Printed bool // the output is computed, so all of it maps to Pos
	// Value is set in a copy of the site that stands for one printing: it is what was printed.
	Value Value
}

// Piece says which site produced the output from Start up to the next piece.
type Piece struct {
	Start int
	Site  *Site
}

// Text is rendered output with its source map.
type Text struct {
	String string
	Pieces []Piece // ordered by Start; empty where the origin is unknown

	originals map[int]Original // by the offsets of their copies
}

// Verbatim is a file's own text, mapped to itself.
func Verbatim(file *File) *Text {
	site := &Site{Pos: file.At(0), End: len(file.Text)}
	return &Text{String: file.Text, Pieces: []Piece{{Site: site}}}
}

// PieceAt is the index of the piece that holds an output offset, or -1.
func (t *Text) PieceAt(offset int) int {
	return sort.Search(len(t.Pieces), func(i int) bool { return t.Pieces[i].Start > offset }) - 1
}

// PieceText is the output of the piece with this index.
func (t *Text) PieceText(index int) string {
	end := len(t.String)
	if index+1 < len(t.Pieces) {
		end = t.Pieces[index+1].Start
	}
	return t.String[t.Pieces[index].Start:end]
}

// PosAt is the place in a template that produced an output offset.
func (t *Text) PosAt(offset int) Pos {
	index := t.PieceAt(offset)
	if index < 0 {
		return Pos{}
	}
	piece := t.Pieces[index]
	if piece.Site.Printed {
		return piece.Site.Pos
	}
	output := t.String[piece.Start:min(offset, len(t.String))]
	literal := piece.Site.File.Text[piece.Site.Offset:piece.Site.End]
	if len(literal) == len(t.PieceText(index)) {
		// No line end changed its length. That saves a pass over a long piece for each of its entries.
		return piece.Site.File.At(piece.Site.Offset + len(output))
	}
	return piece.Site.File.At(piece.Site.Offset + literalLength(literal, output))
}

// literalLength is how much of literal became output. Only their line ends can differ.
func literalLength(literal, output string) int {
	if len(output) <= len(literal) && literal[:len(output)] == output {
		return len(output)
	}
	at := 0
	for i := 0; i < len(output) && at < len(literal); i++ {
		switch {
		case literal[at] == '\r' && output[i] == '\n' && at+1 < len(literal) && literal[at+1] == '\n':
			at += 2
		case literal[at] != '\n' || output[i] != '\r':
			at++
		}
	}
	return at
}

// ErrorAt is an error at an output offset, placed in the template that produced it.
func (t *Text) ErrorAt(offset int, format string, args ...any) *Error {
	err := Errorf(t.PosAt(offset), format, args...)
	err.Rendered = (&File{Text: t.String}).At(offset)
	return err
}

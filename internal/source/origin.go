package source

// Origin is where an entry of a map, or an item of a list, was set: an offset in the text that it was
// loaded from, or in the template that made it. The zero Origin is unknown.
//
// It is kept instead of a Pos because it costs no search of the source map, and still leads to the rendered text.
type Origin struct {
	Text   *Text
	Offset int
}

// At is the origin at an offset of the text.
func (t *Text) At(offset int) Origin { return Origin{Text: t, Offset: offset} }

// Known reports whether the origin names a text.
func (o Origin) Known() bool { return o.Text != nil }

// Pos is the place in a file that wrote the origin.
func (o Origin) Pos() Pos {
	if !o.Known() {
		return Pos{}
	}
	return o.Text.PosAt(o.Offset)
}

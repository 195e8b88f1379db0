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

// Value is a value of a template. Only the packages above this one know its types.
type Value interface{ Type() string }

// Original is a value that was printed as a part of a map or a list, and where it had been set.
type Original struct {
	Value  Value
	Origin Origin
}

// NoteOriginal says that what was loaded at an origin is a copy, made by printing the original.
func (o Origin) NoteOriginal(original Original) {
	if o.Text.originals == nil {
		const bytesPerCopy, mostExpected = 32, 256
		o.Text.originals = make(map[int]Original, min(len(o.Text.String)/bytesPerCopy, mostExpected))
	}
	o.Text.originals[o.Offset] = original
}

// Original is what NoteOriginal was told. Its Value is nil for anything but a copy.
func (o Origin) Original() Original {
	if !o.Known() {
		return Original{}
	}
	return o.Text.originals[o.Offset]
}

// First is where the value was set before it was ever printed and loaded again, as through |json.
func (o Origin) First() Origin {
	for o.Original().Origin.Known() {
		o = o.Original().Origin
	}
	return o
}

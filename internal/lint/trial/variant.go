package trial

import (
	"slices"
	"sync"

	"github.com/saltrender/saltrender/internal/lint/finding"
	"github.com/saltrender/saltrender/internal/source"
)

// Variant is a side with some edits. Wherever none is made, a hazard that would stop the release
// has its likeliest repair stand in for it, so that it hides nothing behind it.
type Variant struct {
	side    *Side
	edits   map[FileID]finding.Edits
	files   sync.Map // from a file as it was read to its *edited
	origins sync.Map // from an edited file to its *edited
}

type edited struct {
	file, current *source.File
	id            FileID
	edits         finding.Edits
}

// Variant applies edits to the current text. It is safe for concurrent use, until the bench keeps another text.
func (s *Side) Variant(edits map[FileID]finding.Edits) *Variant {
	return &Variant{side: s, edits: edits}
}

func (v *Variant) edit(file *source.File) *edited {
	if known, found := v.files.Load(file); found {
		return known.(*edited)
	}
	current, id := v.side.current(file), v.side.bench.Identify(file)
	e := &edited{file: current, current: current, id: id, edits: slices.Clone(v.edits[id])}
	for _, f := range v.side.Template(current).Findings {
		if len(f.Repairs) > 0 && f.Repairs[0].Needs != finding.Reading {
			e.edits, _ = e.edits.With(f.Repairs[0].Edit)
		}
	}
	if len(e.edits) > 0 {
		e.file = v.side.withText(file, e.edits.Apply(current.Text))
		v.origins.Store(e.file, e)
	}
	v.files.Store(file, e)
	return e
}

// Origin is where a place in the variant lies in the current text.
func (v *Variant) Origin(pos source.Pos) source.Pos {
	if known, found := v.origins.Load(pos.File); found {
		e := known.(*edited)
		return e.current.At(e.edits.Origin(pos.Offset))
	}
	return pos
}

// Place is a position that is the same on both sides.
type Place struct {
	File   FileID
	Offset int
}

// PlaceOf is the Place of a known position in the current text.
func (b *Bench) PlaceOf(pos source.Pos) Place { return Place{b.Identify(pos.File), pos.Offset} }

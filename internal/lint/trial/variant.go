package trial

import (
	"slices"
	"sync"

	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
)

// Variant is a side with some edits. Wherever none is made, a hazard that would stop the release
// has its likeliest repair stand in for it, so that it hides nothing behind it.
type Variant struct {
	side    *Side
	edits   map[FileID]check.Edits
	files   sync.Map // from a file as it was read to its *edited
	origins sync.Map // from an edited file to its *edited
}

type edited struct {
	file, current *source.File
	id            FileID
	edits         check.Edits
}

// Variant applies edits to the current text. It is safe for concurrent use, until the bench keeps another text.
func (s *Side) Variant(edits map[FileID]check.Edits) *Variant {
	return &Variant{side: s, edits: edits}
}

func (v *Variant) edit(file *source.File) *edited {
	if known, found := v.files.Load(file); found {
		return known.(*edited)
	}
	current, id := v.side.current(file), v.side.bench.Identify(file)
	e := &edited{file: current, current: current, id: id, edits: slices.Clone(v.edits[id])}
	for _, f := range v.side.Template(current).Findings {
		if len(f.Repairs) > 0 && f.Repairs[0].Needs != check.Reading {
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

// OriginOf is a finding in the variant as it lies in the current text. It loses the repairs that touch an edit.
func (v *Variant) OriginOf(f check.Finding) check.Finding {
	file, repairs := f.Pos.File, f.Repairs
	f.Pos, f.Repairs = v.Origin(f.Pos), nil
	for _, repair := range repairs {
		replaced := check.Source(file, repair.Span)
		repair.Start, repair.End = v.Origin(file.At(repair.Start)).Offset, v.Origin(file.At(repair.End)).Offset
		if check.Source(f.Pos.File, repair.Span) == replaced {
			f.Repairs = append(f.Repairs, repair)
		}
	}
	return f
}

// Place is a position that is the same on both sides.
type Place struct {
	File   FileID
	Offset int
}

// PlaceOf is the Place of a known position in the current text.
func (b *Bench) PlaceOf(pos source.Pos) Place { return Place{b.Identify(pos.File), pos.Offset} }

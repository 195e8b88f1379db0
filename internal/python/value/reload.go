package value

import (
	"iter"
	"slices"

	"github.com/saltrender/saltrender/internal/source"
)

// Members yields the entries of a dict, or the items of a list or a tuple with a nil Key. Any other value has none.
func Members(v Value) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		if dict, isDict := v.(*Dict); isDict {
			dict.Entries()(yield)
			return
		}
		list, _ := v.(*List)
		items, _ := AsSequence(v)
		for i, item := range items {
			if !yield(Entry{Value: item, Origin: list.OriginAt(i)}) {
				return
			}
		}
	}
}

// HasMembers reports whether v is a dict, a list or a tuple.
func HasMembers(v Value) bool {
	switch v.(type) {
	case *Dict, *List, *Tuple:
		return true
	}
	return false
}

// LinkPrinted notes the originals of what was loaded from the maps and lists that were printed into text.
func LinkPrinted(loaded Value, text *source.Text) {
	if slices.ContainsFunc(text.Pieces, func(piece source.Piece) bool { return HasMembers(piece.Site.Value) }) {
		linkWithin(loaded, text)
	}
}

func linkWithin(loaded Value, text *source.Text) {
	var printing *source.Site
	position := 0 // among the members that it wrote
	for member := range Members(loaded) {
		index := text.PieceAt(member.Origin.Offset)
		if index < 0 {
			continue
		}
		piece := text.Pieces[index]
		if piece.Site != printing {
			printing, position = piece.Site, 0
		}
		// An item that starts with the printing is all of it.
		isPart := member.Key != nil || member.Origin.Offset > piece.Start
		if isPart && linkMember(member, piece.Site.Value, position) {
			position++
		} else {
			linkWithin(member.Value, text)
		}
	}
}

// LinkCopy notes the originals of what was loaded from the text of one map or list.
func LinkCopy(loaded, printed Value) {
	position := 0
	for member := range Members(loaded) {
		linkMember(member, printed, position)
		position++
	}
}

// linkMember reports whether the printed value has such a member, by its key or else its position.
func linkMember(member Entry, printed Value, position int) bool {
	var original Entry
	list, _ := printed.(*List)
	if dict, isDict := printed.(*Dict); isDict && member.Key != nil {
		original = dict.Entry(member.Key)
	} else if items, _ := AsSequence(printed); member.Key == nil && position < len(items) {
		original = Entry{Value: items[position], Origin: list.OriginAt(position)}
	}
	if original.Value == nil || !member.Origin.Known() {
		return false
	}
	// The printed value may have changed since.
	if HasMembers(member.Value) && HasMembers(original.Value) || Alike(member.Value, original.Value) {
		member.Origin.NoteOriginal(source.Original{Value: original.Value, Origin: original.Origin})
		LinkCopy(member.Value, original.Value)
	}
	return true
}

package value

import (
	"strings"

	"github.com/saltrender/saltrender/internal/source"
)

// OffsetOf is where a key stands in Origin, if the key was loaded from there.
func (d *Dict) OffsetOf(key Value) (offset int, known bool) {
	index := d.indexOf(key)
	if index < 0 || d.Origin == nil || d.entries[index].place == 0 {
		return 0, false
	}
	return d.entries[index].place - 1, true
}

// PosOf is the place in a template that wrote a key; it is unknown for a key that was not loaded.
func (d *Dict) PosOf(key Value) source.Pos {
	if offset, known := d.OffsetOf(key); known {
		return d.Origin.PosAt(offset)
	}
	return source.Pos{}
}

// itemSearchSpan bounds the text that is searched for an item of a list.
const itemSearchSpan = 1 << 16

// PosOfItem is where a string in the list under a key was written, or else the key's place. Only
// keys keep their places when they are loaded, so the string is looked for in the text after the key.
func (d *Dict) PosOfItem(key Value, word string) source.Pos {
	offset, known := d.OffsetOf(key)
	if !known || word == "" {
		return d.PosOf(key)
	}
	text := d.Origin.String
	text = text[:min(len(text), offset+itemSearchSpan)]
	for at := offset + 1; at < len(text); at++ {
		skipped := strings.Index(text[at:], word)
		if skipped < 0 {
			break
		}
		at += skipped
		end := at + len(word)
		if strings.IndexByte(" [,'\"", text[at-1]) >= 0 && (end == len(text) || strings.IndexByte(" ],'\"\r\n", text[end]) >= 0) {
			return d.Origin.PosAt(at)
		}
	}
	return d.PosOf(key)
}

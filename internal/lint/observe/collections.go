package observe

import (
	"encoding/json"
	"strings"
	"unicode"

	"github.com/saltrender/saltrender/internal/fleet/hazard"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

const contentsMessage = "YAML reads contents as a map, so the file gets Python's OrderedDict(...)"

// reader judges the printed text in one document.
type reader struct {
	rt       *value.Runtime
	load     func(*source.Text) (value.Value, error)
	document string
	rejected bool // the document as a whole does not load
}

// read is what the document's loader makes of text as the value of a key, or nil if it rejects it.
func (r *reader) read(text string) value.Value {
	data, _ := r.load(&source.Text{String: "k: " + text + "\n"})
	if mapping, _ := data.(*value.Dict); mapping.Len() == 1 {
		return mapping.Get("k")
	}
	return nil
}

// flow is YAML that reads back as the value, or is empty.
func (r *reader) flow(v value.Value) string {
	text, err := r.rt.Env.Flow(v)
	if err != nil {
		return ""
	}
	return text
}

// judge is the misprint in a slot, without its place, or nil.
func (r *reader) judge(s slot, v value.Value) *Misprint {
	text, standsAlone := r.document[s.start:s.end], s.whole() && s.style == plain
	if standsAlone && s.item && s.key == "contents" {
		if m := r.contents(text, v, s.end == len(r.document)); m != nil {
			return m
		}
	}
	switch v.(type) {
	case value.Str, value.ByteStr, value.Bytes:
	case value.Markup:
		if s.style != block {
			return nil // a serializer's output is meant to be read
		}
	default:
		if standsAlone {
			return r.collection(text, v)
		}
	}
	return r.text(s, text)
}

// sound is the verdict on a collection that reads back.
var sound = &Misprint{}

func (r *reader) collection(text string, v value.Value) *Misprint {
	read := r.read(text)
	if value.Alike(v, read) {
		return sound
	}
	noun := "list"
	if _, isMap := v.(*value.Dict); isMap {
		noun = "map"
	}
	m := &Misprint{Rule: hazard.PrintedCollection, Breaks: read == nil, intact: r.flow(v)}
	rule := reprRule(v, text)
	prefixed := func(v value.Value) bool {
		text, _ := value.AsString(v)
		return strings.HasPrefix(text, "u'") || strings.HasPrefix(text, `u"`)
	}
	if rule.Name != "" && (rule != hazard.UnicodePrefix || read == nil || holds(read, prefixed)) {
		m.Rule = rule
	}
	m.Damaged = m.Rule != hazard.PrintedCollection || read != nil && keepsEscapes(v, read)
	m.Message = "YAML rejects this " + noun + " as Python prints it"
	if read != nil {
		m.Message = "YAML does not read this " + noun + " back as Python prints it: " + mangling(v, read)
	}
	return m
}

// keepsEscapes reports whether a line end or a letter outside ASCII was read back as Python's escape for it.
func keepsEscapes(v, read value.Value) bool {
	return holds(v, func(item value.Value) bool {
		text, _ := value.AsString(item)
		return strings.ContainsFunc(text, func(r rune) bool { return r == '\n' || r > unicode.MaxASCII }) &&
			!holds(read, func(other value.Value) bool { return value.Alike(item, other) })
	})
}

// mangling names the first way in which data was changed, without quoting any of it.
func mangling(v, read value.Value) string {
	items, isList := value.AsSequence(v)
	readItems, readList := value.AsSequence(read)
	for i := 0; i < len(items) && len(items) == len(readItems); i++ {
		if !value.Alike(items[i], readItems[i]) {
			return mangling(items[i], readItems[i])
		}
	}
	mapping, isMap := v.(*value.Dict)
	readMapping, readMap := read.(*value.Dict)
	for key, item := range mapping.All() {
		if other := value.FindAlike(readMapping, key); other != nil && !value.Alike(item, other) {
			return mangling(item, other)
		}
	}
	text, wasText := value.AsString(v)
	readText, isText := value.AsString(read)
	switch {
	case v == value.None:
		return `None becomes the string "None"`
	case wasText && strings.Contains(text, "\n") && !strings.Contains(readText, "\n"):
		return `a line end becomes the two characters \n`
	case wasText && strings.HasPrefix(readText, "u'"):
		return "a string keeps its u''"
	case wasText && isText:
		return "a string keeps Python's escapes"
	case isList && readList, isMap && readMap:
		return "it gets other members"
	}
	return "a value of type " + v.Type() + " becomes one of type " + read.Type()
}

// contents is the misprint of a map that was meant as the text of a file, which can only have been JSON.
func (r *reader) contents(text string, v value.Value, endsDocument bool) *Misprint {
	read := r.read(text)
	if isText(v) {
		v = read
	}
	if _, isMap := v.(*value.Dict); !isMap {
		return nil
	}
	if !json.Valid([]byte(text)) {
		serialized, err := r.rt.Env.Library.Filters["json"].Call(r.rt, value.ArgsOf(v))
		if err != nil {
			return nil
		}
		text, _ = value.AsString(serialized)
	}
	if !endsDocument {
		text += "\n" // as a block scalar keeps it
	}
	return &Misprint{Rule: hazard.ContentsMap, Message: contentsMessage, Breaks: read == nil, Damaged: true, intact: r.flow(value.Str(text))}
}

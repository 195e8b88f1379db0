package rules

import (
	"strings"
	"unicode"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/rules/check"
)

// PrintedCollection is a list or a map that does not read back.
var PrintedCollection = &check.Rule{
	Name:        "printed-collection",
	Severity:    check.Error,
	Explanation: "A list or map is printed as Python writes it, which each release's YAML loader reads in its own way.",
	Print: func(p *check.Print) *check.Misprint {
		if !p.MeantAsCollection() {
			return nil
		}
		return misreadCollection(p)
	},
	Explains: func(c *check.Change) bool {
		return (IsCollection(c.Before) || IsCollection(c.After)) && (c.Misread || c.Tree != nil && sameWords(c.Before, c.After))
	},
}

// misreadCollection is nil for one that reads back.
func misreadCollection(p *check.Print) *check.Misprint {
	read, intact := p.ReadBack()
	if intact {
		return nil
	}
	noun := "list"
	if _, isMap := p.Value.(*value.Dict); isMap {
		noun = "map"
	}
	m := &check.Misprint{Breaks: read == nil, Intact: p.Flow(p.Value), Repairs: serialized}
	m.Message = "YAML rejects this " + noun + " as Python prints it"
	if read != nil {
		m.Message = "YAML does not read this " + noun + " back as Python prints it: " + mangling(p.Value, read)
		m.Damaged = keepsEscapes(p.Value, read)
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

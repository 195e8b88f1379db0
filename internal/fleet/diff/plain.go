package diff

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/saltrender/saltrender/internal/format/jsonio"
	"github.com/saltrender/saltrender/internal/format/yamlio"
	"github.com/saltrender/saltrender/internal/python/value"
)

// The bounds of a plain copy.
const (
	// deepestShown cuts off data that holds itself.
	deepestShown = 100
	mostShown    = 1_000_000
)

// plain is a finite copy of data in the types that JSON has. Anything else becomes its repr.
func plain(v value.Value) value.Value {
	if v == nil {
		return nil
	}
	return (&simplifier{}).simplify(v, 0)
}

type simplifier struct{ count int }

func (s *simplifier) simplify(v value.Value, depth int) value.Value {
	s.count++
	if depth > deepestShown || s.count > mostShown {
		return value.Str("...")
	}
	if items, isSequence := value.AsSequence(v); isSequence {
		list := value.NewList()
		for _, item := range items {
			list.Append(s.simplify(item, depth+1))
		}
		return list
	}
	switch v := v.(type) {
	case *value.Dict:
		mapping := &value.Dict{}
		for key, item := range v.All() {
			if _, isTuple := key.(*value.Tuple); isTuple {
				key = value.Str(value.Show(key))
			}
			mapping.Set(s.simplify(key, depth+1), s.simplify(item, depth+1))
		}
		return mapping
	case value.NoneType, value.Bool, value.Int, *value.BigInt:
		return v
	case value.Float:
		if !math.IsNaN(float64(v)) && !math.IsInf(float64(v), 0) {
			return v
		}
	}
	text, isText := value.AsString(v)
	if !isText {
		text, _ = value.PlainRuntime().Repr(v)
	}
	return value.Str(strings.ToValidUTF8(text, string(utf8.RuneError)))
}

// canonical is a text that is the same for values that are alike.
func canonical(v value.Value) string { return string(dataJSON(plain(v), true)) }

// dataJSON writes plain data. Only keys of unlike types can fail to sort, and then they stay as they are.
func dataJSON(v value.Value, sorted bool) []byte {
	text, err := jsonio.Dump(value.PlainRuntime(), v, jsonio.Options{SortKeys: sorted})
	switch {
	case err != nil && sorted:
		return dataJSON(v, false)
	case err != nil:
		return textJSON(err.Error())
	}
	return []byte(text)
}

func textJSON(text string) []byte { return dataJSON(plain(value.Str(text)), false) }

func dataYAML(v value.Value) string {
	text, err := yamlio.Dump(value.PlainRuntime(), v, yamlio.DumpOptions{Unicode: true})
	if err != nil {
		return err.Error() + "\n"
	}
	return strings.TrimSuffix(text, "...\n")
}

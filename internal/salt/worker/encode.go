package worker

import (
	"encoding/base64"
	"encoding/json"
	"strconv"
	"unicode/utf8"

	"github.com/saltrender/saltrender/internal/python/value"
)

// encode is a value as JSON. None, booleans, integers and ordinary strings are themselves,
// and any other value is an array of a tag and its content.
func (m *mirror) encode(v value.Value) any {
	switch v := v.(type) {
	case nil, value.NoneType:
		return nil
	case value.Bool, value.Int:
		return v
	case *value.BigInt:
		return json.Number(v.Int.String())
	case value.Float:
		return []any{"float", strconv.FormatFloat(float64(v), 'g', -1, 64)}
	case value.Str:
		if utf8.ValidString(string(v)) {
			return v
		}
		return binary("text", string(v))
	case value.Markup:
		return binary("markup", string(v))
	case value.Bytes:
		return binary("bytes", string(v))
	case *value.SLSString:
		return m.encode(v.Plain)
	case *value.Tuple:
		if v.Class != nil {
			return m.encodeAll([]any{"named", v.Class.Name, m.encode(texts(v.Class.Fields))}, v.Items)
		}
		return m.encodeAll([]any{"tuple"}, v.Items)
	case *value.DictView:
		return []any{"view", v.Part.String(), m.encode(v.Dict)}
	case *value.Range:
		return []any{"range", v.Start, v.Stop, v.Step}
	case *value.Date:
		return []any{"date", v.Time.Year(), v.Time.Month(), v.Time.Day()}
	case *value.DateTime:
		return encodeDateTime(v)
	case *value.TimeDelta:
		return []any{"timedelta", v.Days, v.Seconds, v.Microseconds}
	}
	return m.encodeShared(v)
}

func (m *mirror) encodeShared(v value.Value) []any {
	if number, crossed := m.numbers[v]; crossed {
		return []any{"ref", number}
	}
	number := m.share(v)
	switch v := v.(type) {
	case *value.Dict:
		if v.Kind != value.Plain {
			return m.encodeContent("ordered", number)
		}
		return m.encodeContent("dict", number)
	case *value.List, *value.Set:
		return m.encodeContent(v.Type(), number)
	}
	return []any{"handle", v.Type()}
}

// encodeChanges is the number and the content of each container that has changed.
func (m *mirror) encodeChanges() [][]any {
	changes := [][]any{}
	for _, number := range m.changed() {
		changes = append(changes, m.encodeContent(number, number))
	}
	return changes
}

func (m *mirror) encodeContent(first any, number int) []any {
	content := appendContent(nil, m.shared[number].value)
	m.shared[number].content = content
	return m.encodeAll([]any{first}, content)
}

func (m *mirror) encodeAll(encoded []any, values []value.Value) []any {
	for _, v := range values {
		encoded = append(encoded, m.encode(v))
	}
	return encoded
}

func encodeDateTime(v *value.DateTime) []any {
	t := v.Time
	encoded := []any{"datetime", t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), t.Nanosecond() / 1000}
	if _, offset := t.Zone(); v.Aware {
		return append(encoded, offset)
	}
	return encoded
}

func binary(tag, data string) []any {
	return []any{tag, base64.StdEncoding.EncodeToString([]byte(data))}
}

func texts(all []string) *value.Tuple {
	return value.NewTuple(value.ListOf(all, func(text string) value.Value { return value.Str(text) }).Items...)
}

// packed is the positional arguments of a call, and its keywords in pairs.
func packed(args value.Args) (positional, keywords *value.Tuple) {
	keywords = value.NewTuple()
	for _, keyword := range args.Keywords {
		keywords.Items = append(keywords.Items, value.Pair(value.Str(keyword.Name), keyword.Value))
	}
	return value.NewTuple(args.Positional...), keywords
}

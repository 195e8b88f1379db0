package worker

import (
	"encoding/base64"
	"encoding/json"
	"math/big"
	"strconv"
	"time"

	"github.com/saltrender/saltrender/internal/python/value"
)

// receive applies a message's changes, and is its data.
func (l *link) receive(received message) value.Value {
	l.reading = true
	defer func() { l.reading = false }()
	for _, change := range received.Changes {
		l.fill(integer(l.decode(change[0])), l.decodeAll(change[1:]))
	}
	return l.decode(received.Data)
}

// decode is the reverse of encode.
func (l *link) decode(data any) value.Value {
	switch data := data.(type) {
	case bool:
		return value.Bool(data)
	case string:
		return value.Str(data)
	case json.Number:
		n, _ := new(big.Int).SetString(string(data), 10)
		return value.FromBig(n)
	case []any:
		tag := data[0].(string)
		container := newContainer(tag)
		if container == nil {
			return l.decodeTagged(tag, l.decodeAll(data[1:]))
		}
		number := l.share(container)
		l.fill(number, l.decodeAll(data[1:]))
		return container
	}
	return value.None
}

func (l *link) decodeAll(data []any) []value.Value {
	values := make([]value.Value, len(data))
	for i, item := range data {
		values[i] = l.decode(item)
	}
	return values
}

func newContainer(tag string) value.Value {
	switch tag {
	case "dict":
		return &value.Dict{}
	case "ordered":
		return &value.Dict{Kind: value.Ordered}
	case "list":
		return value.NewList()
	case "set":
		return &value.Set{} // with no table of its own, it keeps Python's order
	}
	return nil
}

func (l *link) decodeTagged(tag string, content []value.Value) value.Value {
	switch tag {
	case "ref":
		return l.shared[integer(content[0])].value
	case "lazy":
		return dataOf(l.run.minion, text(content[0]))
	case "object":
		made := newObject(l, text(content[0]), text(content[1]))
		l.share(made)
		return made
	case "tuple":
		return value.NewTuple(content...)
	case "named":
		class := &value.NamedTuple{Name: text(content[0])}
		for _, field := range items(content[1]) {
			class.Fields = append(class.Fields, text(field))
		}
		return &value.Tuple{Items: content[2:], Class: class}
	case "float":
		number, _ := strconv.ParseFloat(text(content[0]), 64)
		return value.Float(number)
	case "text":
		return value.Str(unbase64(content[0]))
	case "markup":
		return value.Markup(unbase64(content[0]))
	case "bytes":
		return value.Bytes(unbase64(content[0]))
	}
	return decodeTime(tag, content)
}

func decodeTime(tag string, content []value.Value) value.Value {
	var n [8]int
	for i, field := range content {
		n[i] = integer(field)
	}
	zone, aware := time.UTC, len(content) == len(n)
	if aware {
		zone = time.FixedZone("", n[7])
	}
	moment := time.Date(n[0], time.Month(n[1]), n[2], n[3], n[4], n[5], n[6]*1000, zone)
	switch tag {
	case "date":
		return &value.Date{Time: moment}
	case "datetime":
		return &value.DateTime{Time: moment, Aware: aware}
	}
	return &value.TimeDelta{Days: n[0], Seconds: n[1], Microseconds: n[2]}
}

func unbase64(v value.Value) []byte {
	data, _ := base64.StdEncoding.DecodeString(text(v))
	return data
}

func text(v value.Value) string {
	content, _ := value.AsString(v)
	return content
}

func integer(v value.Value) int {
	n, _ := value.AsInt(v)
	return n
}

func items(v value.Value) []value.Value {
	all, _ := value.AsSequence(v)
	return all
}

// unpacked is the reverse of packed.
func unpacked(positional, keywords value.Value) value.Args {
	args := value.ArgsOf(items(positional)...)
	for _, pair := range items(keywords) {
		args.Keywords = append(args.Keywords, value.Keyword{Name: text(items(pair)[0]), Value: items(pair)[1]})
	}
	return args
}

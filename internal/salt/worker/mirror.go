package worker

import (
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// mirror keeps values the same on both sides, as if Python and the templates shared one heap.
//
// A value that can change, or that is not plain data, crosses once. Both sides number those in the order in which they
// cross, and then send only the number. Each message also carries the new content of the containers that have changed.
type mirror struct {
	shared  []shared
	numbers map[value.Value]int
	// origin is where the entries and items that Python makes count as set.
	origin source.Origin
}

type shared struct {
	value   value.Value
	content []value.Value // of a container, when it last crossed
}

func (m *mirror) share(v value.Value) int {
	m.numbers[v] = len(m.shared)
	m.shared = append(m.shared, shared{value: v})
	return len(m.shared) - 1
}

// ifShared is None for a value that has not crossed.
func (m *mirror) ifShared(v value.Value) value.Value {
	if _, crossed := m.numbers[v]; crossed {
		return v
	}
	return value.None
}

// changed lists the numbers of the containers that differ from what last crossed.
func (m *mirror) changed() (numbers []int) {
	var content []value.Value
	for number, s := range m.shared {
		content = appendContent(content[:0], s.value)
		if !slices.Equal(content, s.content) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// appendContent adds a container's items, or a dict's keys and values in turn.
func appendContent(content []value.Value, container value.Value) []value.Value {
	switch container := container.(type) {
	case *value.List:
		return append(content, container.Items...)
	case *value.Set:
		return append(content, container.Items()...)
	case *value.Dict:
		for key, v := range container.All() {
			content = append(content, key, v)
		}
	}
	return content
}

// fill gives a container the content that Python's has. What stays keeps its origin.
func (m *mirror) fill(number int, content []value.Value) {
	switch container := m.shared[number].value.(type) {
	case *value.List:
		origins := make([]source.Origin, len(content))
		for i, item := range content {
			origins[i] = m.origin
			if i < container.Len() && container.Items[i] == item {
				origins[i] = container.OriginAt(i)
			}
		}
		container.Fill(content, origins)
	case *value.Set:
		for _, member := range container.Items() {
			container.Discard(member)
		}
		for _, member := range content {
			container.Add(member)
		}
	case *value.Dict:
		m.fillDict(container, content)
	}
	m.shared[number].content = appendContent(nil, m.shared[number].value)
}

// fillDict leaves in place the keys that keep their order, since a template may be looping over them.
func (m *mirror) fillDict(dict *value.Dict, content []value.Value) {
	before, kept := dict.Clone(), 0
	for key := range before.All() {
		if kept < len(content) && content[kept] == key {
			kept += 2
		} else {
			dict.Delete(key)
		}
	}
	for pair := range slices.Chunk(content, 2) {
		entry := before.Entry(pair[0])
		if entry.Value != pair[1] {
			entry.Value, entry.Origin = pair[1], m.origin
		}
		dict.Put(entry)
	}
}

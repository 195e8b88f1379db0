package yamlio

import (
	"hash/maphash"
	"sync"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// Each cache holds about this many bytes at most.
const (
	documentBudget = 128 << 20
	shapeBudget    = 32 << 20
	seenBudget     = 2 << 20
)

// Rough sizes in memory, for the budgets.
const (
	cacheEntryBytes   = 64
	dataBytesPerNode  = 80
	shapeBytesPerByte = 48 // yaml.v3's nodes, for each byte of their outline
)

// memo saves the work of loading a text again.
type memo struct {
	documents boundedCache[documentKey, document]
	seen      boundedCache[uint64, struct{}] // the hashes of the texts that were loaded
	seed      maphash.Seed
	shapes    shapeCache
}

type documentKey struct {
	text    string
	loader  Loader
	dialect *dialect.Dialect
	limits  value.Limits
}

var sharedMemo = sync.OnceValue(newMemo)

func newMemo() *memo {
	m := &memo{seed: maphash.MakeSeed()}
	m.documents.budget, m.seen.budget, m.shapes.budget = documentBudget, seenBudget, shapeBudget
	return m
}

func (m *memo) load(rt *value.Runtime, text *source.Text, loader Loader) (value.Value, error) {
	data, err := m.loadOrCopy(rt, text, loader)
	if err == nil {
		value.LinkPrinted(data, text)
	}
	return data, err
}

func (m *memo) loadOrCopy(rt *value.Runtime, text *source.Text, loader Loader) (value.Value, error) {
	key := documentKey{text.String, loader, rt.Dialect, rt.Budget.Limits}
	if known, found, aging := m.documents.get(key); found {
		if aging {
			m.documents.put(key, known, known.size)
		}
		return known.copyFor(text), nil
	}
	loaded, err := loadAfresh(rt, text, loader.rules(rt.Dialect), &m.shapes)
	if err != nil || !m.documents.fits(loaded.size) || !m.seenBefore(key) {
		return loaded.data, err
	}
	m.documents.put(key, loaded, loaded.size)
	return loaded.copyFor(text), nil
}

// seenBefore keeps out of the memo the many texts that only one minion renders.
func (m *memo) seenBefore(key documentKey) bool {
	hash := maphash.Comparable(m.seed, key)
	_, seen, _ := m.seen.get(hash)
	if !seen {
		m.seen.put(hash, struct{}{}, 0)
	}
	return seen
}

// A document is loaded data. Once it is in the memo, nothing changes it.
type document struct {
	data value.Value
	size int  // in memory, roughly
	tree bool // it has no aliases, so copying it need not look for them
}

// copyFor copies the data, as if it had been loaded from text.
func (d document) copyFor(text *source.Text) value.Value {
	if d.tree {
		return copyTree(text, d.data)
	}
	data := value.Clone(d.data)
	rebase(data, text, map[value.Value]bool{})
	return data
}

func copyTree(text *source.Text, data value.Value) value.Value {
	switch data := data.(type) {
	case *value.Dict:
		dict := data.Clone()
		dict.Rebase(text)
		dict.ReplaceValues(func(v value.Value) value.Value { return copyTree(text, v) })
		return dict
	case *value.List:
		list := data.Clone()
		list.Rebase(text)
		for i, item := range data.Items {
			list.Items[i] = copyTree(text, item)
		}
		return list
	case *value.Tuple, *value.Set:
		return document{data: data}.copyFor(text)
	}
	return data
}

func rebase(data value.Value, text *source.Text, done map[value.Value]bool) {
	dict, isDict := data.(*value.Dict)
	items, isSequence := value.AsSequence(data)
	if !isDict && !isSequence || done[data] {
		return
	}
	done[data] = true
	if list, isList := data.(*value.List); isList {
		list.Rebase(text)
	} else if isDict {
		dict.Rebase(text)
	}
	for _, v := range dict.All() {
		rebase(v, text, done)
	}
	for _, item := range items {
		rebase(item, text, done)
	}
}

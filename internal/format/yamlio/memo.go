package yamlio

import (
	"hash/maphash"
	"sync"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// Each cache holds about this many bytes at most.
const (
	documentBudget = 128 << 20
	shapeBudget    = 32 << 20
	seenBudget     = 2 << 20
)

// Rough sizes in memory, for the budgets.
const (
	dataBytesPerNode  = 80
	shapeBytesPerByte = 48 // yaml.v3's nodes, for each byte of their outline
)

// loadMemo saves the work of loading a text again.
type loadMemo struct {
	documents memo.Bounded[documentKey, keptDocument]
	seen      memo.Bounded[uint64, struct{}] // the hashes of the texts that were loaded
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

func newMemo() *loadMemo {
	m := &loadMemo{seed: maphash.MakeSeed()}
	m.documents.Budget, m.seen.Budget, m.shapes.Budget = documentBudget, seenBudget, shapeBudget
	return m
}

func (m *loadMemo) load(rt *value.Runtime, text *source.Text, loader Loader) (value.Value, error) {
	data, err := m.loadOrCopy(rt, text, loader)
	if err == nil {
		value.LinkPrinted(data, text)
	}
	return data, err
}

func (m *loadMemo) loadOrCopy(rt *value.Runtime, text *source.Text, loader Loader) (value.Value, error) {
	key := documentKey{text.String, loader, rt.Dialect, rt.Budget.Limits}
	if known, found, aging := m.documents.Get(key); found {
		if aging {
			m.documents.Put(key, known, known.size)
		}
		if rt.Budget.Steps(known.Collections()) == nil { // or else loading meets the same limit, and places it
			return known.Copy(text)[0], nil
		}
	}
	loaded, err := loadAfresh(rt, text, loader.rules(rt.Dialect), &m.shapes)
	if err != nil || !m.documents.Fits(loaded.size) || !m.seenBefore(key) {
		return loaded.data, err
	}
	if stencil := value.NewStencil(nil, loaded.data); stencil != nil {
		m.documents.Put(key, keptDocument{stencil, loaded.size}, loaded.size)
	}
	return loaded.data, nil
}

// seenBefore keeps out of the memo the many texts that only one minion renders.
func (m *loadMemo) seenBefore(key documentKey) bool {
	hash := maphash.Comparable(m.seed, key)
	_, seen, _ := m.seen.Get(hash)
	if !seen {
		m.seen.Put(hash, struct{}{}, 0)
	}
	return seen
}

// A document is loaded data.
type document struct {
	data value.Value
	size int // in memory, roughly
}

// keptDocument is one in the memo.
type keptDocument struct {
	*value.Stencil
	size int
}

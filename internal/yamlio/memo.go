package yamlio

import (
	"hash/maphash"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/value"
)

// Each cache holds about this many bytes at most.
const (
	documentBudget = 64 << 20
	shapeBudget    = 32 << 20
	sightingBudget = 2 << 20
)

// Rough sizes in memory, for the budgets.
const (
	cacheEntryBytes   = 64
	dataBytesPerByte  = 12 // loaded data, for each byte of its text
	shapeBytesPerByte = 48 // yaml.v3's nodes, for each byte of their outline
)

// boundedCache is a concurrent map that forgets what has not been used lately. It keeps two
// generations and drops the older when the newer has used half of the budget.
type boundedCache[K comparable, V any] struct {
	budget       int
	mutex        sync.RWMutex
	newer, older map[K]V
	used         int
}

func (c *boundedCache[K, V]) get(key K) (v V, found, aging bool) {
	c.mutex.RLock()
	defer c.mutex.RUnlock()
	if v, found = c.newer[key]; found {
		return v, true, false
	}
	v, found = c.older[key]
	return v, found, found
}

func (c *boundedCache[K, V]) fits(size int) bool { return size <= c.budget/2 }

func (c *boundedCache[K, V]) put(key K, v V, size int) {
	if !c.fits(size) {
		return
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.used += size + cacheEntryBytes; c.newer == nil || !c.fits(c.used) {
		c.older, c.newer, c.used = c.newer, map[K]V{}, size
	}
	c.newer[key] = v
}

// memo spares the work of loading a text again.
type memo struct {
	documents boundedCache[documentKey, value.Value]
	sightings boundedCache[uint64, struct{}]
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
	m.documents.budget, m.sightings.budget, m.shapes.budget = documentBudget, sightingBudget, shapeBudget
	return m
}

func (m *memo) load(rt *value.Runtime, text *source.Text, loader Loader) (value.Value, error) {
	key, size := documentKey{text.String, loader, rt.Dialect, rt.Limits}, len(text.String)*dataBytesPerByte
	if data, found, aging := m.documents.get(key); found {
		if aging {
			m.documents.put(key, data, size)
		}
		return copyFor(text, data), nil
	}
	data, err := loadAfresh(rt, text, loader.rules(rt.Dialect), &m.shapes)
	if err == nil && m.documents.fits(size) && m.seenBefore(text.String) {
		m.documents.put(key, copyFor(nil, data), size)
	}
	return data, err
}

// seenBefore keeps out of the memo the many texts that only one minion renders.
func (m *memo) seenBefore(text string) bool {
	hash := maphash.String(m.seed, text)
	_, seen, _ := m.sightings.get(hash)
	if !seen {
		m.sightings.put(hash, struct{}{}, 0)
	}
	return seen
}

// copyFor copies loaded data, as if from text.
func copyFor(text *source.Text, data value.Value) value.Value {
	data = value.Clone(data)
	rebind(text, data)
	return data
}

func rebind(text *source.Text, data value.Value) {
	if dict, ok := data.(*value.Dict); ok && dict.Origin != text {
		dict.Origin = text
		for _, v := range dict.All() {
			rebind(text, v)
		}
	}
	items, _ := value.AsSequence(data)
	for _, item := range items {
		rebind(text, item)
	}
}

// shapeCache holds yaml.v3's parses of outlines. Nothing changes their nodes.
type shapeCache struct {
	boundedCache[string, *yaml.Node]
}

// parse parses an outline. If it is a map at the left margin, each entry is parsed alone: states,
// users and packages repeat a few shapes, within a file and across files.
func (c *shapeCache) parse(o *outline) (root *yaml.Node, parsed bool) {
	if c == nil {
		root, failure := parseOutline(o.yaml)
		return root, failure == nil
	}
	text := string(o.yaml)
	if len(o.entries) < 2 || len(o.anchors) > 0 || strings.TrimPrefix(text[:o.entries[0]], "---\n") != "" {
		return c.parsePart(text)
	}
	root = &yaml.Node{Kind: yaml.MappingNode, Content: make([]*yaml.Node, 0, 2*len(o.entries))}
	for i, start := range o.entries {
		end := len(text)
		if i+1 < len(o.entries) {
			end = o.entries[i+1]
		}
		entry, parsed := c.parsePart(text[start:end])
		if !parsed || entry.Kind != yaml.MappingNode {
			return c.parsePart(text)
		}
		root.Content = append(root.Content, entry.Content...)
	}
	return root, true
}

func (c *shapeCache) parsePart(outline string) (*yaml.Node, bool) {
	root, found, aging := c.get(outline)
	if !found {
		var failure *parseFailure
		if root, failure = parseOutline([]byte(outline)); failure != nil {
			return nil, false
		}
	}
	if !found || aging {
		c.put(strings.Clone(outline), root, len(outline)*shapeBytesPerByte)
	}
	return root, true
}

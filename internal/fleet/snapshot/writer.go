package snapshot

import (
	"bytes"
	"cmp"
	"context"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet/coverage"
)

// writer stores each distinct part once. Of a part that it has staged, it remembers only who has it.
type writer struct {
	folder    *folder
	settings  Settings
	mode      fs.FileMode
	minions   []string
	ofFormat1 []string
	variants  map[identity]*variant
	// first holds, for each stem, the variant that was met first. It waits there unnamed, since it
	// needs no minion in its name if no other follows.
	first   map[string]*variant
	names   map[string]bool
	written int
}

// variant is a part, and the minions that have it.
type variant struct {
	stem, name string
	body       string  // until it is staged
	minions    []int32 // indexes
}

func newWriter(f *folder, settings Settings) *writer {
	w := &writer{folder: f, settings: settings, mode: 0o644, variants: map[identity]*variant{}, first: map[string]*variant{}, names: map[string]bool{}}
	if settings.ShowSecrets {
		w.mode = 0o600
	}
	return w
}

func (w *writer) add(minion string, parts []part) error {
	// Where parts have one stem, their order decides their names.
	slices.SortFunc(parts, func(a, b part) int { return bytes.Compare(a.digest[:], b.digest[:]) })
	at := int32(len(w.minions))
	w.minions = append(w.minions, minion)
	for _, p := range parts {
		if known := w.variants[p.identity]; known != nil {
			known.minions = append(known.minions, at)
			continue
		}
		v := &variant{stem: p.stem, body: p.body, minions: []int32{at}}
		w.variants[p.identity] = v
		if first := w.first[p.stem]; first == nil {
			w.first[p.stem] = v
		} else if err := cmp.Or(w.stageVariant(first), w.stageVariant(v)); err != nil {
			return err
		}
	}
	return nil
}

// keep adds a minion with the parts that it has in an earlier snapshot.
func (w *writer) keep(minion string, old *Snapshot) error {
	stored, err := old.partsOf(minion)
	if err != nil {
		return err
	}
	if old.ofFormat1[minion] {
		w.ofFormat1 = append(w.ofFormat1, minion)
	}
	var parts []part
	for name, id := range stored {
		p := part{identity: id}
		if w.variants[id] == nil {
			if p.body, err = old.body(name); err != nil {
				return err
			}
		}
		parts = append(parts, p)
	}
	return w.add(minion, parts)
}

func (w *writer) stageVariant(v *variant) error {
	for copies := 1; v.name == ""; copies++ {
		if name := variantName(v.stem, w.minions[v.minions[0]], copies); !w.names[name] {
			return w.stage(v, name)
		}
	}
	return nil
}

func (w *writer) stage(v *variant, name string) error {
	changed, err := w.folder.stage(name, v.body, w.mode)
	if changed {
		w.written++
	}
	v.name, v.body, w.names[name] = name, "", true
	return err
}

// finish commits the snapshot, and removes the parts that it no longer has.
func (w *writer) finish(ctx context.Context, unrendered coverage.Record) (removed int, err error) {
	for stem, v := range w.first {
		if v.name == "" && err == nil {
			err = w.stage(v, stem+extension)
		}
	}
	if err != nil {
		return 0, err
	}
	index, err := (&index{w.settings, w.groups(), w.ofFormat1, unrendered}).encode()
	if err != nil {
		return 0, err
	}
	changed, err := w.folder.changes(indexName, index)
	if changed {
		w.written++
	}
	if err == nil && w.written > 0 {
		err = w.folder.commit(ctx, index, w.mode)
	}
	if err != nil {
		return 0, err
	}
	return w.folder.sweep(w.names)
}

// groups gathers the parts by who has them.
func (w *writer) groups() (groups []group) {
	variants := slices.SortedFunc(maps.Values(w.variants), func(a, b *variant) int {
		return cmp.Or(slices.Compare(a.minions, b.minions), strings.Compare(a.name, b.name))
	})
	for i, v := range variants {
		if i == 0 || !slices.Equal(v.minions, variants[i-1].minions) {
			var g group
			for _, at := range v.minions {
				g.minions = append(g.minions, w.minions[at])
			}
			groups = append(groups, g)
		}
		last := &groups[len(groups)-1]
		last.parts = append(last.parts, v.name)
	}
	// In this order, a minion that joins a group does not move it.
	slices.SortFunc(groups, func(a, b group) int { return strings.Compare(a.parts[0], b.parts[0]) })
	return groups
}

package explain

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/source/account"
)

// Pillar explains a key of the pillar.
type Pillar struct {
	Key string `json:"key"`
	// Values has the key's own, or each of those below it.
	Values    []PillarValue `json:"values"`
	ReadAt    []Reader      `json:"read_at"`
	PrintedAt []Place       `json:"printed_at"` // also by way of a map.jinja
}

// PillarValue is a scalar of the pillar, or an empty map or list.
type PillarValue struct {
	Key      string       `json:"key"`
	Value    Data         `json:"value"`
	Place    Place        `json:"place,omitempty"`
	Overrode []Overridden `json:"overrode,omitempty"`
	Sources  []Source     `json:"sources,omitempty"` // if a template printed it there
}

// Reader is a lookup of the key, of one above it or of one below it. An empty Key is the whole pillar.
type Reader struct {
	Place Place  `json:"place"`
	Key   string `json:"key"`
}

// Pillar explains a path such as ssh:port.
func (r *Run) Pillar(path string) (*Pillar, error) {
	entries, found := entriesOn(r.pillar, path)
	if !found {
		return nil, r.noSuchKey(path, entries)
	}
	var replaced []value.Entry
	for i, entry := range entries {
		replaced = r.replacedBy(entry, strings.Split(path, saltdata.Delimiter)[i], replaced)
	}
	return &Pillar{
		Key: r.masker.Mask(path), Values: r.appendValues(nil, entries[len(entries)-1], path, replaced),
		ReadAt: r.readersOf(path), PrintedAt: r.printersOf(path),
	}, r.cancelled()
}

// entriesOn lists the members that a path leads through, as far as it does.
func entriesOn(data value.Value, path string) (entries []value.Entry, found bool) {
	for name := range strings.SplitSeq(path, saltdata.Delimiter) {
		entry := memberNamed(data, name)
		if entry.Value == nil {
			return entries, false
		}
		entries, data = append(entries, entry), entry.Value
	}
	return entries, true
}

func memberNamed(data value.Value, name string) value.Entry {
	if dict, isDict := data.(*value.Dict); isDict && dict.Get(name) != nil {
		return dict.Entry(value.Str(name))
	}
	for i, member := range slices.Collect(value.Members(data)) {
		if keyText(member, i) == name {
			return member
		}
	}
	return value.Entry{}
}

func (r *Run) noSuchKey(path string, reached []value.Entry) error {
	var holder value.Value = r.pillar
	if len(reached) > 0 {
		holder = reached[len(reached)-1].Value
	}
	dict, _ := holder.(*value.Dict)
	hint := source.DidYouMean(strings.Split(path, saltdata.Delimiter)[len(reached)], dict.Names())
	if readers := r.readersOf(path); hint == "" && len(readers) > 0 {
		nearest := slices.MaxFunc(readers, func(a, b Reader) int { return len(a.Key) - len(b.Key) })
		hint = "it would be read at " + string(nearest.Place)
	}
	return source.Errorf(source.Pos{}, "the pillar has no key '%s'", path).WithHint(hint)
}

// replacedBy lists, the latest first, what an entry took the place of: itself, or as a part of the maps that its own map replaced.
func (r *Run) replacedBy(entry value.Entry, name string, above []value.Entry) (replaced []value.Entry) {
	replaced = r.appendReplaced(nil, entry)
	for _, old := range above {
		if dict, isDict := old.Value.(*value.Dict); isDict && memberNamed(dict, name).Value != nil {
			member := memberNamed(dict, name)
			replaced = r.appendReplaced(append(replaced, member), member)
		}
	}
	return replaced
}

func (r *Run) appendReplaced(all []value.Entry, entry value.Entry) []value.Entry {
	for _, old := range slices.Backward(r.overrides[entry.Origin]) {
		isListed := slices.ContainsFunc(all, func(known value.Entry) bool { return known.Origin == old.Origin })
		if old.time <= r.pillarDone && !isListed {
			all = r.appendReplaced(append(all, old.Entry), old.Entry)
		}
	}
	return all
}

func (r *Run) appendValues(all []PillarValue, entry value.Entry, path string, replaced []value.Entry) []PillarValue {
	members := slices.Collect(value.Members(entry.Value))
	_, isMap := entry.Value.(*value.Dict)
	// A list is replaced as a whole.
	if len(members) == 0 || !isMap && len(replaced) > 0 {
		all = append(all, r.pillarValue(entry, path, replaced))
	}
	for i, member := range members {
		name := keyText(member, i)
		all = r.appendValues(all, member, secrets.Below(path, name), r.replacedBy(member, name, replaced))
	}
	return all
}

func (r *Run) pillarValue(entry value.Entry, path string, replaced []value.Entry) PillarValue {
	v := PillarValue{Key: r.masker.Mask(path), Value: r.maskedData(entry.Value, path), Place: placeOf(entry.Origin.Pos())}
	secret := ""
	if v.Value != flow(entry.Value) {
		secret = string(v.Value)
	}
	for _, old := range replaced {
		if place := placeOf(old.Origin.Pos()); place != v.Place || !value.Alike(old.Value, entry.Value) {
			v.Overrode = append(v.Overrode, Overridden{r.replacedData(old, path, secret), place})
		}
	}
	for _, from := range listed(r.sourcesOf(r.historyOf(entry.Value), way{seen: map[*history]bool{}})) {
		// The first step is the key itself, whose own overrides are listed already.
		if len(from.Steps) > 1 {
			from.Steps = from.Steps[1:]
			from.Overrode = slices.DeleteFunc(from.Overrode, func(old Overridden) bool { return slices.Contains(v.Overrode, old) })
			v.Sources = append(v.Sources, from)
		}
	}
	return v
}

// within reports whether a path is another, or lies below it.
func within(path, outer string) bool {
	return outer == "" || strings.HasPrefix(path+saltdata.Delimiter, outer+saltdata.Delimiter)
}

func (r *Run) readersOf(path string) []Reader {
	keys := slices.Clone(r.account.Between.Keys)
	for _, render := range r.account.Renders {
		if !render.InPillar {
			keys = append(keys, render.Keys...)
		}
	}
	readers, known := []Reader{}, map[account.Key]bool{}
	for _, key := range keys {
		if key.Data == account.Pillar && key.Pos.Known() && !known[key] && (within(path, key.Path) || within(key.Path, path)) {
			readers, known[key] = append(readers, Reader{placeOf(key.Pos), r.masker.Mask(key.Path)}), true
		}
	}
	return slices.Compact(readers)
}

// printersOf lists each {{ }} that printed a scalar which came from the path.
func (r *Run) printersOf(path string) []Place {
	found, masked := map[source.Pos]bool{}, r.masker.Mask(path)
	isKey := func(step Step) bool { return step.Kind == InPillar && within(step.Name, masked) }
	// What led nowhere for one printing need not be followed for the next.
	seen := map[*history]bool{}
	for site := range r.printings {
		if h := r.historyOf(site.Value); h != nil && !found[site.Pos] {
			sources := r.sourcesOf(h, way{part: excerpt{text: value.Show(site.Value)}, seen: seen})
			if slices.ContainsFunc(sources, func(from Source) bool { return slices.ContainsFunc(from.Steps, isKey) }) {
				found[site.Pos], seen = true, map[*history]bool{}
			}
		}
	}
	places := []Place{}
	for _, pos := range slices.SortedFunc(maps.Keys(found), func(a, b source.Pos) int { return cmp.Or(cmp.Compare(a.Path(), b.Path()), a.Offset-b.Offset) }) {
		places = append(places, placeOf(pos))
	}
	return slices.Compact(places)
}

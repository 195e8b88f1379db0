package diff

import (
	"fmt"
	"slices"
	"strings"
)

// Variant is the changes that one cause makes on some of a finding's minions, where others have other files or states.
type Variant struct {
	Minions []string `json:"minions"` // sorted
	Changes []int    `json:"changes"` // indexes of the finding's Changes
}

// Changes lists those of the first minion, and then those that only others have.
func (f *Finding) Changes() []Change { return slices.Concat([]Change{f.Change}, f.Also, f.Others) }

// changeKey is the same for what minions have in common, though its text may differ between them.
type changeKey struct {
	Subject
	hasBefore, hasAfter bool
	repeats             int
}

// changeSet gathers a finding's changes from its minions, which must come in order. Each is described as its first minion has it.
type changeSet struct {
	changes  []Change
	indexes  map[changeKey]int
	variants []Variant
	byList   map[string]int // the index of a variant, by its changes
}

func newChangeSet() *changeSet {
	return &changeSet{indexes: map[changeKey]int{}, byList: map[string]int{}}
}

// add takes minions that have the same changes. It asks describe for those that are new.
func (s *changeSet) add(minions []string, keys []changeKey, describe func(int) Change) {
	list, repeats := make([]int, len(keys)), make(map[changeKey]int, len(keys))
	for i, key := range keys {
		key.repeats = repeats[keys[i]]
		repeats[keys[i]]++
		at, known := s.indexes[key]
		if !known {
			at, s.indexes[key] = len(s.changes), len(s.changes)
			s.changes = append(s.changes, describe(i))
		}
		list[i] = at
	}
	name := fmt.Sprint(slices.Sorted(slices.Values(list)))
	at, known := s.byList[name]
	if !known {
		at, s.byList[name] = len(s.variants), len(s.variants)
		s.variants = append(s.variants, Variant{Changes: list})
	}
	s.variants[at].Minions = append(s.variants[at].Minions, minions...)
}

func (s *changeSet) fill(f *Finding) {
	if len(s.variants) == 0 {
		return
	}
	first := len(s.variants[0].Changes)
	f.Change, f.Also, f.Others, f.Variants = s.changes[0], s.changes[1:first], s.changes[first:], nil
	if len(s.variants) > 1 {
		f.Variants = s.variants
	}
	for _, variant := range f.Variants {
		slices.Sort(variant.Minions)
	}
}

// mergeChanges gives a finding the changes that it has in each of several shards.
func mergeChanges(into *Finding, shards ...Finding) {
	type share struct {
		Variant
		all []Change
	}
	var shares []share
	for _, finding := range shards {
		all, variants := finding.Changes(), finding.Variants
		if variants == nil && len(finding.Minions) > 0 {
			variants = []Variant{{Minions: finding.Minions}}
			for i := range all {
				variants[0].Changes = append(variants[0].Changes, i)
			}
		}
		for _, variant := range variants {
			shares = append(shares, share{variant, all})
		}
	}
	slices.SortFunc(shares, func(a, b share) int { return strings.Compare(a.Minions[0], b.Minions[0]) })
	set := newChangeSet()
	for _, s := range shares {
		var keys []changeKey
		for _, at := range s.Changes {
			keys = append(keys, s.all[at].key())
		}
		set.add(s.Minions, keys, func(i int) Change { return s.all[s.Changes[i]] })
	}
	set.fill(into)
}

func (c Change) key() changeKey {
	return changeKey{Subject: Subject{c.SLS, c.State, c.File, c.Argument, c.Pillar}, hasBefore: !isNull(c.Before), hasAfter: !isNull(c.After)}
}

func isNull(data []byte) bool { return data == nil || string(data) == "null" }

func (d *Difference) key() changeKey {
	return changeKey{Subject: d.Subject, hasBefore: d.values.before != nil, hasAfter: d.values.after != nil}
}

// keepVariantsOfMinions drops from the variants each minion that the finding no longer has.
func (f *Finding) keepVariantsOfMinions() {
	var kept []Variant
	for _, variant := range f.Variants {
		variant.Minions = slices.DeleteFunc(slices.Clone(variant.Minions), func(minion string) bool {
			_, has := slices.BinarySearch(f.Minions, minion)
			return !has
		})
		if len(variant.Minions) > 0 {
			kept = append(kept, variant)
		}
	}
	f.Variants = kept
}

// CheckVariants is for a report that was read from a file.
func (r *Report) CheckVariants() error {
	findings := slices.Clone(r.Findings)
	for _, draft := range r.pending().Drafts {
		findings = append(findings, draft.Finding)
	}
	for _, f := range findings {
		for _, v := range f.Variants {
			if len(v.Minions) == 0 || len(v.Changes) == 0 || slices.Min(v.Changes) < 0 || slices.Max(v.Changes) > len(f.Also)+len(f.Others) {
				return fmt.Errorf("a variant of the finding '%s' lacks minions or changes", f.Fingerprint)
			}
		}
	}
	return nil
}

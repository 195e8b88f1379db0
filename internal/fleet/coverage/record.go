package coverage

import (
	"maps"
	"slices"
)

// Record is what a snapshot keeps in place of an earlier revision: for each file, the digests of the pieces that no result shows.
type Record map[string][]string

// unusedMark stands before the digests of a file that went into no result.
const unusedMark = "unused"

// Record lists what the fleet left unseen. It can tell of a changed secret only in the files that are committed.
func (t *Tally) Record(committed func(path string) bool) Record {
	record := Record{}
	for _, now := range t.versions() {
		var digests []string
		if !now.use.rendered() {
			digests = []string{unusedMark}
		}
		if slices.ContainsFunc(now.pieces, now.unseen) {
			for i, name := range now.names() {
				if !committed(now.Path) {
					name.exact = name.masked
				}
				if now.unseen(now.pieces[i]) {
					digests = append(digests, name.exact)
				}
			}
		}
		record[now.String()] = digests
	}
	return record
}

// versions lists the files that concern the run. A nil Tally has none.
func (t *Tally) versions() (versions []version) {
	if t == nil {
		return nil
	}
	for _, file := range t.files() {
		if u := t.useOf(file.File); u.whole > 0 && len(u.failing)+len(u.targets) == 0 && !isModule(file.name) {
			// All of it is compared, so it need not be cut up.
			versions = append(versions, version{listed: file, use: u})
		} else if t.concerns(file) {
			versions = append(versions, t.versionOf(file))
		}
	}
	return versions
}

// Within is the part of a record that an earlier one has too. It is the record after an update of only
// some minions, which can show that a piece is rendered, but not that no other minion renders it.
func (r Record) Within(earlier Record) Record {
	shared := Record{}
	for name, digests := range r {
		if known, listed := earlier[name]; listed {
			isKnown := setOf(known)
			digests = slices.DeleteFunc(slices.Clone(digests), func(digest string) bool { return !isKnown[digest] })
		}
		shared[name] = digests
	}
	return shared
}

// Stored is a Record as a Baseline.
type Stored struct {
	Record
	// Partial says that only some of the fleet ran, which cannot tell what no minion renders.
	Partial bool
}

// Gaps lists the pieces of the record that have gone, and for a whole fleet the unseen pieces that the record lacks.
func (s Stored) Gaps(t *Tally) (gaps []Gap) {
	gone := maps.Clone(s.Record)
	for _, now := range t.versions() {
		delete(gone, now.String())
		if gap := s.gapIn(now); len(gap.Edits) > 0 {
			gaps = append(gaps, gap)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(gone)) {
		if digests := gone[name]; len(digests) > 1 && digests[0] == unusedMark {
			gaps = append(gaps, Gap{File: name, Name: name, Reason: Unused, Edits: []Edit{{Removed: true, Digest: digest(digests...)}}})
		}
	}
	return gaps
}

func (s Stored) gapIn(now version) Gap {
	stored, listed := s.Record[now.String()]
	gap, known := newGap(now.listed), setOf(stored)
	isCompared := now.use.reported && len(now.use.failing) == 0 || now.use.whole > 0 && now.pieces == nil
	if isCompared || len(stored) == 0 && !slices.ContainsFunc(now.pieces, now.unseen) {
		return gap
	}
	// A file that has fallen out of use is no edit, and the results show why it has.
	judgesNew := !s.Partial && (now.use.read() || !listed || known[unusedMark])
	present := map[string]bool{unusedMark: true}
	for i, name := range now.names() {
		present[name.masked], present[name.exact] = true, true
		if p := now.pieces[i]; judgesNew && now.unseen(p) && !known[name.masked] && !known[name.exact] {
			gap.add(now, p, Edit{Digest: name.exact})
		}
	}
	if known[unusedMark] && now.use.rendered() && !now.isIdleModule() {
		return gap
	}
	for _, digest := range stored {
		if !present[digest] {
			gap.add(now, piece{}, Edit{Removed: true, Digest: digest})
		}
	}
	return gap
}

func setOf(texts []string) map[string]bool {
	set := make(map[string]bool, len(texts))
	for _, text := range texts {
		set[text] = true
	}
	return set
}

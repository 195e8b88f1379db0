package coverage

import (
	"maps"
	"slices"
	"strings"
)

// Record is what a snapshot keeps in place of an earlier revision: for each file, the digests of the pieces that no result shows.
type Record map[string][]string

const (
	// unusedMark stands before the digests of a file that went into no result.
	unusedMark = "unused"
	// orderMark starts a last digest, which is of the order of those pieces and of how they fall into branches.
	orderMark = "order-"
	// allMark starts a digest of all of a file's pieces, which stands in for the minions that no run can render together.
	allMark = "all-"
)

// Repository is what Git knows of the files, by their paths.
type Repository interface {
	// Holds reports whether a file is committed, so that a digest of it gives nothing away.
	Holds(path string) bool
	// Ignores reports whether a file is one that other checkouts lack.
	Ignores(path string) bool
}

// Record lists what the fleet left unseen. It can tell of a changed secret only in the files that are committed.
// After a run of only some minions, which cannot show that no other renders a piece, it stays within an earlier record.
func (t *Tally) Record(repository Repository, within Record) Record {
	record := Record{}
	for _, now := range t.versions(repository) {
		if now.stray {
			continue
		}
		var digests []string
		if !now.use.rendered() {
			digests = []string{unusedMark}
		}
		var names []pieceName
		if slices.ContainsFunc(now.pieces, now.unseen) {
			names = now.names()
		}
		for i, name := range names {
			if !repository.Holds(now.Path) {
				name.exact = name.masked
			}
			if now.unseen(now.pieces[i]) {
				digests = append(digests, name.exact)
			}
		}
		if earlier, listed := within[now.String()]; listed {
			known := setOf(earlier)
			digests = slices.DeleteFunc(digests, func(digest string) bool { return !known[digest] })
		}
		if order := now.orderOf(names, setOf(digests)); order != "" {
			digests = append(digests, order)
		}
		record[now.String()] = digests
	}
	return record
}

// AddWholes is for a snapshot whose minions are each stored by a run of their own.
func (r Record) AddWholes(t *Tally, repository Repository) {
	for _, now := range t.versions(repository) {
		if digests, listed := r[now.String()]; listed && len(now.pieces) > 0 && repository.Holds(now.Path) {
			r[now.String()] = append(digests, now.allOf())
		}
	}
}

func (v version) allOf() string {
	return allMark + digest(textsOf(slices.DeleteFunc(slices.Clone(v.pieces), func(p piece) bool { return p.inert }))...)
}

// orderOf is the digest that starts with orderMark, for the pieces that are known. Fewer than two have none.
func (v version) orderOf(names []pieceName, known map[string]bool) string {
	var parts []string
	var previous piece
	for i, name := range names {
		if p := v.pieces[i]; known[name.masked] || known[name.exact] {
			if p.stretch != nil && previous.stretch != nil && p.stretch.Probe != previous.stretch.Probe {
				parts = append(parts, "")
			}
			parts, previous = append(parts, name.masked), p
		}
	}
	if len(parts) < 2 {
		return ""
	}
	return orderMark + digest(parts...)
}

// versions lists the files that concern the run. A nil Tally has none.
func (t *Tally) versions(repository Repository) (versions []version) {
	if t == nil {
		return nil
	}
	for _, file := range t.files() {
		if u := t.useOf(file.File); u.whole > 0 && len(u.failing)+len(u.targets) == 0 && !isModule(file.name) {
			// All of it is compared, so it need not be cut up.
			versions = append(versions, version{listed: file, use: u})
		} else if t.concerns(file) {
			now := t.versionOf(file)
			now.stray = !u.read() && !isModule(file.name) && !isSLS(file.name) && repository.Ignores(file.Path)
			versions = append(versions, now)
		}
	}
	return versions
}

// Stored is a Record as a Baseline.
type Stored struct {
	Record
	Repository Repository
	// Partial says that some of the snapshot's minions cannot be run, so that only an edited file is judged.
	Partial bool
}

// Gaps lists the pieces of the record that have gone or moved, and the unseen pieces that the record lacks.
func (s Stored) Gaps(t *Tally) (gaps []Gap) {
	versions, gone := t.versions(s.Repository), maps.Clone(s.Record)
	for _, now := range versions {
		delete(gone, now.String())
	}
	for _, now := range versions {
		stored, listed := s.Record[now.String()]
		if !listed && now.use.rendered() {
			stored = formerly(now, gone)
		}
		if gap := s.gapIn(now, stored, listed); len(gap.Edits) > 0 && !now.stray {
			gaps = append(gaps, gap)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(gone)) {
		digests := slices.DeleteFunc(slices.Clone(gone[name]), isOfFile)
		if len(digests) > 0 && digests[0] == unusedMark && (len(digests) > 1 || mattersEmpty(name)) && !isAside(name) {
			gaps = append(gaps, Gap{File: name, Name: name, Reason: Unused, Edits: []Edit{{Removed: true, Digest: digest(digests...)}}})
		}
	}
	return gaps
}

// isOfFile tells the digests that are of no one piece.
func isOfFile(digest string) bool {
	return strings.HasPrefix(digest, orderMark) || strings.HasPrefix(digest, allMark)
}

// formerly is the digests that a renamed file had: those of one that was rendered and has gone, if this one has all its pieces.
func formerly(now version, gone Record) []string {
	if len(gone) == 0 || now.pieces == nil {
		return nil
	}
	present := presentAmong(now.names())
	for _, name := range slices.Sorted(maps.Keys(gone)) {
		digests := gone[name]
		if len(digests) > 0 && !isOfFile(digests[0]) && !slices.ContainsFunc(digests, func(digest string) bool { return !present[digest] && !isOfFile(digest) }) {
			return digests
		}
	}
	return nil
}

func presentAmong(names []pieceName) map[string]bool {
	present := map[string]bool{}
	for _, name := range names {
		present[name.masked], present[name.exact] = true, true
	}
	return present
}

func (s Stored) gapIn(now version, stored []string, listed bool) Gap {
	gap, known := newGap(now.listed), setOf(stored)
	isCompared := now.use.reported && len(now.use.failing) == 0 || now.use.whole > 0 && now.pieces == nil
	if isCompared || len(stored) == 0 && !slices.ContainsFunc(now.pieces, now.unseen) {
		return gap
	}
	gap.Idle = !now.use.read() && listed && !known[unusedMark]
	names := now.names()
	isEdited := !listed || slices.ContainsFunc(stored, func(digest string) bool { return strings.HasPrefix(digest, allMark) && digest != now.allOf() })
	for i, name := range names {
		switch p := now.pieces[i]; {
		case !now.unseen(p) || known[name.masked] || known[name.exact]:
		case !s.Partial:
			gap.add(now, p, Edit{Digest: name.exact})
		case isEdited && len(gap.Edits) == 0:
			gap.Idle = false
			gap.add(now, piece{}, Edit{Digest: now.orderOf(names, presentAmong(names))})
		}
	}
	if known[unusedMark] && now.use.rendered() && !now.isIdleModule() {
		return gap
	}
	present, whole := presentAmong(names), true
	for _, digest := range stored {
		if strings.HasPrefix(digest, orderMark) {
			if order := now.orderOf(names, known); whole && order != digest {
				gap.add(now, piece{}, Edit{Removed: true, Digest: order})
			}
		} else if !present[digest] && digest != unusedMark && !isOfFile(digest) {
			gap.add(now, piece{}, Edit{Removed: true, Digest: digest})
			whole = false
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

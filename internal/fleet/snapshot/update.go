package snapshot

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/coverage"
	"github.com/saltrender/saltrender/internal/source"
)

// lockName makes updates take turns, such as those of shards that run side by side.
const lockName = ".saltrender-lock"

// update is a request to store results.
type update struct {
	Settings
	Fleet    fleet.Fleet
	digester *digester
	// Partial keeps the results of every other minion. Otherwise only the fleet's unanswered minions keep theirs.
	Partial bool
	// Tally counts what Render reaches.
	Tally *coverage.Tally
	// Render is called from several goroutines.
	Render func(fleet.Member) (*fleet.Outcome, error)
	// Alone says that the run knows nothing of the minions whose results it keeps, as with --id and no dump.
	Alone bool
	// Others, for a run that leaves some of the fleet out, renders those as far as the record needs.
	Others *others
	// Approve is asked once all have rendered. Its error leaves the snapshot as it was.
	Approve func() error
}

// Summary counts what an update did.
type Summary struct {
	Stored, Kept, Dropped int // minions
	Written, Removed      int // files
}

// Apply updates the snapshot in a folder, or makes it. However it ends, the folder holds the old snapshot or the new.
func (u update) Apply(ctx context.Context, dir string) (summary Summary, err error) {
	if err := os.MkdirAll(dir, folderMode); err != nil {
		return summary, err
	}
	unlock, err := lock(dir)
	if err != nil {
		return summary, err
	}
	defer unlock()
	f, err := openFolder(dir)
	if err != nil {
		return summary, err
	}
	defer func() { err = errors.Join(err, f.settle(), f.root.Close()) }()
	if err := f.settle(); err != nil {
		return summary, err
	}
	old, err := u.predecessor(f)
	if err != nil {
		return summary, err
	}
	kept, err := u.kept(old)
	if err != nil {
		return summary, err
	}
	w := newWriter(f, u.Settings)
	if err := u.collect(ctx, w, old, kept); err != nil {
		return summary, err
	}
	if err := u.Approve(); err != nil {
		return summary, err
	}
	if !u.Partial {
		summary.Dropped = len(old.Strangers(u.Fleet))
	}
	unrendered, err := u.record(ctx, old, kept)
	if err != nil {
		return summary, err
	}
	summary.Removed, err = w.finish(ctx, unrendered)
	summary.Stored, summary.Kept, summary.Written = len(u.Fleet.Members), len(kept), w.written
	return summary, err
}

// record is what the fleet leaves unrendered. Unless all of it ran, that stays within the earlier record.
func (u update) record(ctx context.Context, old *Snapshot, kept []string) (coverage.Record, error) {
	stored := coverage.Stored{Record: old.unrendered, Repository: u.digester.repository}
	if !u.Partial || len(kept) == 0 {
		stored.Record = nil
	}
	if stored.Record == nil || u.Others == nil {
		record := u.Tally.Record(stored.Repository, stored.Record)
		if stored.Record != nil && u.Alone {
			record.AddWholes(u.Tally, stored.Repository)
		}
		return record, nil
	}
	tally, whole, err := u.Others.count(ctx, stored, u.Tally)
	if whole {
		stored.Record = nil
	}
	return tally.Record(stored.Repository, stored.Record), err
}

func lock(dir string) (unlock func(), err error) {
	name := filepath.Join(dir, lockName)
	if info, err := os.Lstat(name); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is in the way: it is not a plain file", name)
	}
	return lockedfile.MutexAt(name).Lock()
}

// predecessor opens the snapshot that is there, or gives an empty one. An update that keeps
// nothing may replace one that is damaged, as by a merge.
func (u update) predecessor(f *folder) (*Snapshot, error) {
	none := &Snapshot{Settings: u.Settings}
	if _, err := f.changes(indexName, ""); err != nil {
		return nil, err
	}
	old, err := open(f)
	if errors.Is(err, ErrMissing) || errors.Is(err, errDamaged) && !u.Partial && len(u.Fleet.Unanswered) == 0 {
		return none, nil
	} else if err != nil {
		return nil, err
	}
	return old, old.Demand(u.SLS)
}

// kept lists the minions whose stored results stay.
func (u update) kept(old *Snapshot) (kept []string, err error) {
	if u.Partial {
		kept = old.Strangers(u.Fleet)
	}
	for _, silent := range u.Fleet.Unanswered {
		if old.Has(silent.Minion) {
			kept = append(kept, silent.Minion)
		}
	}
	if len(kept) > 0 && old.style() != u.style() {
		return nil, source.Errorf(source.Pos{}, "this update is %s, but it would keep the results of '%s', which are %s", u.style(), kept[0], old.style()).
			WithHint("update the whole fleet at once, from a dump in which every minion answered")
	}
	return kept, nil
}

// collect hands the writer every minion in the order of their names, so that the files are the same
// whether one update wrote them or several.
func (u update) collect(ctx context.Context, w *writer, old *Snapshot, kept []string) error {
	type job struct {
		minion string
		member *fleet.Member // nil for one that is kept
	}
	var jobs []job
	for _, minion := range kept {
		jobs = append(jobs, job{minion: minion})
	}
	for i, member := range u.Fleet.Members {
		jobs = append(jobs, job{member.Name, &u.Fleet.Members[i]})
	}
	slices.SortFunc(jobs, func(a, b job) int { return strings.Compare(a.minion, b.minion) })
	return fleet.Each(ctx, jobs, func(j job) (rendered, error) {
		if j.member == nil {
			return rendered{}, nil
		}
		return u.render(*j.member, old)
	}, func(j job, r rendered) error {
		if j.member == nil {
			return w.keep(j.minion, old)
		}
		u.Tally.Add(j.minion, r.outcome, nil)
		return w.add(j.minion, r.parts)
	})
}

// rendered is a minion's outcome, and the parts in which it is stored.
type rendered struct {
	outcome *fleet.Outcome
	parts   []part
}

func (u update) render(member fleet.Member, old *Snapshot) (r rendered, err error) {
	if r.outcome, err = u.Render(member); err != nil {
		return r, err
	}
	var d *minionDigests
	made := map[string]digests{}
	if !u.ShowSecrets {
		// An update also mends a damaged snapshot, so digests that cannot be read are as good as none.
		stored, _ := old.digestsOf(member.Name)
		d = u.digester.storing(stored, made, r.outcome)
	}
	masked, err := storable(r.outcome, d)
	if err == nil {
		r.parts, err = split(masked, made)
	}
	return r, err
}

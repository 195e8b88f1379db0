package diff

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/coverage"
	"github.com/saltrender/saltrender/internal/fleet/project"
	"github.com/saltrender/saltrender/internal/support/sorted"
)

// Pending is what only the whole fleet can settle. A shard's report carries it for Merge.
type Pending struct {
	Drafts   []Draft          `json:"drafts"`
	Gaps     []coverage.Gap   `json:"gaps"`
	Accept   project.Patterns `json:"accept"`
	Partial  bool             `json:"partial,omitempty"`  // even all the shards are only some of the fleet
	Unserved bool             `json:"unserved,omitempty"` // no minion of this shard gets anything
}

// Draft is a finding whose Fingerprint so far names only its cause.
type Draft struct {
	Finding
	// Effects are the distinct digests of what it does. It has none where its cause says all.
	Effects []string `json:"effects,omitempty"`
	// Shares sums the weight of each minion times that of each of its effects, and so tells who gets what, and where in a file.
	Shares uint32 `json:"shares,omitempty"`
	// Excused are the minions that a pattern took out of Minions.
	Excused []string `json:"excused,omitempty"`
	Firm    bool     `json:"firm,omitempty"` // nothing accepts it
}

func (d *Draft) addEffect(minion, placed string) {
	d.Shares += weightOf(minion) * weightOf(placed)
	effect, _, _ := strings.Cut(placed, placeMark)
	if at, known := slices.BinarySearch(d.Effects, effect); !known {
		d.Effects = slices.Insert(d.Effects, at, effect)
	}
}

// absorb adds the same cause as other minions have it.
func (d *Draft) absorb(other Draft) {
	own, minions := d.Finding, sorted.Union(d.Minions, other.Minions)
	if len(other.Minions) > 0 && other.Minions[0] == minions[0] {
		d.Finding = other.Finding
	}
	d.Shares += other.Shares
	mergeChanges(&d.Finding, own, other.Finding)
	d.Minions, d.Effects, d.Excused = minions, sorted.Union(d.Effects, other.Effects), sorted.Union(d.Excused, other.Excused)
}

// settle makes findings of the drafts. Of some minions, it lets a fingerprint pass whichever minions it was made for.
func (r *Report) settle(p *Pending, someMinions bool) {
	drafts, accept := slices.Clone(p.Drafts), p.Accept
	drafts = append(drafts, unrenderedDrafts(r.Unanswered)...)
	for _, gap := range coverage.Settled(p.Gaps) {
		if r.Pending == nil || gap.Reason.Certain() {
			drafts = append(drafts, gapDraft(gap))
		}
	}
	if someMinions {
		accept = forAnyMinions(accept)
	}
	for _, draft := range drafts {
		finding := draft.Finding
		if draft.Firm {
			r.Findings = append(r.Findings, finding)
			continue
		}
		finding.Fingerprint = draft.fingerprint()
		finding.Minions = slices.DeleteFunc(append([]string{}, draft.Minions...), func(minion string) bool { return finding.acceptedBy(accept, minion) })
		finding.keepVariantsOfMinions()
		touchesNone := len(draft.Minions)+len(draft.Excused) == 0
		open := len(finding.Minions) > 0 || touchesNone && !finding.acceptedBy(accept, "")
		if open {
			r.Findings = append(r.Findings, finding)
		}
		if !open || len(draft.Excused) > 0 || len(finding.Minions) < len(draft.Minions) {
			r.Accepted = append(r.Accepted, finding.Fingerprint)
		}
	}
	r.sort()
}

func (f *Finding) acceptedBy(patterns project.Patterns, minion string) bool {
	if len(patterns) == 0 {
		return false
	}
	fields := map[string]string{
		"fingerprint": f.Fingerprint, "kind": string(f.Kind), "rule": f.Cause.Rule,
		"sls": f.SLS, "state": f.State, "file": f.File, "cause": f.Cause.File, "minion": minion,
	}
	return patterns.Match(func(name string) string { return fields[name] })
}

// forAnyMinions lets each fingerprint end in anything.
func forAnyMinions(patterns project.Patterns) (loose project.Patterns) {
	for _, pattern := range patterns {
		pattern = maps.Clone(pattern)
		for _, fingerprint := range pattern["fingerprint"] {
			if len(fingerprint) == fingerprintLength {
				pattern["fingerprint"] = append(slices.Clip(pattern["fingerprint"]), fingerprint[:changeLength]+"*")
			}
		}
		loose = append(loose, pattern)
	}
	return loose
}

// AddFirm adds a finding that nothing can accept.
func (r *Report) AddFirm(finding Finding) {
	r.Findings = append(r.Findings, finding)
	if r.Pending != nil {
		r.Pending.Drafts = append(r.Pending.Drafts, Draft{Finding: finding, Firm: true})
	}
	r.sort()
}

// Undecided counts the edited files of which this shard left some unrendered, and another may not have.
func (r *Report) Undecided() (files int) {
	for _, gap := range coverage.Settled(r.pending().Gaps) {
		if !gap.Reason.Certain() {
			files++
		}
	}
	return files
}

// pending is that of a shard. Any other report is settled already.
func (r *Report) pending() *Pending {
	if r.Pending != nil {
		return r.Pending
	}
	p := &Pending{}
	for _, finding := range r.Findings {
		p.Drafts = append(p.Drafts, Draft{Finding: finding, Firm: true})
	}
	return p
}

// Merge joins the reports of shards into the report that one run would have given.
func Merge(parts ...*Report) (*Report, error) {
	if !slices.ContainsFunc(parts, func(part *Report) bool { return !part.pending().Unserved }) {
		return nil, errNothingServed
	}
	whole, found := newReport(parts[0].From, parts[0].To, parts[0].FromSalt, parts[0].ToSalt), map[string]int{}
	all := &Pending{Gaps: parts[0].pending().Gaps, Accept: parts[0].pending().Accept}
	var settled []fleet.Unanswered
	for _, part := range parts {
		if part.From != whole.From || part.To != whole.To {
			return nil, fmt.Errorf("one report compares %s with %s, and another %s with %s", whole.From, whole.To, part.From, part.To)
		}
		if !part.FromSalt.Equal(whole.FromSalt) || !part.ToSalt.Equal(whole.ToSalt) {
			return nil, errors.New("the reports differ in their exact releases, their masters or their topology")
		}
		whole.Uncompared += part.Uncompared
		whole.Covered = append(whole.Covered, part.Covered...)
		if part.Pending == nil {
			whole.Accepted, settled = append(whole.Accepted, part.Accepted...), append(settled, part.Unanswered...)
		} else {
			whole.Unanswered = append(whole.Unanswered, part.Unanswered...)
		}
		all.Gaps = coverage.MergeGaps(all.Gaps, part.pending().Gaps)
		for _, draft := range part.pending().Drafts {
			if at, known := found[draft.Fingerprint]; known {
				all.Drafts[at].absorb(draft)
			} else {
				found[draft.Fingerprint], all.Drafts = len(all.Drafts), append(all.Drafts, draft)
			}
		}
	}
	whole.sort()
	whole.settle(all, parts[0].pending().Partial)
	whole.Unanswered = append(whole.Unanswered, settled...)
	whole.sort()
	for i := 1; i < len(whole.Covered); i++ {
		if whole.Covered[i] == whole.Covered[i-1] {
			return nil, fmt.Errorf("the minion '%s' is in more than one report", whole.Covered[i])
		}
	}
	return whole, nil
}

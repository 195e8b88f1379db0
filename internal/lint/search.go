package lint

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/lint/trial"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/sorted"
)

// search is one search of the tree as it stands.
type search struct {
	*linter
	sls      []string // none for the whole tree
	members  []fleet.Member
	from, to *trial.Variant

	findings  []*fleetFinding // in order, once it is finished
	found     map[findingKey]*fleetFinding
	unchecked map[string]*source.Error // why something did not render, by its place
	parsed    map[*source.File]*check.Tree

	rendered        map[trial.FileID]*source.File // the files that ran as templates
	read            map[trial.FileID]bool
	declared        map[string]bool // the IDs and names of all states
	unreached       []*unreachedSLS
	templates       []*source.File // all that were checked
	started         bool           // some minion got past its pillar
	gaveStates      bool           // some SLS rendered to its end
	renderedNothing bool
	refusal         *source.Error // why one did not
}

// fleetFinding is a finding, and who has it.
type fleetFinding struct {
	check.Finding
	minions []string // none if it was found without rendering
	witness trial.Trial
	// inferred marks what was worked out from a result. A finding on the same line that saw the cause replaces it.
	inferred bool
	// joins makes it one finding with all others that have its message.
	joins bool
	// copied marks a file that some state may copy as it is, whose text no repair may change.
	copied bool
	// reached is false if only unreached SLS files have it.
	reached bool
	// What only an unreached SLS lacks may well be somewhere: a state in another SLS, and an SLS in a formula.
	absent, formula string
}

type findingKey struct {
	trial.Place
	rule, message string
}

func (l *linter) search(sls []string, members []fleet.Member) (*search, error) {
	s := &search{
		linter: l, sls: sls, members: members, from: l.bench.From.Variant(nil), to: l.bench.To.Variant(nil),
		found: map[findingKey]*fleetFinding{}, unchecked: map[string]*source.Error{}, parsed: map[*source.File]*check.Tree{},
		rendered: map[trial.FileID]*source.File{}, read: map[trial.FileID]bool{}, declared: map[string]bool{},
	}
	if err := s.tryMembers(); err != nil {
		return nil, err
	}
	if len(sls) == 0 {
		if err := s.tryUnreached(); err != nil {
			return nil, err
		}
	}
	if err := s.checkTemplates(); err != nil {
		return nil, err
	}
	s.renderedNothing = !s.gaveStates && (len(s.unchecked) > 0 || len(s.rendered) == 0)
	s.finish()
	return s, nil
}

// tryMembers renders the named SLS files, or the highstate. It fails if that cannot even begin.
func (s *search) tryMembers() error {
	step, finish := func() {}, func() {}
	if s.Progress != nil {
		step, finish = s.Progress(len(s.members))
	}
	defer finish()
	var unknown error
	err := s.try(trialsOf(&trial.Target{SLS: s.sls}, s.members), func(r *run) {
		step()
		s.Coverage.Add(r.Member.Name, r.after.Outcome, nil)
		for _, failure := range r.after.Failures {
			if source.KindOf(failure.Err) == source.MissingSLS && failure.Stage != fleet.PillarStage && !failure.Err.Pos.Known() && len(s.sls) > 0 {
				unknown = failure.Err
			}
		}
	})
	if !s.started && s.refusal != nil {
		return s.refusal
	}
	return cmp.Or(err, unknown)
}

func trialsOf(target *trial.Target, members []fleet.Member) []trial.Trial {
	trials := make([]trial.Trial, len(members))
	for i := range members {
		trials[i] = trial.Trial{Target: target, Member: &members[i]}
	}
	return trials
}

// try renders trials in parallel, and takes what each shows in order. So does also.
func (s *search) try(trials []trial.Trial, also func(*run)) error {
	return fleet.Each(s.bench.Context(), trials, s.run, func(_ trial.Trial, r *run) error {
		s.take(r)
		also(r)
		return nil
	})
}

// add notes that a trial, if it has a Target, shows a rule at a place in the current text.
// The finding is built only the first time, and may be nil.
func (s *search) add(t trial.Trial, rule *check.Rule, pos source.Pos, build func() *fleetFinding) {
	key := findingKey{rule: rule.Name}
	if pos.Known() {
		key.Place = s.bench.PlaceOf(pos)
	} else {
		key.message = build().Message
	}
	found := s.found[key]
	if found == nil {
		found = build()
		if found == nil {
			return
		}
		s.found[key], found.witness = found, s.witness(t, pos)
	}
	if t.Target == nil {
		return
	}
	found.reached = found.reached || !t.Unreached
	if last := len(found.minions) - 1; last < 0 || found.minions[last] != t.Member.Name {
		found.minions = append(found.minions, t.Member.Name)
	}
}

// addStatic notes what a template's text shows, which says more than the failure that it may have caused.
func (s *search) addStatic(f check.Finding) {
	s.add(trial.Trial{}, f.Rule, f.Pos, func() *fleetFinding { return &fleetFinding{Finding: f} })
	if found := s.found[findingKey{Place: s.bench.PlaceOf(f.Pos), rule: f.Rule.Name}]; len(f.Repairs) > 0 || len(found.Repairs) == 0 {
		found.Finding, found.inferred = f, false
	}
}

// witness narrows a trial to the SLS that holds a place, if one does.
func (s *search) witness(t trial.Trial, pos source.Pos) trial.Trial {
	if t.Target == nil || t.Unreached {
		return t
	}
	if !pos.Known() || !check.IsSLS(pos.File) {
		return trial.Trial{}
	}
	if file, err := s.bench.To.States.Read("base", pos.File.Name); err != nil || file != pos.File {
		return trial.Trial{}
	}
	return trial.Trial{Target: &trial.Target{SLS: []string{fileroots.SLSName(pos.File.Name)}}, Member: t.Member}
}

func (s *search) parse(file *source.File) *check.Tree {
	if s.parsed[file] == nil {
		body, _ := s.bench.To.Checker.Parse(file) // a rule reports its error
		s.parsed[file] = check.NewTree(body)
	}
	return s.parsed[file]
}

// finish lists the findings that stand.
func (s *search) finish() {
	type line struct {
		file   trial.FileID
		number int
	}
	s.excuseFormulas()
	explained, exists := map[line]bool{}, s.stateExists()
	for key, found := range s.found {
		at := line{key.File, found.Pos.Line()}
		explained[at] = explained[at] || !found.inferred
	}
	for key, found := range s.found {
		if found.inferred && explained[line{key.File, found.Pos.Line()}] || !found.reached && found.absent != "" && exists(found.absent) || s.silenced(&found.Finding) {
			delete(s.found, key)
		}
		slices.Sort(found.minions)
		found.minions = slices.Compact(found.minions)
	}
	s.findings = joinAlike(slices.SortedFunc(maps.Values(s.found), func(a, b *fleetFinding) int {
		return cmp.Or(cmp.Compare(a.Pos.Path(), b.Pos.Path()), a.Pos.Offset-b.Pos.Offset, cmp.Compare(a.Rule.Name, b.Rule.Name), cmp.Compare(a.Message, b.Message))
	}))
}

// joinAlike makes one finding of all the places that fail for want of the same thing.
func joinAlike(findings []*fleetFinding) []*fleetFinding {
	first, others := map[string]*fleetFinding{}, map[*fleetFinding]int{}
	findings = slices.DeleteFunc(findings, func(found *fleetFinding) bool {
		if !found.joins {
			return false
		}
		lead := first[found.Message]
		if lead == nil {
			first[found.Message] = found
			return false
		}
		others[lead]++
		lead.minions = sorted.Union(lead.minions, found.minions)
		return true
	})
	for lead, n := range others {
		lead.Message += fmt.Sprintf(" (here and at %d more)", n)
	}
	return findings
}

package highstate

import (
	"slices"
	"strings"
)

// verdict is what a state's requisites decide. Of several, the greatest holds.
type verdict uint8

const (
	met verdict = iota
	nothingChanged
	nothingFailed
	noChangeAhead
	requisiteFailed
	unmet
)

// tally says which outcomes occur among some states.
type tally struct{ pending, failed, passed, ran bool }

func (t tally) with(other tally) tally {
	return tally{t.pending || other.pending, t.failed || other.failed, t.passed || other.passed, t.ran || other.ran}
}

func (g *group) tally(ofTrials bool) tally {
	if g.settled != nil && !ofTrials {
		return *g.settled
	}
	t := tally{pending: g.lost()}
	for _, s := range g.steps {
		o := s.result
		if ofTrials {
			o = s.trial
		}
		if o == nil {
			return tally{pending: true}
		}
		t = t.with(tally{failed: o.failed, passed: !o.failed, ran: !o.failed && !o.skipped})
	}
	if t.passed && !t.failed && !ofTrials {
		g.settled = &t
	}
	return t
}

func (r *mockRun) judge(s *step) verdict {
	var tallies [len(requisiteKinds)]tally
	for _, q := range s.requisites {
		if q.kind == "prerequired" && s.onTrial || q.null && r.rt.States.Requisites.NullIsMet {
			continue
		}
		kind := slices.Index(requisiteKinds[:], q.kind)
		tallies[kind] = tallies[kind].with(q.group.tally(q.kind == "prereq"))
		if tallies[kind].pending {
			return unmet
		}
	}
	// Before onfail_all, any requisite that is met outweighs an onfail that is not.
	outweighed := false
	for i, t := range tallies {
		kind := requisiteKinds[i]
		outweighed = outweighed || strings.HasPrefix(kind, "onfail") && t.failed ||
			(strings.HasPrefix(kind, "require") || strings.HasPrefix(kind, "watch")) && t.ran
	}
	worst := met
	for i, t := range tallies {
		if v := r.judgeKind(requisiteKinds[i], t); v != nothingFailed || !outweighed || r.rt.States.Requisites.OnfailAll {
			worst = max(worst, v)
		}
	}
	return worst
}

func (r *mockRun) judgeKind(kind string, t tally) verdict {
	family, form, _ := strings.Cut(kind, "_")
	switch {
	case family == "onfail":
		if t.passed && (!t.failed || form == "all" || !r.rt.States.Requisites.OnfailAll) {
			return nothingFailed
		}
	case family == "onchanges" && t.failed && r.rt.States.Requisites.FailureIsNoChange:
		return nothingChanged
	case t.failed && (form != "any" || !t.ran || family == "onchanges"):
		return requisiteFailed
	case family == "onchanges" && t.passed:
		return nothingChanged
	case family == "prereq" && t.passed:
		return noChangeAhead
	}
	return met
}

// failedRequisites names, sorted, the states that s needed and that failed.
func failedRequisites(s *step) []string {
	var names []string
	for _, q := range s.requisites {
		for _, other := range q.group.steps {
			if other.trial != nil && other.trial.failed || other.trial == nil && other.result != nil && other.result.failed {
				names = append(names, other.SLS+"."+other.ID)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// lostComment is Salt's list of the requisites that match nothing, or empty.
func lostComment(requisites []requisite) string {
	const kindIndent, itemIndent = 19, 23
	var list strings.Builder
	kind := ""
	for _, q := range requisites {
		if !q.group.lost() {
			continue
		}
		if kind != q.kind {
			kind = q.kind
			list.WriteString(strings.Repeat(" ", kindIndent) + kind + ":\n")
		}
		list.WriteString(strings.Repeat(" ", itemIndent) + q.module + ": " + q.target + "\n")
	}
	if kind == "" {
		return ""
	}
	return "The following requisites were not found:\n" + list.String()
}

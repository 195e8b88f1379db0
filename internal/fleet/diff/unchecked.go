package diff

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/coverage"
	"github.com/saltrender/saltrender/internal/fleet/revision"
	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/salt/mocks"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/phrase"
)

// The reasons for an unchecked finding, other than those of a gap. Each says what would let it be compared.
var (
	missingMock = &check.Rule{Name: "missing-mock",
		Explanation: "Nothing past this call was rendered. Answer it in the file of --mocks; saltrender mocks --update adds the entry."}
	blindMock = &check.Rule{Name: "blind-mock",
		Explanation: "Its mock answers the same whatever is asked, and a minion may not. Give the mock an entry with these args."}
	needsSalt = &check.Rule{Name: "needs-salt",
		Explanation: "Only Salt can render this, so it may well work. Stand in for it with a file in an earlier root, or try it on a minion."}
	overriddenKey = &check.Rule{Name: "overridden-key",
		Explanation: "The dump of pillars has another value, which hides this edit. If the dump is stale, make it again; else edit the external pillar."}
	undefinedGroup = &check.Rule{Name: "undefined-nodegroup",
		Explanation: "It matches no minion here, but may on the master. Copy its definition to nodegroups in the file of --master-config or --config-dir."}
	unanswered = &check.Rule{Name: "unanswered-minion",
		Explanation: "Nothing was rendered without their data. Make the dump again when they are up, or copy their entries from an earlier one."}
	otherRepository = &check.Rule{Name: "other-repository",
		Explanation: "It is taken at its HEAD, so what was committed there does not show. Name its revision too, as in --from-rev FOLDER=main."}
	unknownRelease = &check.Rule{Name: "unknown-release",
		Explanation: "The release current is each minion's own. Compare these apart, with --target, from the nearest release that saltrender has."}
)

// gapWords gives, for each reason of a gap, the end of its summary and what would let it be compared.
var gapWords = map[coverage.Reason]struct{ why, remedy string }{
	coverage.Failing:   {"it goes into something that fails to render", "Mend that failure, or supply the pillar or the mock that it lacks."},
	coverage.Module:    {"it is a custom module, none of which ran", "Pass --python to run what templates call. Otherwise test it on a minion, and see that its mocks still hold."},
	coverage.Unmatched: {"the target matches no minion", "Check the target, and add a minion that it matches with --minions, --id or --os."},
	coverage.Skipped:   {"no minion rendered that part", "Add a minion that takes the branch or calls the macro, with --minions, --os or --pillar."},
	coverage.Unused:    {"no minion uses the file", "Name its SLS on the command line, or add a minion that gets it with --minions."},
}

// unknowns turns what only seems to be a result, for want of data, into unchecked differences.
func unknowns(differences []Difference, before, after *fleet.Outcome) []Difference {
	differences = slices.DeleteFunc(differences, func(d Difference) bool { return d.failure != nil && lacksMock(unmasked(d.failure, after)) })
	for i := range differences {
		d := &differences[i]
		if strings.HasPrefix(d.Pillar, fleet.OverriddenKey) {
			d.Kind, d.Rule = Unchecked, overriddenKey
		} else if d.failure != nil && d.Kind != FailsOnBoth && before.Dialect == after.Dialect && onlySaltCan(unmasked(d.failure, after)) {
			*d = unrendered(d.failure, needsSalt, cmp.Or(after.Unmasked, after))
		}
	}
	// A snapshot leaves out the failures that it has stored, but those too hide whatever follows them.
	before, after = cmp.Or(before.Unmasked, before), cmp.Or(after.Unmasked, after)
	later := indexFailures(after)
	for _, side := range []*fleet.Outcome{after, before} {
		for i := range side.Failures {
			if failure := &side.Failures[i]; lacksMock(failure) && (side == after || later[keyOf(failure)] == nil) {
				differences = append(differences, unrendered(failure, missingMock, side))
			}
		}
	}
	return slices.Concat(differences, editedCalls(before, after), undefinedGroups(after, before))
}

// editedCalls lists those that ask something else than before, and get the old answer only because their mock is blind.
func editedCalls(before, after *fleet.Outcome) (differences []Difference) {
	if before == after || before.Dialect != after.Dialect {
		return nil
	}
	gone := callsOnlyIn(before, after)
	for _, now := range callsOnlyIn(after, before) {
		at := slices.IndexFunc(gone, func(old fleet.BlindCall) bool { return old.Function == now.Function })
		if at < 0 {
			continue
		}
		differences = append(differences, Difference{
			Kind: Unchecked, Blame: Blame{Pos: now.Pos, Rule: blindMock}, detail: now.Function, values: values{before: gone[at].Args, after: now.Args},
			describe: func(*secrets.Masker) Change {
				return Change{Summary: "a call of " + now.Function + " has other arguments, which its mock ignores"}
			},
		})
	}
	return differences
}

func callsOnlyIn(side, other *fleet.Outcome) []fleet.BlindCall {
	known := map[string]bool{}
	for _, call := range other.BlindCalls {
		known[call.Function+canonical(call.Args)] = true
	}
	return slices.DeleteFunc(slices.Clone(side.BlindCalls), func(call fleet.BlindCall) bool { return known[call.Function+canonical(call.Args)] })
}

// unmasked is a failure with its real cause, which a snapshot's copy of the outcome has lost.
func unmasked(failure *fleet.Failure, o *fleet.Outcome) *fleet.Failure {
	for i := 0; o.Unmasked != nil && i < len(o.Unmasked.Failures); i++ {
		if original := &o.Unmasked.Failures[i]; original.Stage == failure.Stage && original.Err.Pos == failure.Err.Pos {
			return original
		}
	}
	return failure
}

func lacksMock(failure *fleet.Failure) bool {
	_, unanswered := errors.AsType[*mocks.Unanswered](failure.Err)
	return unanswered
}

// onlySaltCan reports whether we refused what Salt would have done. Printing an address is a fault in Salt too.
func onlySaltCan(failure *fleet.Failure) bool {
	exception, _ := errors.AsType[*value.Exception](failure.Err)
	return exception != nil && exception.Class == value.Unsupported && source.KindOf(failure.Err) != source.PrintsAddress
}

func unrendered(failure *fleet.Failure, reason *check.Rule, side *fleet.Outcome) Difference {
	return failureDifference(Unchecked, nil, failure, side, Blame{Pos: failure.Err.Pos, Rule: reason})
}

// undefinedGroups lists each that either side asks for, once.
func undefinedGroups(sides ...*fleet.Outcome) (differences []Difference) {
	seen := map[string]bool{}
	for _, side := range sides {
		if side.Account == nil {
			continue
		}
		for _, group := range side.Account.UndefinedGroups {
			if seen[group.Name] {
				continue
			}
			seen[group.Name] = true
			differences = append(differences, Difference{
				Kind: Unchecked, Blame: Blame{Pos: group.Pos, Rule: undefinedGroup}, detail: group.Name,
				describe: func(*secrets.Masker) Change {
					return Change{Summary: "the nodegroup '" + group.Name + "' is not defined"}
				},
			})
		}
	}
	return differences
}

// unrenderedDrafts has one for the minions that did not answer, and one for those whose release we lack.
func unrenderedDrafts(minions []fleet.Unanswered) (drafts []Draft) {
	var silent, unknown []string
	for _, minion := range minions {
		if minion.LacksRelease {
			unknown = append(unknown, minion.Minion)
		} else {
			silent = append(silent, minion.Minion)
		}
	}
	add := func(names []string, reason *check.Rule, summary string) {
		if len(names) > 0 {
			drafts = append(drafts, Draft{Effects: names, Finding: Finding{
				Kind: Unchecked, Change: Change{Summary: phrase.Count(len(names), "minion") + summary},
				Cause: Cause{Rule: reason.Name, Explanation: reason.Explanation}, Fingerprint: fingerprintOf(reason.Name), Minions: names,
			}})
		}
	}
	add(silent, unanswered, " did not answer")
	add(unknown, unknownRelease, " on a release that saltrender lacks")
	return drafts
}

// assumedDrafts has one for each repository. Its fingerprint holds until that repository's files change.
func assumedDrafts(repositories []revision.Other) (drafts []Draft) {
	for _, other := range repositories {
		name := filepath.Base(other.Path)
		fingerprint := fingerprintOf(otherRepository.Name + " " + other.Tree)
		if !slices.ContainsFunc(drafts, func(d Draft) bool { return d.Fingerprint == fingerprint }) {
			drafts = append(drafts, Draft{Finding: Finding{
				Kind: Unchecked, Change: Change{Summary: name + " is another repository, and no revision of it was compared"},
				Cause: Cause{File: name, Rule: otherRepository.Name, Explanation: otherRepository.Explanation}, Fingerprint: fingerprint, Minions: []string{},
			}})
		}
	}
	return drafts
}

func gapDraft(gap coverage.Gap) Draft {
	var added, removed []int
	identity := []string{gap.Name}
	for _, edit := range gap.Edits {
		identity = append(identity, fmt.Sprint(edit.Removed, edit.Digest))
		if edit.Removed {
			removed = append(removed, edit.Line)
		} else {
			added = append(added, edit.Line)
		}
	}
	lines, what := added, "changed"
	if len(added) == 0 {
		lines, what = removed, "lost"
	}
	words := gapWords[gap.Reason]
	return Draft{Finding: Finding{
		Kind: Unchecked, Change: Change{SLS: gap.SLS, Summary: fmt.Sprintf("%s %s, but %s", gap.File, describeLines(what, lines), words.why)},
		Cause:       Cause{File: gap.File, Line: lines[0], Rule: string(gap.Reason), Explanation: words.remedy},
		Fingerprint: fingerprintOf(strings.Join(identity, "\n")), Minions: append([]string{}, gap.Minions...),
	}}
}

// describeLines joins neighbours into ranges, as in "changed in lines 3-5, 9".
func describeLines(what string, lines []int) string {
	const rangesShown = 8
	lines = slices.Compact(slices.Clone(lines))
	if lines[0] == 0 {
		return what + " lines"
	}
	var ranges []string
	for first, last := 0, 0; first < len(lines); first = last + 1 {
		last = first
		for last+1 < len(lines) && lines[last+1] == lines[last]+1 {
			last++
		}
		text := strconv.Itoa(lines[first])
		if last > first {
			text += "-" + strconv.Itoa(lines[last])
		}
		ranges = append(ranges, text)
	}
	if len(lines) > 1 {
		return what + " lines " + phrase.Some(ranges, rangesShown, strings.Clone)
	}
	return what + " line " + ranges[0]
}

package report

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet/diff"
)

// pageData is what the page's script draws. All but its first list name a minion by its index in that.
type pageData struct {
	Minions    []string       `json:"minions"`    // sorted
	Unanswered map[int]string `json:"unanswered"` // the reason of each
	Kinds      []diff.Kind    `json:"kinds"`
	Findings   []pageFinding  `json:"findings"`
	Groups     []minionGroup  `json:"groups"`
}

type pageFinding struct {
	Kind        diff.Kind     `json:"kind"`
	Fingerprint string        `json:"fingerprint"`
	Place       string        `json:"place"`
	Cause       diff.Cause    `json:"cause"`
	RuleLabel   string        `json:"ruleLabel"`
	Changes     []pageChange  `json:"changes"`
	Omitted     int           `json:"omitted"`
	Variants    []pageVariant `json:"variants"`
}

type pageChange struct {
	Summary string `json:"summary"`
	SLS     string `json:"sls"`
	State   string `json:"state"`
	File    string `json:"file"`
	Diff    string `json:"diff"`
	Error   string `json:"error"`
	// Remark stands in for the diff of what has none, such as a binary file.
	Remark string `json:"remark"`
}

type pageVariant struct {
	Minions []int `json:"minions"`
	Changes []int `json:"changes"`
}

// minionGroup is the minions that have the same findings.
type minionGroup struct {
	Minions  []int  `json:"minions"`
	Findings []byte `json:"findings"` // a bit for each, from the top of the first byte
}

func pageDataOf(report *diff.Report) pageData {
	names := slices.Clone(report.Covered)
	for _, silent := range report.Unanswered {
		names = append(names, silent.Minion)
	}
	slices.Sort(names)
	data := pageData{Minions: []string{}, Unanswered: map[int]string{}, Kinds: diff.Kinds, Findings: []pageFinding{}}
	indexes := make(map[string]int, len(names))
	for i, name := range slices.Compact(names) {
		data.Minions, indexes[name] = append(data.Minions, oneLine(name)), i
	}
	for _, silent := range report.Unanswered {
		data.Unanswered[indexes[silent.Minion]] = oneLine(silent.Reason)
	}
	for i := range report.Findings {
		data.Findings = append(data.Findings, pageFindingOf(&report.Findings[i], indexes))
	}
	data.Groups = groupMinions(report.Findings, indexes, data.Unanswered)
	return data
}

func pageFindingOf(finding *diff.Finding, indexes map[string]int) pageFinding {
	shown := pageFinding{
		Kind: finding.Kind, Fingerprint: finding.Fingerprint, Place: oneLine(place(finding.Cause)), Cause: finding.Cause,
		RuleLabel: ruleLabel(finding), Omitted: finding.Omitted,
	}
	shown.Cause.Text = oneLine(strings.TrimSpace(finding.Cause.Text))
	for _, change := range finding.Changes() {
		shown.Changes = append(shown.Changes, pageChange{
			Summary: oneLine(change.Summary), SLS: oneLine(change.SLS), State: oneLine(change.State), File: oneLine(change.File),
			Diff: printable(change.Diff), Error: printable(change.Error), Remark: remarkOn(change),
		})
	}
	for _, variant := range finding.Variants {
		own := pageVariant{Changes: variant.Changes}
		for _, name := range variant.Minions {
			own.Minions = append(own.Minions, indexes[name])
		}
		shown.Variants = append(shown.Variants, own)
	}
	return shown
}

// remarkOn gives the sizes of a binary file, which stand in its Before and After.
func remarkOn(change diff.Change) string {
	var sides []string
	for _, side := range []json.RawMessage{change.Before, change.After} {
		var text string
		if change.File != "" && change.Diff+change.Error == "" && json.Unmarshal(side, &text) == nil && text != "" {
			sides = append(sides, oneLine(text))
		}
	}
	return strings.Join(slices.Compact(sides), " → ")
}

// groupMinions lists the groups with the gravest findings first. No minion that did not answer shares one with a clean minion.
func groupMinions(findings []diff.Finding, indexes map[string]int, unanswered map[int]string) []minionGroup {
	bitsOf := make([][]byte, len(indexes))
	for minion := range bitsOf {
		bitsOf[minion] = make([]byte, (len(findings)+7)/8)
	}
	for i, finding := range findings {
		for _, name := range finding.Minions {
			if minion, known := indexes[name]; known {
				bitsOf[minion][i/8] |= 0x80 >> (i % 8)
			}
		}
	}
	type groupKey struct {
		bits     string
		isSilent bool
	}
	groups, byKey := []minionGroup{}, map[groupKey]int{}
	for minion, bits := range bitsOf {
		_, isSilent := unanswered[minion]
		own := groupKey{string(bits), isSilent}
		at, known := byKey[own]
		if !known {
			at, byKey[own] = len(groups), len(groups)
			groups = append(groups, minionGroup{Findings: bits})
		}
		groups[at].Minions = append(groups[at].Minions, minion)
	}
	slices.SortStableFunc(groups, func(a, b minionGroup) int { return slices.Compare(b.Findings, a.Findings) })
	return groups
}

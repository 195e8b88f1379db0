package secrets

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/support/memo"
)

// label matches what stands for a secret in masked text.
var label = memo.Regexp(`\[(?:(?:changed )?secret [^\]\n]*|(?:changed, )?hidden by show_changes)\]`)

var labelBreakers = strings.NewReplacer("[", "(", "]", ")", "\n", " ")

func labelFor(name string) string { return "[secret " + labelBreakers.Replace(name) + "]" }

// labelWithin adds the path of the longer value in which a secret was found.
func labelWithin(label, path string) string {
	return strings.TrimSuffix(label, "]") + " in " + labelBreakers.Replace(path) + "]"
}

func isLabel(text string) bool { return text[0] == '[' && label().FindString(text) == text }

// blankLabels lets masked text be masked again.
func blankLabels(text string) string {
	if !strings.Contains(text, "secret ") && !strings.Contains(text, "show_changes]") {
		return text
	}
	return label().ReplaceAllStringFunc(text, blanks)
}

// AroundLabels is the text before, between and after the labels of masked text.
func AroundLabels(masked string) []string { return label().Split(masked, -1) }

var changeMarks = strings.NewReplacer("[secret ", "[changed secret ", Hidden, "[changed, "+Hidden[1:])

// MarkChanged relabels the secrets in masked text, to tell it from an earlier text that masks to the same.
func MarkChanged(masked string) string { return changeMarks.Replace(masked) }

// stretch is a part of a text to hide. It spells the secret, or some of it.
type stretch struct {
	start, end    int
	label, secret string
}

// Masked is a stretch of text that a label takes the place of.
type Masked struct {
	Label, Text string
	Secrets     []string // those that Text spells
}

func (m Masked) label() string { return m.Label }

// cover gives stretches that overlap one label, which is repeated on each of their lines.
func cover(text string, hidden []stretch, relabel func(Masked) string) string {
	if len(hidden) == 0 {
		return text
	}
	slices.SortStableFunc(hidden, func(a, b stretch) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	var out strings.Builder
	done := 0
	for len(hidden) > 0 {
		start, end, masked := hidden[0].start, hidden[0].end, Masked{Label: hidden[0].label, Secrets: []string{hidden[0].secret}}
		for hidden = hidden[1:]; len(hidden) > 0 && hidden[0].start < end; hidden = hidden[1:] {
			if hidden[0].end > end {
				end, masked.Secrets = hidden[0].end, append(masked.Secrets, hidden[0].secret)
			}
		}
		masked.Text = text[start:end]
		shown := relabel(masked)
		out.WriteString(text[done:start] + shown + strings.Repeat("\n"+shown, strings.Count(masked.Text, "\n")))
		done = end
	}
	return out.String() + text[done:]
}

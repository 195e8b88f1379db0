package rules

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// MaskedPillar is a dataset_pillar that a release fills with asterisks.
var MaskedPillar = &check.Rule{
	Name:        "masked-pillar",
	Severity:    check.Error,
	Explanation: "Since 3008, pillar is masked outside templates, so dataset_pillar writes ********** for each string.",
	Template:    findDatasetPillars,
	Run:         findMaskedFiles,
	Explains: func(c *check.Change) bool {
		return c.State != nil && c.From.Functions.MasksPillar != c.To.Functions.MasksPillar && value.Truthy(c.State.Arguments.Get(datasetPillar))
	},
}

const datasetPillar = "dataset_pillar"

var datasetPillarItem = memo.Regexp(`(?m)^[ \t]*- +(` + datasetPillar + `) *:`)

func maskedMessage(d *dialect.Dialect) string {
	return "Salt " + d.Release.Salt + " writes ********** in place of each string of a dataset_pillar"
}

// findDatasetPillars also covers the states that none of the given minions has.
func findDatasetPillars(t *check.Template) {
	if !t.Runtime.Functions.MasksPillar || !strings.Contains(t.File.Text, datasetPillar) {
		return
	}
	for _, match := range datasetPillarItem().FindAllStringSubmatchIndex(t.File.Text, -1) {
		if start := match[2]; len(t.Body) == 0 || isOutput(t.Body, start) {
			t.Report(t.File.At(start), maskedMessage(t.Runtime.Dialect))
		}
	}
}

// isOutput reports whether an offset lies in a template's text, and not in a comment or a tag.
func isOutput(body syntax.Body, offset int) bool {
	around := body.Around(offset)
	if len(around) == 0 {
		return false
	}
	text, isText := around[0].(*syntax.Text)
	return isText && offset < text.End
}

func findMaskedFiles(r *check.Run) {
	for _, file := range r.Files {
		if file.Masked {
			state := &r.States[file.State]
			pos := cmp.Or(state.Arguments.PosOf(value.Str(datasetPillar)), state.Pos)
			r.Report(pos, maskedMessage(r.Dialect), asDataset(r.Dialect, pos)...)
		}
	}
}

// asDataset gives the repairs that have the template read the pillar, which is not masked there.
func asDataset(d *dialect.Dialect, argument source.Pos) (repairs []check.Repair) {
	before, after := argument.SplitLine()
	written, isItem := strings.CutPrefix(after, datasetPillar+":")
	written, _, _ = strings.Cut(written, " #")
	written = strings.TrimRight(written, " \t\r")
	key := keyExpression(d, strings.TrimSpace(written))
	if !isItem || strings.TrimSpace(before) != "-" || key == "" {
		return nil
	}
	span := syntax.Span{Start: argument.Offset, End: argument.Offset + len(datasetPillar+":") + len(written)}
	for _, filter := range []string{"json", "json(sort_keys=False)", "yaml"} {
		repair := check.Replacing(span, fmt.Sprintf("dataset: {{ salt['pillar.get'](%s)|%s }}", key, filter), check.Printing)
		repair.Site, repair.Arguments = span.Start, []string{"dataset", datasetPillar}
		repairs = append(repairs, repair)
	}
	return repairs
}

// keyExpression is Jinja for what a YAML scalar of text and prints gives. It is empty for any other scalar.
func keyExpression(d *dialect.Dialect, scalar string) string {
	file := &source.File{Text: scalar}
	if whole := (syntax.Span{End: len(scalar)}); len(scalar) > 1 && isQuoted(file, whole) {
		file.Text = scalar[1 : len(scalar)-1]
	}
	body, _ := check.Parse(d, file, syntax.DefaultOptions)
	var parts []string
	for _, node := range body {
		if printed, isPrint := node.(*syntax.Print); isPrint {
			parts = append(parts, check.Operand(file, printed.Value))
		} else if text, isText := node.(*syntax.Text); isText && !strings.ContainsAny(text.Value, `'\`) {
			parts = append(parts, "'"+text.Value+"'")
		} else {
			return ""
		}
	}
	return strings.Join(parts, " ~ ")
}

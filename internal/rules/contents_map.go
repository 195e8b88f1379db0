package rules

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
)

// ContentsMap is JSON that was meant as the text of a file.
var ContentsMap = &check.Rule{
	Name:        "contents-map",
	Severity:    check.Error,
	Explanation: "YAML reads contents as a map, so Salt writes OrderedDict(...) to the file.",
	Print:       printsContentsMap,
	Run:         confirmContentsMaps,
}

const contentsMessage = "YAML reads contents as a map, so the file gets Python's OrderedDict(...)"

func printsContentsMap(p *check.Print) *check.Misprint {
	if !p.StandsAlone() || !p.Item || p.Key != "contents" {
		return nil
	}
	read, _ := p.ReadBack()
	meant, text := p.Value, p.Text
	if isText(meant) {
		meant = read
	}
	if _, isMap := meant.(*value.Dict); !isMap {
		return nil
	}
	if !json.Valid([]byte(text)) {
		asJSON, err := p.Runtime.Env.Library.Filters["json"].Call(p.Runtime, value.ArgsOf(meant))
		if err != nil {
			return nil
		}
		text, _ = value.AsString(asJSON)
	}
	if p.End < len(p.Document.Text) {
		text += "\n" // as a block scalar keeps it
	}
	return &check.Misprint{Message: contentsMessage, Breaks: read == nil, Damaged: true, Intact: p.Flow(value.Str(text)), Repairs: inBlockScalar}
}

// confirmContentsMaps keeps to the contents of file.managed, and adds those that no one {{ }} wrote.
func confirmContentsMaps(r *check.Run) {
	type line struct {
		file   *source.File
		number int
	}
	var places []source.Pos
	printed := map[line]bool{} // of each line with such contents, whether a misprint has it
	for _, state := range r.States {
		if contents, _ := state.Arguments.Get("contents").(*value.Dict); contents != nil && state.Module == "file" && state.Function == "managed" {
			pos := state.Arguments.PosOf(value.Str("contents"))
			places, printed[line{pos.File, pos.Line()}] = append(places, pos), false
		}
	}
	r.Misprints = slices.DeleteFunc(r.Misprints, func(m check.Misprint) bool {
		if !r.Owns(&m) {
			return false
		}
		at := line{m.Site.File, m.Site.Line()}
		_, confirmed := printed[at]
		printed[at] = true
		return !confirmed && !m.Breaks
	})
	for _, pos := range places {
		if pos.Known() && !printed[line{pos.File, pos.Line()}] {
			r.Report(pos, contentsMessage)
		}
	}
}

func inBlockScalar(tag *check.PrintTag) []check.Repair {
	before, _ := tag.File.At(tag.Start).SplitLine()
	margin := len(before) - len(strings.TrimLeft(before, " ")) + len("-   ")
	header := "|" + lineEnd(tag.File, tag.Start) + strings.Repeat(" ", margin)
	asJSON := jsonOf(tag.File, tag.Value)
	return []check.Repair{
		tag.Rewritten(tag.Span, header, asJSON),
		tag.Rewritten(tag.Span, header, fmt.Sprintf("%s|indent(%d)", asJSON, margin)),
	}
}

// jsonOf is an expression that writes as JSON what e writes as a map.
func jsonOf(file *source.File, e syntax.Expr) string {
	text := check.Operand(file, e)
	switch filter, _ := e.(*syntax.Filter); {
	case filter == nil:
	case strings.HasSuffix(filter.Name, "json"):
		return text
	case filter.Name == "yaml":
		return text[:strings.LastIndex(text, "yaml")] + "json"
	}
	return text + "|json"
}

// lineEnd is that of the line at an offset, or of the one before it.
func lineEnd(file *source.File, offset int) string {
	end := strings.IndexByte(file.Text[offset:], '\n') + offset
	if end < offset {
		end = strings.LastIndexByte(file.Text, '\n')
	}
	if end > 0 && file.Text[end-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/format/wellformed"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
)

// UnreadableFile is a managed file that is not in the format which its name or its #! line promises.
var UnreadableFile = &check.Rule{
	Name:        "unreadable-file",
	Severity:    check.Error,
	Explanation: "Salt writes the file, but what reads it will fail.",
	Run:         findUnreadableFiles,
	Breaks:      true,
	Consequence: true,
	Unreached:   check.Never,
}

func findUnreadableFiles(r *check.Run) {
	for i := range r.Files {
		file := &r.Files[i]
		state := &r.States[file.State]
		whole := slices.Contains([]string{"file.managed", "file.recurse", "cmd.script", "cmd.wait_script"}, state.Call())
		if !whole || file.Text == nil || !r.Concerns(file) {
			continue
		}
		fault := wellformed.Check(file.Path, file.Text.String)
		// The source of a state that failed is not rendered.
		if fault == nil || file.IsSource() && slices.ContainsFunc(r.Failures, func(f fleet.Failure) bool { return f.State == state.ID }) {
			continue
		}
		message := fmt.Sprintf("%s is not valid %s", file.Path, fault.Format)
		pos := state.Pos
		if !state.Hidden() {
			at := (&source.File{Text: file.Text.String}).At(fault.Offset)
			pos = cmp.Or(inBlockOfContents(state, file.Text, at), file.Text.PosAt(fault.Offset), pos)
			message = fmt.Sprintf("%s at its line %d: %s", message, at.Line(), fault.Reason)
		}
		r.Report(pos, message).About(state, file.Path)
	}
}

// inBlockOfContents is the place in an SLS of a place in a file whose text is a block scalar there. It is unknown for any other file.
func inBlockOfContents(state *fleet.State, text *source.Text, at source.Pos) source.Pos {
	key := state.Arguments.OriginOf(value.Str("contents"))
	if !key.Known() || len(text.Pieces) != 1 {
		return source.Pos{}
	}
	lines := strings.SplitAfterN(key.Text.String[key.Offset:], "\n", at.Line()+2)
	before, after := at.SplitLine()
	if len(lines) <= at.Line() || !strings.Contains(lines[0], "|") {
		return source.Pos{}
	}
	margin := strings.Index(lines[at.Line()], before+after)
	if margin < 0 {
		return source.Pos{}
	}
	return key.Text.PosAt(key.Offset + len(strings.Join(lines[:at.Line()], "")) + margin + len(before))
}

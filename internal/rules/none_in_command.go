package rules

import (
	"strings"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/rules/check"
)

// NoneInCommand is a missing value that is printed into a shell command.
var NoneInCommand = &check.Rule{
	Name:        "none-in-command",
	Severity:    check.Warning,
	Explanation: "A value that is missing prints as None, which the command then takes for a word.",
	Run:         findNoneInCommands,
	Breaks:      true,
	Unreached:   check.Never,
}

func findNoneInCommands(r *check.Run) {
	for i := range r.States {
		state := &r.States[i]
		if call := state.Call(); call == "cmd.run" || call == "cmd.wait" || call == "cron.present" {
			checkCommand(r, state, "name")
		}
		if state.Module == "cmd" {
			checkCommand(r, state, "args")
		}
		checkCommand(r, state, "unless")
		checkCommand(r, state, "onlyif")
	}
}

func checkCommand(r *check.Run, state *fleet.State, argument string) {
	command, _ := value.AsString(state.Arguments.Get(argument))
	// Python takes None for what it is.
	if !strings.Contains(command, "None") || strings.Contains(command, "python") {
		return
	}
	origin := state.Arguments.OriginOf(value.Str(argument))
	text := origin.Text
	if text == nil {
		return
	}
	end := endOfEntry(text.String, origin.Offset)
	for i := max(text.PieceAt(origin.Offset), 0); i < len(text.Pieces) && text.Pieces[i].Start < end; i++ {
		if site := text.Pieces[i].Site; site.Printed && text.PieceText(i) == "None" {
			r.Report(site.Pos, "None is printed into the command").About(state, argument)
		}
	}
}

// endOfEntry is the end of the line at an offset of YAML, and of those below it that are indented further and begin no item.
func endOfEntry(yaml string, offset int) int {
	start := strings.LastIndexByte(yaml[:offset], '\n') + 1
	end := start
	for line := range strings.Lines(yaml[start:]) {
		if bare := strings.TrimLeft(line, " "); end > start && strings.TrimSpace(bare) != "" && (offset == start || len(line)-len(bare) <= offset-start) {
			break
		}
		end += len(line)
	}
	return end
}

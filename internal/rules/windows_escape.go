package rules

import (
	"fmt"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// WindowsEscape is a Windows path in which a backslash has become a control character.
var WindowsEscape = &check.Rule{
	Name:        "windows-escape",
	Severity:    check.Error,
	Explanation: "In a Jinja string, and between YAML's double quotes, a backslash begins an escape. Double it, or use YAML's single quotes.",
	Run:         findWindowsEscapes,
	Breaks:      true,
	Consequence: true,
}

// mangledPath begins with a drive or a hive, and captures a control character that has more of the path after it.
var mangledPath = memo.Regexp(`\A(?:[A-Za-z]:|HK[A-Z_]{2,})(?:\\[^\x00-\x1f]*)?([\x00-\x1f])\S`)

func findWindowsEscapes(r *check.Run) {
	for i := range r.States {
		state := &r.States[i]
		for name := range state.Arguments.Names() {
			text, _ := value.AsString(state.Arguments.Get(name))
			if len(text) < len("C:\t") || text[1] != ':' && !strings.HasPrefix(text, "HK") {
				continue
			}
			// A script or a file's text can begin with a path, and have more lines.
			isProse := name == "contents" || name == "content" || name == "text" || name == "unless" || name == "onlyif" || name == "name" && state.Module == "cmd"
			if found := mangledPath().FindStringSubmatch(text); found != nil && (!isProse || !strings.ContainsAny(found[1], "\r\n\t")) {
				r.ReportState(state, name, fmt.Sprintf("a backslash in the %s has become the control character %q", name, found[1]))
			}
		}
	}
}

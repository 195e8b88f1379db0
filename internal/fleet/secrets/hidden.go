package secrets

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/source"
)

// Hidden stands for the content of a file whose state has show_changes: False.
const Hidden = "[hidden by show_changes]"

// MakesContents reports whether a state's argument gives away what the state writes.
func MakesContents(argument string) bool {
	return slices.Contains([]string{"contents", "dataset", "context", "defaults", "content", "repl", "text"}, argument)
}

// LearnHidden takes the lines that an error quotes from the inline contents of a state with show_changes: False.
func (m *Masker) LearnHidden(err error) {
	for _, failure := range source.Split(err) {
		if m != nil && failure.Pos.Known() && InHiddenContents(failure.Pos.File, failure.Pos.Line()) {
			m.HideLines(failure)
		}
	}
}

// HideLines takes the lines that a failure quotes, whole.
func (m *Masker) HideLines(failure *source.Error) {
	for _, pos := range []source.Pos{failure.Pos, failure.Rendered} {
		if m != nil && pos.Known() {
			m.index(lineAt(pos), learnt{lineAt(pos), Hidden}, shortest)
		}
	}
}

// InHiddenContents reports whether a line of an SLS writes the contents of a state with show_changes: False.
// It goes by indentation alone, since the file may not render.
func InHiddenContents(file *source.File, line int) bool {
	for at, deepest := min(line, file.LineCount()), len(file.Text); at > 0 && deepest > 0; at-- {
		if indent, argument, _, isYAML := readArgument(file.Line(at)); isYAML && indent < deepest {
			deepest = indent
			if MakesContents(argument) && hiddenBeside(file, at, indent) {
				return true
			}
		}
	}
	return false
}

// hiddenBeside looks for the setting among the arguments around one.
func hiddenBeside(file *source.File, from, depth int) bool {
	for _, step := range []int{-1, +1} {
		for at := from; at > 0 && at <= file.LineCount(); at += step {
			indent, argument, setting, isYAML := readArgument(file.Line(at))
			if isYAML && indent == 0 {
				break
			}
			if indent == depth && (argument == "show_changes" || argument == "show_diff") && !strings.Contains(strings.ToLower(setting), "true") {
				return true
			}
		}
	}
	return false
}

// readArgument reads "- argument: rest". Blank lines, comments and Jinja's own have no indent that counts.
func readArgument(line string) (indent int, argument, rest string, isYAML bool) {
	content := strings.TrimLeft(line, " \t\r")
	if entry, isItem := strings.CutPrefix(content, "- "); isItem {
		argument, rest, _ = strings.Cut(entry, ":")
	}
	return len(line) - len(content), argument, rest, content != "" && content[0] != '#' && !strings.HasPrefix(content, "{%") && !strings.HasPrefix(content, "{#")
}

package static

import (
	"iter"
	"strings"

	"github.com/saltrender/saltrender/internal/source"
)

// Sources yields the path in each salt:// URL that a file writes out, and whether the arguments
// around it make that file a Jinja template. A path ends where a {{ }} begins.
func Sources(file *source.File) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		if !strings.Contains(file.Text, "salt://") {
			return
		}
		lines := strings.Split(file.Text, "\n")
		for i, line := range lines {
			_, url, found := strings.Cut(line, "salt://")
			if found && !yield(url[:strings.IndexAny(url+" ", " \t\r'\",]?{")], strings.Contains(argumentNear(lines, i, "template"), "jinja")) {
				return
			}
		}
	}
}

// argumentNear is the text of an argument of the state that is written around a line, or is empty.
func argumentNear(lines []string, from int, name string) string {
	for _, step := range []int{-1, +1} {
		for i := from; i >= 0 && i < len(lines); i += step {
			if text, found := strings.CutPrefix(strings.TrimSpace(lines[i]), "- "+name+":"); found {
				return text
			}
			if startsState(lines[i]) {
				break
			}
		}
	}
	return ""
}

func startsState(line string) bool {
	return line != "" && !strings.ContainsAny(line[:1], " \t\r#") && !strings.HasPrefix(line, "{%") && !strings.HasPrefix(line, "{#")
}

// Declared yields what a file may give as the ID or the name of a state, in any branch. Each {{ }} becomes a *.
func Declared(file *source.File) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(file.Text) {
			text := strings.TrimSpace(line)
			name, found := strings.CutSuffix(text, ":")
			if item, isItem := strings.CutPrefix(text, "- "); isItem {
				name = strings.TrimPrefix(item, "name: ")
				found = name != item || !strings.Contains(item, ": ")
			} else if !startsState(line) {
				continue
			}
			for strings.Contains(name, "{{") {
				before, rest, _ := strings.Cut(name, "{{")
				_, after, _ := strings.Cut(rest, "}}")
				name = before + "*" + after
			}
			if found && !yield(strings.Trim(name, `'": `)) {
				return
			}
		}
	}
}

// DefinedFilters yields the filters that a tree's Python module registers.
func DefinedFilters(module *source.File) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, use := range strings.Split(module.Text, "jinja_filter(")[1:] {
			name, rest, _ := strings.Cut(use, ")")
			name = strings.Trim(strings.TrimPrefix(name, "name="), `'" `)
			if name == "" {
				_, rest, _ = strings.Cut(rest, "def ")
				name, _, _ = strings.Cut(rest, "(")
			}
			if !yield(name) {
				return
			}
		}
	}
}

package static

import (
	"iter"
	"strings"

	"github.com/saltrender/saltrender/internal/source"
)

// Source is a file or a folder of the roots that a template names, in any branch.
type Source struct {
	Glob      string // its path, with a * for each {{ }}
	Templated bool   // the arguments around it make it a Jinja template
	Copied    bool   // it is the source of a state that has no template argument
}

// Sources yields each salt:// URL that a file writes out, and each source that is all an expression.
func Sources(file *source.File) iter.Seq[Source] {
	return func(yield func(Source) bool) {
		if !strings.Contains(file.Text, "salt://") && !strings.Contains(file.Text, "- source:") {
			return
		}
		lines := strings.Split(file.Text, "\n")
		for i, line := range lines {
			argument, isArgument := strings.CutPrefix(strings.TrimSpace(globOf(line)), "- source:")
			_, url, found := strings.Cut(line, "salt://")
			if !found && strings.Trim(argument, `'" `) == "*" && isArgument {
				url, found = "*", true
			}
			if !found {
				continue
			}
			url = globOf(url) + " "
			engine := argumentNear(lines, i, "template")
			if !yield(Source{url[:strings.IndexAny(url, " \t\r'\",]?{")], strings.Contains(engine, "jinja"), isArgument && engine == ""}) {
				return
			}
		}
	}
}

// globOf is text with a * for each {{ }}.
func globOf(text string) string {
	for strings.Contains(text, "{{") {
		before, rest, _ := strings.Cut(text, "{{")
		_, after, _ := strings.Cut(rest, "}}")
		text = before + "*" + after
	}
	return text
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
			if found && !yield(strings.Trim(globOf(name), `'": `)) {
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

package lint

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/rules/check"
)

// directive starts the comment that silences findings.
const directive = "saltrender: ignore"

// silenced reports whether the project file or a comment leaves a finding out.
func (l *linter) silenced(f *check.Finding) bool {
	matches := func(file string) bool {
		return l.Project.Ignore.Match(func(field string) string {
			if field == "file" {
				return filepath.ToSlash(file)
			}
			return f.Rule.Name
		})
	}
	if !f.Pos.Known() {
		return matches("")
	}
	dir, _ := filepath.Abs(l.Project.Dir)
	path, _ := filepath.Abs(f.Pos.File.Path)
	if relative, _ := filepath.Rel(dir, path); matches(relative) || matches(f.Pos.File.Name) {
		return true
	}
	before, after := f.Pos.SplitLine()
	if ignores(before+after, f.Rule.Name) {
		return true
	}
	start := f.Pos.Offset - len(before)
	if start == 0 {
		return false
	}
	above, _ := f.Pos.File.At(start - 1).SplitLine()
	above = strings.TrimSpace(above)
	return (strings.HasPrefix(above, "#") || strings.HasPrefix(above, "{#") && strings.HasSuffix(above, "#}")) && ignores(above, f.Rule.Name)
}

// ignores reports whether a line has the directive, alone or with the rule among the names after it.
func ignores(line, rule string) bool {
	before, names, found := strings.Cut(line, directive)
	if !found || !strings.HasSuffix(strings.TrimRight(before, " -"), "#") {
		return false
	}
	names, _, _ = strings.Cut(names, "#")
	names, _, _ = strings.Cut(names, " -- ")
	listed := strings.Fields(strings.ReplaceAll(strings.TrimRight(names, " -\r"), ",", " "))
	return len(listed) == 0 || slices.Contains(listed, rule)
}

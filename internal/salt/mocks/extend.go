package mocks

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/format/jsonio"
	"github.com/saltrender/saltrender/internal/format/serialize"
	"github.com/saltrender/saltrender/internal/format/yamlio"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

const preamble = "# Replace each " + Blank + " with what the call returns on a minion; until then it answers nothing.\n" +
	"# The first entry that fits a call answers it, and one without args fits them all.\n"

// Question is a call to list, with the comments to write above it.
type Question struct {
	Call
	Comments []string
}

// Extend is a mocks file with a blank entry added for each question. Its other lines stay as they are.
func Extend(rt *value.Runtime, file *source.File, questions []Question) (string, error) {
	before, err := read(rt, file)
	if err != nil {
		return "", err
	}
	if strings.EqualFold(filepath.Ext(file.Path), ".json") {
		return extendJSON(rt, file, before, questions)
	}
	text := insert(file, before, questions)
	if after, err := read(rt, &source.File{Text: text}); err == nil && keeps(rt, before, after) {
		return text, nil
	}
	// YAML in brackets has no place for an entry, and can be written afresh only if it has no comments.
	if strings.HasPrefix(file.Text, "#") || strings.Contains(file.Text, "\n#") || strings.Contains(file.Text, " #") {
		return "", fmt.Errorf("%s: cannot add entries and keep its comments; start each answer on a line of its own, with a dash", file.Path)
	}
	return extendAfresh(rt, before, questions)
}

func extendAfresh(rt *value.Runtime, before *value.Dict, questions []Question) (_ string, err error) {
	block := &source.File{}
	if before.Len() > 0 {
		block.Text, err = yamlio.Dump(rt, before, yamlio.DumpOptions{})
	}
	before, readErr := read(rt, block)
	return insert(block, before, questions), cmp.Or(err, readErr)
}

// extendJSON leaves out the questions' comments, for which JSON has no place.
func extendJSON(rt *value.Runtime, file *source.File, before *value.Dict, questions []Question) (string, error) {
	switch {
	case len(questions) == 0 && file.Text != "":
		return file.Text, nil
	case before != nil && !json.Valid([]byte(file.Text)):
		return "", fmt.Errorf("%s: cannot add entries and keep its comments; write it as plain JSON, or as YAML", file.Path)
	}
	text, err := extendAfresh(rt, before, questions)
	if err != nil {
		return "", err
	}
	after, err := read(rt, &source.File{Text: text})
	if err != nil {
		return "", err
	}
	text, err = serialize.JSON(rt, cmp.Or(after, &value.Dict{}), jsonio.Options{Indent: value.Int(2)})
	return text + "\n", err
}

func read(rt *value.Runtime, file *source.File) (*value.Dict, error) {
	loaded, err := yamlio.ReadInput(rt, file)
	data, _ := loaded.(*value.Dict)
	if err == nil {
		_, err = Parse(data)
	}
	return data, err
}

// keeps reports whether each function's answers still begin with those that it had.
func keeps(rt *value.Runtime, before, after *value.Dict) bool {
	for name, entries := range before.All() {
		old, _ := value.AsSequence(entries)
		now, _ := value.AsSequence(after.Find(name))
		if same, _ := rt.Equal(entries, value.NewList(now[:min(len(old), len(now))]...)); !same {
			return false
		}
	}
	return true
}

func insert(file *source.File, data *value.Dict, questions []Question) string {
	byFunction := map[string][]Question{}
	for _, question := range questions {
		byFunction[question.Function] = append(byFunction[question.Function], question)
	}
	lines := slices.Collect(strings.Lines(strings.ReplaceAll(file.Text, "\r\n", "\n")))
	if last := len(lines) - 1; last < 0 {
		lines = []string{preamble}
	} else if !strings.HasSuffix(lines[last], "\n") {
		lines[last] += "\n"
	}
	for _, name := range slices.Sorted(maps.Keys(byFunction)) {
		if key := data.PosOf(value.Str(name)); key.Known() {
			last, indent := listAt(lines, key.Line())
			lines[last] += entries(byFunction[name], indent)
		} else {
			lines = append(lines, "\n"+keyFor(name)+":\n"+entries(byFunction[name], "  "))
		}
	}
	text := strings.Join(lines, "")
	if strings.Contains(file.Text, "\r\n") {
		return strings.ReplaceAll(text, "\n", "\r\n")
	}
	return text
}

// keyFor quotes a name that is more than a function's usually is.
func keyFor(name string) string {
	if strings.Trim(strings.ToLower(name), "abcdefghijklmnopqrstuvwxyz0123456789._") != "" {
		return fmt.Sprintf("%q", name)
	}
	return name
}

// listAt finds the last line of the list that starts at lines[first], and the indentation of its dashes.
func listAt(lines []string, first int) (last int, indent string) {
	last = first - 1
	for i := first; i < len(lines) && strings.ContainsRune(" -#\n", rune(lines[i][0])); i++ {
		content := strings.TrimLeft(lines[i], " ")
		if last < first && content[0] == '-' {
			indent = strings.TrimSuffix(lines[i], content)
		}
		if content[0] != '\n' && (content[0] != '#' || last >= first && lines[i][0] != '#') {
			last = i
		}
	}
	return last, indent
}

// entries puts the entries that fit more calls last, since the first that fits answers.
func entries(questions []Question, indent string) string {
	breadth := func(q Question) int { return 2 - min(len(q.Args), 1) - min(len(q.Keywords), 1) }
	slices.SortStableFunc(questions, func(a, b Question) int { return breadth(a) - breadth(b) })
	var text strings.Builder
	for _, question := range questions {
		for _, comment := range question.Comments {
			text.WriteString(indent + "# " + strings.Join(strings.Fields(source.Printable(comment)), " ") + "\n")
		}
		text.WriteString(question.entry(indent, Blank) + "\n")
	}
	return text.String()
}

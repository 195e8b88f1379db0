package fleet

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// largeDump is the size from which each minion's YAML is parsed only when it is needed.
const largeDump = 1 << 20

// minionStart matches an ID and the first key of its map, as Salt prints them.
var minionStart = memo.Regexp(`^[\w.-]+:\r?\n +[\w.-]+:\s`)

// excerpt is a part of a dump.
type excerpt struct {
	start source.Pos
	text  string
}

func (e excerpt) parse() (value.Value, error) {
	path := e.start.File.Path
	data, err := parse(&source.File{Path: path, Text: e.text})
	if err != nil {
		// Blank lines in front give the error its line in the whole file.
		_, err = parse(&source.File{Path: path, Text: strings.Repeat("\n", e.start.Line()-1) + e.text})
	}
	return data, err
}

func (d Dump) readYAML(file *source.File) error {
	byMinion := len(file.Text) > largeDump && !strings.HasPrefix(strings.TrimSpace(file.Text), "{") && !mayHaveAlias(file.Text)
	for _, part := range cut(file, byMinion) {
		if !byMinion || !minionStart().MatchString(part.text) || strings.HasPrefix(part.text, "local:") {
			if err := d.readMinions(part); err != nil {
				return err
			}
			continue
		}
		// YAML may read the ID as a number.
		written, _, _ := strings.Cut(part.text, ":")
		id, err := excerpt{part.start, written}.parse()
		if err == nil {
			err = d.add(part.start, value.Show(id), answer{yaml: &part})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d Dump) readMinions(part excerpt) error {
	data, err := part.parse()
	if err != nil {
		return err
	}
	minions, isMap := data.(*value.Dict)
	if !isMap && !value.IsNone(data) {
		return source.Errorf(part.start, "expected a map of minions, not a %s", data.Type())
	}
	for key, reply := range minions.All() {
		pos := part.start.File.At(part.start.Offset + minions.OriginOf(key).Offset)
		if err := d.add(pos, localID(value.Show(key), reply), answerOf(reply)); err != nil {
			return err
		}
	}
	return nil
}

// mayHaveAlias reports whether one minion's data may refer to another's.
func mayHaveAlias(text string) bool {
	return slices.ContainsFunc([]string{": *", "- *", ", *", "[*"}, func(alias string) bool { return strings.Contains(text, alias) })
}

// cut parts YAML in front of each --- line, and perhaps in front of each line that is not indented.
func cut(file *source.File, byMinion bool) (parts []excerpt) {
	start, at := 0, 0
	for line := range strings.Lines(file.Text) {
		if at > start && (strings.TrimRight(line, " \r\n") == "---" || byMinion && !strings.ContainsAny(line[:1], " \t\r\n#-.")) {
			parts, start = append(parts, excerpt{file.At(start), file.Text[start:at]}), at
		}
		at += len(line)
	}
	return append(parts, excerpt{file.At(start), file.Text[start:]})
}

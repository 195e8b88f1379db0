// Package wellformed checks that a file is in the format which its name or its #! line promises.
// It accepts what some common readers of a format add to it, since it cannot know the reader.
package wellformed

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/tailscale/hujson"
	shell "mvdan.cc/sh/v3/syntax"

	"github.com/saltrender/saltrender/internal/format/yamlio"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// Fault is the first thing in a file that does not parse.
type Fault struct {
	Format string
	Offset int
	Reason string
}

// Check gives nil for a file that parses, is empty, or is in no format that it knows.
func Check(name, text string) *Fault {
	format, parse := parserFor(name, text)
	unmarked := strings.TrimPrefix(text, "\ufeff")
	if parse == nil || strings.TrimSpace(unmarked) == "" || !utf8.ValidString(text) {
		return nil
	}
	// A template for some other program to fill in need not parse yet.
	if strings.Contains(text, "{%") || strings.Contains(text, "{{") && format != "JSON" || strings.Contains(text, "<%") {
		return nil
	}
	return faults.Recall(document{format, text}, len(text), func() *Fault {
		offset, err := parse(unmarked)
		if err == nil {
			return nil
		}
		return &Fault{format, min(max(offset, 0)+len(text)-len(unmarked), len(text)-1), err.Error()}
	})
}

// faults holds recent answers, since most of a fleet's files are the same.
var faults = memo.Bounded[document, *Fault]{Budget: 4 << 20}

type document struct{ format, text string }

// A parser gives the offset of its error.
type parser func(text string) (int, error)

func parserFor(name, text string) (string, parser) {
	line, _, _ := strings.Cut(text, "\n")
	if command, isScript := strings.CutPrefix(line, "#!"); isScript {
		if slices.ContainsFunc(strings.Fields(command), func(word string) bool { return slices.Contains([]string{"sh", "bash", "dash"}, path.Base(word)) }) {
			return "shell", parseShell
		}
		return "", nil
	}
	switch strings.ToLower(path.Ext(name)) {
	case ".json":
		if words := strings.Fields(line); len(words) > 1 && (words[1] == "{" || words[1] == "=") {
			return "", nil // HashiCorp's programs take their own language under this name too
		}
		return "JSON", parseJSON
	case ".yaml", ".yml":
		return "YAML", parseYAML
	case ".toml":
		return "TOML", parseTOML
	case ".xml":
		return "XML", parseXML
	case ".sh", ".bash":
		return "shell", parseShell
	}
	return "", nil
}

// lineAt is the line that has an offset.
func lineAt(text string, offset int) string {
	line, _, _ := strings.Cut(text[strings.LastIndexByte(text[:min(max(offset, 0), len(text))], '\n')+1:], "\n")
	return line
}

func parseYAML(text string) (int, error) {
	offset, err := yamlio.CheckSyntax(text)
	if strings.Contains(lineAt(text, offset), "${") { // its reader fills in variables first
		return 0, nil
	}
	return offset, err
}

var commentLine = memo.Regexp(`(?m)^[ \t]*//.*`)

// parseJSON takes several values in a row, and comments. It takes a comma before a bracket only beside those.
func parseJSON(text string) (int, error) {
	bare := commentLine().ReplaceAllStringFunc(text, func(comment string) string { return strings.Repeat(" ", len(comment)) })
	decoder := json.NewDecoder(strings.NewReader(bare))
	err := error(nil)
	for err == nil {
		err = decoder.Decode(&json.RawMessage{})
	}
	fault, isSyntax := errors.AsType[*json.SyntaxError](err)
	switch {
	case errors.Is(err, io.EOF):
		return 0, nil
	case !isSyntax:
		return len(text), err
	case text[fault.Offset-1] == '/' || bare != text:
		if _, commentedErr := hujson.Parse([]byte(text + "\n")); commentedErr == nil {
			return 0, nil
		}
	}
	return int(fault.Offset) - 1, err
}

func parseTOML(text string) (int, error) {
	err := toml.Unmarshal([]byte(text), &map[string]any{})
	if strings.Contains(text, "${") { // its reader fills in variables first
		return 0, nil
	}
	fault, hasPlace := errors.AsType[*toml.DecodeError](err)
	if !hasPlace {
		return 0, err
	}
	row, column := fault.Position()
	return len(strings.Join(strings.SplitAfter(text, "\n")[:row-1], "")) + column - 1, errors.New(strings.TrimPrefix(err.Error(), "toml: "))
}

func parseXML(text string) (int, error) {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	err := error(nil)
	for err == nil {
		_, err = decoder.Token()
	}
	// A document type can define entities, which the decoder would not know.
	if fault, isSyntax := errors.AsType[*xml.SyntaxError](err); isSyntax && !strings.Contains(text, "<!ENTITY") {
		return int(decoder.InputOffset()) - 1, errors.New(fault.Msg)
	}
	return 0, nil
}

// parseShell reads every script as Bash does, which is /bin/sh on many systems.
func parseShell(text string) (int, error) {
	_, err := shell.NewParser().Parse(strings.NewReader(text), "")
	fault, isSyntax := errors.AsType[shell.ParseError](err)
	offset := int(fault.Pos.Offset()) //nolint:gosec // it is within the text
	if !isSyntax || bashMayDiffer(text, offset) {
		return 0, nil
	}
	return offset, errors.New(fault.Text)
}

var (
	escapeInBackquotes = memo.Regexp("`[^`\n]*\\\\[\"`]")
	exitLine           = memo.Regexp(`(?m)^exit\b`)
)

// bashMayDiffer reports whether Bash may run a script that the parser rejects at an offset. It reads escapes
// in backquotes its own way, takes (( for two subshells if it is no arithmetic, and never reads data after an exit.
func bashMayDiffer(text string, offset int) bool {
	before := text[:min(offset, len(text))]
	return escapeInBackquotes().MatchString(text) || exitLine().MatchString(before) ||
		strings.LastIndex(before, "((") > strings.LastIndex(before, "))")
}

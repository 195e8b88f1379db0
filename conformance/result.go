package conformance

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/cli"
	"github.com/saltrender/saltrender/internal/format/jsonio"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// Result is the outcome of a case.
type Result struct {
	// Essence is what must agree: text and files byte for byte, data with its types, failure as failure.
	Essence string
	// Complaint is the message of a failure, whose wording need not agree.
	Complaint string
	// Causes are what a recorded complaint names.
	Causes []*Cause

	kinds []string // of our own failures
}

const failure = "error"

func (r Result) String() string { return strings.TrimSpace(r.Essence + " " + r.Complaint) }

// Disagreement says how a result of ours differs from the recorded one. It is empty if they agree.
func (r Result) Disagreement(recorded Result) string {
	if r.Essence != recorded.Essence {
		return "the results differ"
	}
	for _, named := range recorded.Causes {
		if !named.isAmong(r.kinds) {
			return fmt.Sprintf("Salt's failure is of the kind %q, and ours of %q", named, r.kinds)
		}
	}
	return ""
}

func textResult(text string) Result { return Result{Essence: fmt.Sprintf("text %q", text)} }

func dataResult(data value.Value) (Result, error) {
	text, err := jsonio.Dump(newRuntime(), data, jsonio.Options{SortKeys: true})
	return Result{Essence: "data " + text}, err
}

func filesEssence(files map[string]string, failed bool) string {
	if failed && len(files) == 0 {
		return failure
	}
	essence := "files"
	for _, name := range slices.Sorted(maps.Keys(files)) {
		essence += fmt.Sprintf(" %s=%q", name, files[name])
	}
	if failed {
		essence += " and a failure"
	}
	return essence
}

func recordedResult(recorded *value.Dict) (Result, error) {
	if text := recorded.Get("text"); text != nil {
		return textResult(content(text)), nil
	}
	if data := recorded.Get("data"); data != nil {
		return dataResult(data)
	}
	files, messages := map[string]string{}, []string{content(recorded.Get("error"))}
	written, _ := recorded.Get("files").(*value.Dict)
	for name, body := range written.All() {
		files[content(name)] = content(body)
	}
	failed, _ := recorded.Get("failed").(*value.Dict)
	for _, why := range failed.All() {
		messages = append(messages, content(why))
	}
	essence := filesEssence(files, written == nil || failed.Len() > 0)
	return Result{Essence: essence, Complaint: strings.Join(messages, " "), Causes: causesIn(messages)}, nil
}

// Results runs the case, in this process, in each dialect that was recorded.
func (c Case) Results(ctx context.Context) (results map[string]Result, err error) {
	root, err := os.MkdirTemp("", "case")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(root)) }()
	command, err := c.layOut(root)
	if err != nil {
		return nil, err
	}
	results = map[string]Result{}
	for dialect := range c.Want {
		if results[dialect], err = c.run(ctx, root, command, dialect); err != nil {
			return nil, fmt.Errorf("%s in %s: %w", c.Name, dialect, err)
		}
	}
	return results, nil
}

func (c Case) run(ctx context.Context, root string, command []string, dialect string) (Result, error) {
	dest := filepath.Join(root, "written-"+dialect)
	release, master, _ := strings.Cut(dialect, "+")
	argv := []string{"saltrender", command[0], "--config-dir", root, "--mocks", filepath.Join(root, "mocks.yaml"), "--salt", release}
	if master != "" {
		argv = append(argv, "--salt-master", master)
	}
	if c.fields.Get("python") != nil {
		argv = append(argv, "--python", "python3")
	}
	if command[0] == "call" && !c.hasMaster() {
		argv = append(argv, "--local")
	}
	argv = append(argv, map[string][]string{"call": {"--out", "json"}, "files": {"--dest", dest}}[command[0]]...)
	var out, diagnostics bytes.Buffer
	code, cause := cli.Execute(ctx, append(argv, unmasked(command, dialect)[1:]...), cli.Streams{Out: &out, Err: &diagnostics})
	complaint := strings.ReplaceAll(diagnostics.String(), root+string(filepath.Separator), "")
	switch {
	case code > 1:
		return Result{}, fmt.Errorf("exit %d: %s", code, complaint)
	case command[0] == "files":
		files, err := readFiles(dest)
		return Result{Essence: filesEssence(files, code != 0), Complaint: complaint, kinds: kindsOf(cause)}, err
	case code != 0:
		return Result{Essence: failure, Complaint: complaint, kinds: kindsOf(cause)}, nil
	case command[0] == "render":
		return textResult(out.String()), nil
	}
	printed, err := jsonio.Load(newRuntime(), &source.Text{String: out.String()})
	if err != nil {
		return Result{}, err
	}
	return dataResult(printed.(*value.Dict).Get("local"))
}

// unmasked asks 3008 not to mask what a pillar function prints, unless the case says otherwise. So does the recorder.
func unmasked(command []string, dialect string) []string {
	masks := strings.HasPrefix(dialect, "3008") && command[0] == "call" &&
		slices.Contains([]string{"pillar.get", "pillar.item", "pillar.items"}, command[1])
	if !masks || slices.ContainsFunc(command, func(word string) bool { return strings.HasPrefix(word, "unmask=") }) {
		return command
	}
	return append(slices.Clone(command), "unmask=True")
}

func readFiles(dest string) (map[string]string, error) {
	files, folder := map[string]string{}, os.DirFS(dest)
	return files, fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, _ error) error {
		if entry == nil || entry.IsDir() {
			return nil
		}
		data, err := fs.ReadFile(folder, name)
		files["/"+name] = string(data)
		return err
	})
}

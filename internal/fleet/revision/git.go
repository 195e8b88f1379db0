package revision

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// repositoryVariables are those by which Git tells a hook of its repository. They hold only in the hook's own folder.
var repositoryVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_IMPLICIT_WORK_TREE"}

// git runs Git in one folder.
type git struct {
	ctx context.Context
	dir string
	env []string
}

func (g git) run(args ...string) (string, error) { return g.feed("", args...) }

func (g git) feed(input string, args ...string) (string, error) {
	settings := []string{"-C", g.dir, "-c", "core.hooksPath=" + os.DevNull, "-c", "core.fsmonitor=false", "-c", "core.splitIndex=false"}
	command := exec.CommandContext(g.ctx, "git", append(settings, args...)...)
	inherited := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(repositoryVariables, name)
	})
	var complaint bytes.Buffer
	command.Env, command.Stdin, command.Stderr = slices.Concat(inherited, g.env), strings.NewReader(input), &complaint
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("git: %w: %s", err, bytes.TrimSpace(complaint.Bytes()))
	}
	return strings.TrimSuffix(string(out), "\n"), nil
}

// fields cuts the output of a command that was given -z.
func fields(output string) []string {
	return strings.FieldsFunc(output, func(r rune) bool { return r == 0 })
}

// The modes of entries in Git's index that are not files.
const (
	submoduleMode = "160000"
	linkMode      = "120000"
)

// entry is one path of an index.
type entry struct{ mode, object, name string }

func (g git) entries() (all []entry, err error) {
	listing, err := g.run("ls-files", "--stage", "-z")
	for _, line := range fields(listing) {
		details, name, _ := strings.Cut(line, "\t")
		words := strings.Fields(details)
		all = append(all, entry{words[0], words[1], name})
	}
	return all, err
}

// attributes is those of each named file, as text that can be compared.
func (g git) attributes(names []string) (map[string]string, error) {
	listing, err := g.feed(strings.Join(names, "\x00"), "check-attr", "--all", "--stdin", "-z")
	all := map[string]string{}
	for row := range slices.Chunk(strings.Split(listing, "\x00"), 3) {
		all[row[0]] += strings.Join(row[1:], "=") + " "
	}
	return all, err
}

// clones lists the repositories within this one that it neither tracks nor ignores.
func (g git) clones() ([]string, error) {
	listing, err := g.run("ls-files", "--others", "--exclude-standard", "-z")
	return slices.DeleteFunc(fields(listing), func(name string) bool { return !strings.HasSuffix(name, "/") }), err
}

// ignored lists what Git ignores: a folder stands for all that is in it.
func (g git) ignored() ([]string, error) {
	listing, err := g.run("ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z")
	return fields(listing), err
}

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// shownCommand is a command on a page. A trailing "# exit N" gives a code other than 0.
type shownCommand struct {
	line   int
	text   string
	output []string // a line of "..." stands for any lines
}

// shownCommands finds the "$ " lines of console blocks with their output, and in
// sh blocks the lines that run saltrender or cd.
func shownCommands(page string) []shownCommand {
	var commands []shownCommand
	runsUs := regexp.MustCompile(`^(cd |(.*\| )?(\S*bin/)?saltrender )`)
	block, continued := "", false
	for i, line := range strings.Split(page, "\n") {
		last := len(commands) - 1
		switch {
		case strings.HasPrefix(line, "```"):
			block = line[3:]
		case continued:
			commands[last].text += "\n" + line
		case block == "console" && strings.HasPrefix(line, "$ "):
			commands = append(commands, shownCommand{line: i + 1, text: line[2:]})
		case block == "console" && last >= 0:
			commands[last].output = append(commands[last].output, line)
		case block == "sh" && strings.HasPrefix(line, "go run ./cmd/saltrender "):
			commands = append(commands, shownCommand{line: i + 1, text: strings.TrimPrefix(line, "go run ./cmd/")})
		case block == "sh" && runsUs.MatchString(line):
			commands = append(commands, shownCommand{line: i + 1, text: line})
		}
		continued = len(commands) > 0 && strings.HasSuffix(commands[len(commands)-1].text, `\`)
	}
	return commands
}

func (c shownCommand) exitCode() int {
	_, comment, _ := strings.Cut(c.text, "# exit ")
	code, _ := strconv.Atoi(comment)
	return code
}

func (c shownCommand) shows(output string) bool {
	var pattern strings.Builder
	for line := range strings.Lines(strings.TrimRight(strings.Join(c.output, "\n"), "\n")) {
		if strings.TrimSpace(line) == "..." {
			pattern.WriteString(`(.*\n)*`)
		} else {
			pattern.WriteString(regexp.QuoteMeta(strings.TrimRight(line, " \n")) + ` *\n`)
		}
	}
	return pattern.Len() == 0 || regexp.MustCompile(`^`+pattern.String()+`\s*$`).MatchString(output+"\n")
}

// checkout is a Git repository that holds examples/ and bin/saltrender.
func checkout(t *testing.T) string {
	t.Helper()
	root := t.TempDir()
	program, err := exec.LookPath("saltrender")
	err = errors.Join(err, os.CopyFS(filepath.Join(root, "examples"), os.DirFS("../../examples")))
	if err != nil {
		t.Fatal(err)
	}
	const prepare = "git init -q -b main && git add . && git commit -qm examples && mkdir bin && ln -s "
	if output, code := shell(t, root, prepare+strconv.Quote(program)+" bin/"); code != 0 {
		t.Skipf("the pages need sh and git: %s", output)
	}
	return root
}

func shell(t *testing.T, folder, text string) (output string, code int) {
	cmd := exec.CommandContext(t.Context(), "sh", "-c", text)
	cmd.Dir = folder
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + folder, "GORACE=" + noRaceDelay, "GOCOVERDIR=" + os.Getenv("GOCOVERDIR"),
		"GIT_AUTHOR_NAME=example", "GIT_COMMITTER_NAME=example", "EMAIL=example@example.com",
	}
	printed, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		return err.Error(), -1
	}
	return string(printed), cmd.ProcessState.ExitCode()
}

// Each page starts at the top of a fresh checkout, and its commands run in order.
func TestPages(t *testing.T) {
	top, _ := filepath.Glob("../../*.md")
	docs, _ := filepath.Glob("../../docs/*.md")
	for _, path := range append(top, docs...) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			page, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			folder := checkout(t)
			for _, c := range shownCommands(string(page)) {
				output, code := shell(t, folder, c.text)
				if code != c.exitCode() || !c.shows(output) {
					t.Errorf("line %d: %s\nexits %d and prints:\n%s", c.line, c.text, code, output)
				}
				if words := strings.Fields(c.text); words[0] == "cd" {
					folder = filepath.Join(folder, words[1])
				}
			}
		})
	}
}

// The examples of --help run in examples/fleet. They may have findings, but must be able to run.
func TestHelpExamples(t *testing.T) {
	folder := filepath.Join(checkout(t), "examples", "fleet")
	section := func(command, heading string) []string {
		help, _ := shell(t, folder, "saltrender "+command+" --help")
		_, lines, found := strings.Cut(help, "\n"+heading+":\n")
		if !found {
			t.Fatalf("%s --help has no %s:\n%s", command, heading, help)
		}
		lines, _, _ = strings.Cut(lines, "\n\n")
		return strings.Split(lines, "\n")
	}
	const diff = "saltrender diff --from 2017.7 --to 2018.3 --minions minions.json --out json"
	shell(t, folder, diff+" > findings.json; for i in 1 2; do "+diff+" --shard $i/2 > shard-$i.json; done")
	for _, line := range section("", "Commands") {
		for _, example := range section(strings.Fields(line)[0], "Examples") {
			if output, code := shell(t, folder, example); code != 0 && code != 1 {
				t.Errorf("%s\nexits %d and prints:\n%s", example, code, output)
			}
		}
	}
}

func TestShownOutputIsCompared(t *testing.T) {
	shown := shownCommands("```console\n$ a \\\n  b # exit 1\none\n...\nlast\n```\n```sh\nmake\nsaltrender show\n```\n")
	if len(shown) != 2 || shown[0].exitCode() != 1 || shown[1].text != "saltrender show" {
		t.Fatalf("found %v", shown)
	}
	for output, want := range map[string]bool{"one\n2\n3\nlast\n": true, "one\nlast": true, "one\n": false, "one\nlast\nmore\n": false} {
		if shown[0].shows(output) != want {
			t.Errorf("shows(%q) is not %v", output, want)
		}
	}
}

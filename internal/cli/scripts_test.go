package cli

import (
	"cmp"
	"context"
	"flag"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/saltrender/saltrender/internal/fleet/snapshot"
)

var update = flag.Bool("update", false, "rewrite the files that scripts compare with `cmp stdout FILE`")

// TestScripts runs testdata/*.txtar, in the language of package testscript and these commands:
//
//	saltrender ARG... [< FILE]   runs a command line, which must exit 0
//	salt-call ARG...             does so under that name
//	exits N saltrender ARG...    demands exit code N instead
//	example NAME                 copies examples/NAME into the current folder
func TestScripts(t *testing.T) {
	here, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	program := func(name string) func(*testscript.TestScript, bool, []string) {
		return func(ts *testscript.TestScript, negated bool, args []string) {
			exits(ts, negated, append([]string{"0", name}, args...))
		}
	}
	testscript.Run(t, testscript.Params{
		Dir:           filepath.Join(here, "testdata"),
		UpdateScripts: *update,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"saltrender": program("saltrender"),
			"salt-call":  program("salt-call"),
			"exits":      exits,
			"example": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.CopyFS(ts.MkAbs("."), os.DirFS(filepath.Join(here, "../../examples", args[0]))))
			},
		},
	})
}

// workingFolder guards the process's current folder and environment, which each script has its own idea of.
var workingFolder sync.Mutex

func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("name the exit code: exits N saltrender ARG...")
	}
	argv, input := args[1:], ""
	if last := len(argv) - 1; last > 1 && argv[last-1] == "<" {
		argv, input = argv[:last-1], ts.ReadFile(argv[last])
	}
	workingFolder.Lock()
	defer workingFolder.Unlock()
	before, err := os.Getwd()
	ts.Check(cmp.Or(err, os.Chdir(ts.MkAbs("."))))
	ts.Check(os.Setenv(snapshot.KeyVariable, ts.Getenv(snapshot.KeyVariable)))
	code := Run(context.Background(), argv, Streams{In: strings.NewReader(input), Out: ts.Stdout(), Err: ts.Stderr()})
	ts.Check(os.Chdir(before))
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

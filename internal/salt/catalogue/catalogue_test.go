package catalogue

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
)

func catalogueOf(t *testing.T, release string, extensions ...string) *Catalogue {
	t.Helper()
	d, err := dialect.Named(release)
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{
		"_states/site.py":          {Data: []byte("def present(name): pass\n")},
		"_states/my_npm.py":        {Data: []byte("__virtualname__ = 'npm'\n")},
		"_states/ufwmod.py":        {Data: []byte("def __virtual__():\r\n\r\n    return \"ufw\"\r\ndef other():\r\n    return 'gem'\r\n")},
		"_modules/kit/__init__.py": {},
	}
	return New(d, fileroots.New([]fileroots.Root{{Env: "base", Path: "salt", FS: files}}), extensions)
}

func describe(faults []*Fault) string {
	var lines []string
	for _, fault := range faults {
		lines = append(lines, fault.Error()+"; "+fault.Hint())
	}
	return strings.Join(lines, "\n")
}

func expect(t *testing.T, call string, faults []*Fault, want string) {
	t.Helper()
	if got := describe(faults); !strings.Contains(got, want) || want == "" && got != "" {
		t.Errorf("%s: got %q, want %q", call, got, want)
	}
}

func TestStates(t *testing.T) {
	for _, c := range []struct{ release, state, want string }{
		{"3006", "pkg.installed version require onlyif anything", ""},
		{"3006", "pkg.instaled", `has no state function 'pkg.instaled'; did you mean "pkg.installed"?`},
		{"3006", "pgk.installed", `has no state module 'pgk'; did you mean "pkg.installed"?`},
		{"3006", "kile.managed", `did you mean "file.managed"?`},
		{"3006", "elsewhere.present", "list it under extensions"},
		{"2018.3", "file.keyvalue", "Salt 3004 is the first to have it"},
		{"3007", "file.replace pattern repl encoding", "Salt 3006 and 3008 have it"},
		{"3006", "win_appx.absent", "has no state module"},
		{"3006", "reg.present vname", ""}, // it loads only on Windows
		{"3007", "testinfra.anything", ""},
		{"3007", "alternatives.set path", ""},
		{"3008", "alternatives.set path", "3007 was the last to have it"},
		{"3008", "mysql_user.present", "after 3007 it moved to saltext-mysql"},
		{"3008", "gem.installed", "has no state module 'gem'"},
		{"3008", "site.anything at all", ""},
		{"3008", "npm.installed", ""},
		{"3008", "ufw.enabled", ""},
		{"3007", "file.replace pattern", "needs the argument 'repl'"},
		{"3007", "file.blockreplace contents", `takes no argument 'contents' in Salt 3007; did you mean "content"?`},
		{"2018.3", "file.blockreplace contents", "ignores the argument 'contents'"},
		{"3007.1", "ini.options_present no_spaces", ""}, // a later patch release has it
		{"3007", "file.managed content", `ignores the argument 'content' in Salt 3007; did you mean "contents"?`},
		{"3007", "file.managed user users", ""},
		{"3007", "service.running requires", `did you mean "require"?`},
		{"3007", "pkgrepo.managed key_ulr", `did you mean "key_url"?`},
		{"3007", "pkg.installed user", ""},
		{"3007", "service.running relaod", `did you mean "reload"?`},
		{"3007", "service.running watch_ni", `did you mean "watch_in"?`},
		{"3007", "cloud.present cloud_provider batch", ""},
		{"3007", "salt.runner orders", ""},
		{"3006", "junos.rpc dest", ""}, // a decorator hides its parameters
		{"3007", "cmd.run cdw", `did you mean "cwd"?`},
		{"3007", "cmd.run python_shell bg stdin", ""},
		{"3007", "module.run m_name nme", ""},
		{"2017.7", "cmd.run user", ""},
		{"3007", "cmd.run user", "ignores the argument 'user' in Salt 3007; its name is now runas"},
	} {
		words := strings.Fields(c.state)
		expect(t, c.release+" "+c.state, catalogueOf(t, c.release).CheckState(words[0], append(words[1:], "name")), c.want)
	}
}

func TestCalls(t *testing.T) {
	for _, c := range []struct {
		kind       Kind
		call       string
		positional int
		want       string
	}{
		{Execution, "mine.get tgt_type", 2, ""},
		{Execution, "mine.get expr_form", 2, "its name is now tgt_type"},
		{Execution, "mine.get", 1, "needs the argument 'fun'"},
		{Execution, "mine.get tgt", 2, "both by position and by name"},
		{Execution, "mine.get", 9, "more arguments than it takes"},
		{Execution, "pkg.version", 9, ""},
		{Execution, "cmd.run python_shel", 1, `ignores the argument 'python_shel' in Salt 3006; did you mean "python_shell"?`},
		{Execution, "cmd.run user", 1, "its name is now runas"},
		{Execution, "publish.runner", 1, ""},
		{Execution, "cmd.run cmds", 1, ""},
		{Execution, "slsutil.renderer strings", 1, ""},
		{Execution, "kit.anything", 1, ""},
		{Runner, "state.orch", 1, ""},
		{Runner, "state.orchestate", 1, `no runner function 'state.orchestate'; did you mean "state.orchestrate"?`},
		{Wheel, "key.acept", 1, "no wheel function"},
	} {
		words := strings.Fields(c.call)
		expect(t, c.call, catalogueOf(t, "3006").Check(c.kind, words[0], c.positional, words[1:]), c.want)
	}
}

func TestExtensionsAddModules(t *testing.T) {
	for _, c := range []struct {
		extension, function string
		lacks               bool
	}{
		{"saltext-mysql", "mysql_user.present", false},
		{"saltext.zfs", "zpool.present", false},
		{"saltext-rsync", "rsync.synchronized", false},
		{"alternatives", "alternatives.set", false},
		{"boto_*", "boto_vpc.present", false},
		{"saltext-anything", "unheard_of.present", false},
		{"saltext-anything", "alternatives.set", true},
		{"saltext-mysql", "unheard_of.present", true},
	} {
		if got := catalogueOf(t, "3008", c.extension).Lacks(State, c.function); got != c.lacks {
			t.Errorf("with %s, lacks %s = %v", c.extension, c.function, got)
		}
	}
}

func TestEveryRowCanBeFound(t *testing.T) {
	for _, rows := range []table{stateTable, moduleTable, runnerTable, wheelTable, kwargsTable, moduleKwargsTable} {
		for line := range strings.Lines(string(rows)) {
			if r := parseRow(line); !slices.Contains(slices.Collect(rows.named(r.name)), r) {
				t.Fatalf("%q is out of order", line)
			}
		}
	}
}

func TestEveryDialectIsCatalogued(t *testing.T) {
	for _, d := range dialect.All {
		if catalogueOf(t, d.Name).Lacks(State, "file.managed") {
			t.Errorf("the tables lack Salt %s: run make catalogue", d.Name)
		}
	}
}

func TestEachExtensionHasAModuleOfSalt(t *testing.T) {
	for _, e := range extensions {
		if prefix := strings.TrimSuffix(e.modules, "*"); len(slices.Collect(moduleTable.withPrefix(prefix)))+len(slices.Collect(stateTable.withPrefix(prefix))) == 0 {
			t.Errorf("Salt never had %s", e.modules)
		}
	}
}

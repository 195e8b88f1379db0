package fleet

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

func write(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// describe is each member's name and os grain, then each silent minion.
func describe(t *testing.T, path string) string {
	t.Helper()
	dump, err := ReadDump(path)
	if err != nil {
		return err.Error()
	}
	f, err := New(Roster{Grains: dump})
	if err != nil {
		t.Fatal(err)
	}
	var parts []string
	for _, m := range f.Members {
		minion, err := m.Minion()
		if err != nil || minion.Grains.Get("saltversion") != nil {
			t.Errorf("%s: error %v, or a version grain in %v", m.Name, err, minion.Grains.Keys())
		}
		parts = append(parts, fmt.Sprint(m.Name, "=", minion.Grains.Get("os")))
	}
	for _, silent := range f.Unanswered {
		parts = append(parts, silent.Minion+"?")
	}
	return strings.Join(parts, " ")
}

func TestDumpsReadAsSaved(t *testing.T) {
	const all = "a=Debian b=Rocky c?"
	for name, c := range map[string]struct{ text, want string }{
		"static JSON":     {`{"b": {"os": "Rocky", "saltversion": "1"}, "a": {"os": "Debian"}, "c": false}`, all},
		"streamed JSON":   {"{\n \"b\": {\"os\": \"Rocky\"}\n}\n{\"a\": {\"os\": \"Debian\"}}\n{\"c\": \"Minion did not return.\\nMore\"}\n", all},
		"late answer":     {`{"a": "Minion did not return."} {"a": {"os": "Debian"}}`, "a=Debian"},
		"YAML":            {"# saved\n---\nb:\n  os: Rocky\na:\n  os: Debian\nc: Minion did not return.\n", all},
		"YAML documents":  {"---\nb: {os: Rocky}\n---\na: {os: Debian}\n---\nc:\n", all},
		"flow YAML":       {"{b: {os: Rocky}, a: {os: Debian}, c: no} # saved", all},
		"Windows":         {"\ufeff{\"a\": {\"os\": \"Debian\"}}\r\n", "a=Debian"},
		"salt-call":       {`{"local": {"id": "a", "os": "Debian"}}`, "a=Debian"},
		"numeric ID":      {"17: {os: Debian}", "17=Debian"},
		"cut short":       {"{\"a\": {\"os\": \"Debian\"},\n\"b\": {\"os\": \"Rocky\"}", "dump:2:"},
		"malformed JSON":  {"{\"a\": {\"os\": \"Debian\"}}\n{\"b\": {\"os\" 1}}", "dump:2:"},
		"malformed YAML":  {"a: {os: Debian}\n---\nb: {os: Rocky}\nc: ]\n", "dump:4:"},
		"repeated minion": {"{\"a\": {}}\n{\"a\": {}}", "dump:2:5: the minion 'a' is listed twice"},
		"one's grains":    {"os: Debian\nkernel: Linux\n", "no minion has a map here"},
		"empty":           {"", "no minion has a map here"},
	} {
		if got := describe(t, filepath.Join(write(t, map[string]string{"dump": c.text}), "dump")); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestFolderOfMinions(t *testing.T) {
	got := describe(t, write(t, map[string]string{
		"a.example.com": "os: Debian",
		"b.json":        `{"local": {"os": "Rocky"}}`,
		"c.yaml":        "c: {os: Ubuntu}",
		"short.yml":     "d.example.com: {id: d.example.com, os: Alma}",
		"e.json":        `{"e": "Minion did not return."}`,
		".gitkeep":      "",
		"README.md":     "# Grains: [",
	}))
	if want := "a.example.com=Debian b=Rocky c=Ubuntu d.example.com=Alma e?"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestADumpMayOutgrowTheLimitOfATemplate(t *testing.T) {
	note := strings.Repeat("x", value.PlainRuntime().Budget.Limits.Bytes)
	data, err := parse(&source.File{Text: "web1:\n  note: " + note + "\n"})
	if minions, _ := data.(*value.Dict); err != nil || minions.Len() != 1 {
		t.Error(err)
	}
}

// A large dump is parsed a minion at a time, and must read as a small one does.
func TestLargeYAMLDump(t *testing.T) {
	padding := "# " + strings.Repeat("-", largeDump) + "\n"
	for _, text := range []string{
		"a:\n  os: Debian\n  roles:\n  - web\n\n# next\n10:\r\n  os: Rocky\r\nc: Minion did not return.\n  [No response]\n'd e': {os: SUSE}\n",
		"---\na:\n  os: Debian\n...\n---\nlocal:\n  id: b\n  os: Rocky\n",
		"a: &common\n  os: Debian\nb:\n  <<: *common\n",
		"{a: {os: Debian},\nb: {os: Rocky}\n}\n",
	} {
		dir := write(t, map[string]string{"small.yaml": text, "large.yaml": text + padding})
		if small, large := describe(t, filepath.Join(dir, "small.yaml")), describe(t, filepath.Join(dir, "large.yaml")); small != large || !strings.Contains(small, "a=Debian") {
			t.Errorf("%q reads as %q, but as %q when it is large", text, small, large)
		}
	}
	dump, err := ReadDump(filepath.Join(write(t, map[string]string{"d.yaml": padding + "a:\n  os: Debian\nb:\n  os: Rocky\n  roles: [web\n"}), "d.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := dump["b"].load(); err == nil || source.Split(err)[0].Pos.Line() < 6 {
		t.Errorf("the broken minion gives %v", err)
	}
}

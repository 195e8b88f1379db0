package snapshot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
)

// outcomes is a fleet's results, by minion.
type outcomes map[string]*fleet.Outcome

func (all outcomes) update() update {
	u := update{
		Settings: Settings{Dialect: "3007"},
		digester: keyless(),
		Render:   func(m fleet.Member) (*fleet.Outcome, error) { return all[m.Name], nil },
		Approve:  func() error { return nil },
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		u.Fleet.Members = append(u.Fleet.Members, fleet.Member{Name: name})
	}
	return u
}

// keyless knows of no committed file.
func keyless() *digester {
	return newDigester("", newRepository(nil, nil, ""))
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// managing is an outcome with these paths and contents, in turn.
func managing(files ...string) *fleet.Outcome {
	o := &fleet.Outcome{Pillar: &value.Dict{}}
	for pair := range slices.Chunk(files, 2) {
		o.Files, o.RunOrder = append(o.Files, fleet.File{Path: pair[0], Contents: pair[1], State: len(o.States)}), append(o.RunOrder, len(o.States))
		o.States = append(o.States, fleet.State{ID: pair[0], SLS: "app", Module: "file", Function: "managed", Arguments: record(field{"name", text(pair[0])})})
	}
	return o
}

// expect fails unless the snapshot gives back exactly these results.
func (all outcomes) expect(t *testing.T, dir string) {
	t.Helper()
	s := must(Open(dir))
	defer s.Close()
	if strangers := s.Strangers(all.update().Fleet); len(strangers) > 0 {
		t.Errorf("it also has %q", strangers)
	}
	for minion, want := range all {
		// Against nothing, every part is read from its file.
		got, _, err := s.pair(minion, &fleet.Outcome{IncludedBy: map[string]string{"no": "match"}}, keyless())
		if err != nil {
			t.Fatal(err)
		}
		same := value.Alike(got.Pillar, want.Pillar) && slices.Equal(got.Files, want.Files) &&
			slices.Equal(got.RunOrder, want.RunOrder) && maps.Equal(got.IncludedBy, want.IncludedBy) &&
			slices.EqualFunc(got.States, want.States, func(a, b fleet.State) bool {
				return label(&a) == label(&b) && value.Alike(a.Arguments, b.Arguments)
			}) &&
			slices.EqualFunc(got.Failures, want.Failures, func(a, b fleet.Failure) bool {
				aMessage, bMessage := a.Err.Error(), b.Err.Error()
				a.Err, b.Err = nil, nil
				return a == b && aMessage == bMessage
			})
		if !same {
			t.Fatalf("%q comes back as\n%#v\n%s\nnot as\n%#v\n%s", minion, got, must(value.PlainRuntime().Repr(got.Pillar)), want, must(value.PlainRuntime().Repr(want.Pillar)))
		}
	}
}

func filesIn(dir string) map[string]string {
	files := map[string]string{}
	must(0, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && name != lockName {
			files[name] = string(must(os.ReadFile(filepath.Join(dir, name))))
		}
		return err
	}))
	return files
}

func write(dir, name, text string) {
	must(0, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
	must(0, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
}

// everyFeature is all that is stored as it is.
func everyFeature() outcomes { return everyFeatureWith("\x01\xff") }

func everyFeatureWith(data string) outcomes {
	web := managing("/etc/plain", "a\n  b\n", "/etc/unended", "a\nb", "/etc/crlf", "a\r\nb\r\n", "/etc/latin", "a\ncaf\xe9\n", "/bin/data", data, "/etc/empty", "")
	web.Pillar = record(field{"types", value.NewList(
		value.None, value.Bool(true), value.Int(420), &value.BigInt{Int: new(big.Int).Lsh(big.NewInt(1), 70)}, value.Float(1), value.Float(1e30), value.Float(math.Inf(-1)),
		value.Str("0644"), value.Str("yes"), value.Str("2020-01-02"), value.Str("u'x'"), value.Str(""), value.Bytes("bytes"),
		must(value.NewDate(2020, 1, 2)), must(value.NewDateTime(2020, 1, 2, 3, 4, 5, 6, nil)), must(value.PlainRuntime().NewSet(value.Int(1), value.Str("a"))),
	)})
	web.Pillar.Set(value.Int(80), record(field{"<<", value.Str("=")}))
	for _, name := range []string{"git", "vim"} {
		web.States = append(web.States, fleet.State{ID: "tools", SLS: "base", Module: "pkg", Function: "installed", Name: name, Named: true, Arguments: &value.Dict{}})
	}
	web.RunOrder, web.IncludedBy = []int{7, 6, 0, 1, 2, 3, 4, 5}, map[string]string{"base": "app"}
	db := managing("/etc/plain", "other\n")
	db.Failures = []fleet.Failure{
		{Stage: fleet.FileStage, SLS: "db", State: "conf", File: "/etc/db", Subject: "conf", Err: source.Errorf(source.Pos{}, "'port' is undefined")},
	}
	return outcomes{"web1": web, "web2": web, "db1": db}
}

// Users have committed snapshots like this one, so it must never be written again.
func TestFormat1StillOpens(t *testing.T) {
	everyFeatureWith("\x00\x01\xff").expect(t, "testdata/format-1")
}

func TestTopologyIsKept(t *testing.T) {
	for _, topology := range []session.Topology{"", session.Master} {
		u, dir := everyFeature().update(), t.TempDir()
		u.Topology = topology
		must(u.Apply(t.Context(), dir))
		s := must(Open(dir))
		must(0, s.Close())
		if s.Topology != cmp.Or(topology, session.Masterless) {
			t.Errorf("%q comes back as %q", topology, s.Topology)
		}
	}
}

func TestSurvivesACheckoutWithCRLF(t *testing.T) {
	dir := t.TempDir()
	must(everyFeature().update().Apply(t.Context(), dir))
	for name, text := range filesIn(dir) {
		if strings.ContainsAny(text, "\r\x00") {
			t.Errorf("Git would not take %s for plain text", name)
		}
		write(dir, name, strings.ReplaceAll(text, "\n", "\r\n"))
	}
	everyFeature().expect(t, dir)
	if summary := must(everyFeature().update().Apply(t.Context(), dir)); summary != (Summary{Stored: 3}) {
		t.Errorf("an update then did %+v", summary)
	}
}

func randomText(random *rand.Rand) (s string) {
	pieces := []string{
		"a", "b c", " ", "  ", "\n", "\n", "\n\n", "\r", "\r\n", "\t", "#", ": ", "- ", "---", "...", "|", "'", `"`, `\`, "%", "{", "~", "0", "1e3", "<<", "?",
		"é", "🚀", "\u0085", "\u2028", "\ufeff", "\u00a0", "\ufffd", "\x7f", "\x1b", "\x00", "\xff", "\ncontents: |", strings.Repeat("x", 300),
	}
	for range random.IntN(7) {
		s += pieces[random.IntN(len(pieces))]
	}
	return s
}

func TestAnyTextSurvives(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		want := managing(randomText(random), randomText(random))
		want.Pillar.Set(text(randomText(random)), value.NewList(text(randomText(random))))
		documents := map[string]*value.Dict{}
		for _, p := range must(split(want, nil)) {
			document, err := load(&source.File{Text: header("x") + p.body})
			if err != nil || strings.Contains(p.body, "\r") {
				t.Fatalf("%q: %v", p.body, err)
			}
			documents[p.stem] = document
		}
		if got := must(join(documents)); !slices.Equal(got.Files, want.Files) || !value.Alike(got.Pillar, want.Pillar) {
			t.Fatalf("%#v and %s come back as %#v and %s", want.Files, must(dump(want.Pillar)), got.Files, must(dump(got.Pillar)))
		}
	}
}

func TestNamesNeitherEscapeNorCollide(t *testing.T) {
	names := []string{"../../x", "..", "", "/", "Web", "web", "WEB", "web+2", "a@b", `C:\x`, "nul", "COM1.txt", ".git", "é", "ü", "a\nb", "\xff", strings.Repeat("n", 999), strings.Repeat("n", 998)}
	all := outcomes{}
	for _, name := range names {
		all[name] = managing("/etc/own", name, name, "same", "/A", "upper", "/a", "lower")
	}
	top := t.TempDir()
	must(all.update().Apply(t.Context(), filepath.Join(top, "a", "b")))
	all.expect(t, filepath.Join(top, "a", "b"))
	for name := range filesIn(top) {
		base := filepath.Base(name)
		if !strings.HasPrefix(name, "a/b/") || name != strings.ToLower(name) || len(base) > 140 || base[0] == '.' && base != lockName || strings.HasPrefix(base, "nul") {
			t.Errorf("wrote %q", name)
		}
	}
}

func TestUpdatesInPartsAddUpToAWhole(t *testing.T) {
	whole, pieces := t.TempDir(), t.TempDir()
	all := everyFeature()
	must(all.update().Apply(t.Context(), whole))
	done := make(chan error)
	for minion, outcome := range all {
		go func() {
			u := outcomes{minion: outcome}.update()
			u.Partial = true
			_, err := u.Apply(t.Context(), pieces)
			done <- err
		}()
	}
	for range all {
		must(0, <-done)
	}
	if got, want := filesIn(pieces), filesIn(whole); !reflect.DeepEqual(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestAnInterruptedUpdateLeavesTheOldOrTheNew(t *testing.T) {
	old, now := everyFeature(), outcomes{"web1": managing("/etc/plain", "1\n", "/new", "2\n"), "web3": managing("/etc/plain", "3\n")}
	reference := t.TempDir()
	must(now.update().Apply(t.Context(), reference))
	files := filesIn(reference)
	parts := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool { return name == indexName })
	for moved := -1; moved <= len(parts); moved++ {
		dir := t.TempDir()
		must(old.update().Apply(t.Context(), dir))
		for i, name := range parts {
			if i < moved {
				write(dir, name, files[name])
			} else {
				write(dir, pending+"/"+name, files[name])
			}
		}
		if moved < 0 {
			old.expect(t, dir)
		} else {
			write(dir, pending+"/"+indexName, files[indexName])
			now.expect(t, dir)
		}
		must(now.update().Apply(t.Context(), dir))
		if !reflect.DeepEqual(filesIn(dir), files) {
			t.Errorf("with %d moved, the next update leaves %q", moved, filesIn(dir))
		}
	}
}

func TestAFailedUpdateChangesNothing(t *testing.T) {
	dir := t.TempDir()
	must(everyFeature().update().Apply(t.Context(), dir))
	before := filesIn(dir)
	u := outcomes{"a": managing("/x", "1"), "b": managing("/x", "2")}.update()
	ctx, cancel := context.WithCancel(t.Context())
	u.Approve = func() error { cancel(); return nil }
	if _, err := u.Apply(ctx, dir); !errors.Is(err, context.Canceled) || !reflect.DeepEqual(filesIn(dir), before) {
		t.Errorf("got %v, and %q", err, filesIn(dir))
	}
}

func TestLinksLeadNowhere(t *testing.T) {
	for _, name := range []string{filesFolder, lockName, indexName} {
		dir, outside := t.TempDir(), t.TempDir()
		if err := os.Symlink(filepath.Join(outside, "."), filepath.Join(dir, name)); err != nil {
			t.Skip(err)
		}
		if _, err := everyFeature().update().Apply(t.Context(), dir); err == nil || len(filesIn(outside)) > 0 {
			t.Errorf("through %s: got %v, and %q", name, err, filesIn(outside))
		}
	}
}

// benchmarkFleet gives each minion 40 files that its role shares, one of its own, and a secret of its own.
func benchmarkFleet(size int) update {
	roles := make([]*fleet.Outcome, 10)
	for role := range roles {
		var files []string
		for i := range 40 {
			files = append(files, fmt.Sprintf("/etc/app%d.conf", i), strings.Repeat(fmt.Sprintf("setting = %d\n", role*i), 60))
		}
		roles[role] = managing(append(files, "/etc/own", "")...)
	}
	u := outcomes{}.update()
	for i := range size {
		u.Fleet.Members = append(u.Fleet.Members, fleet.Member{Name: fmt.Sprintf("node%05d", i)})
	}
	u.Render = func(m fleet.Member) (*fleet.Outcome, error) {
		o := *roles[m.Name[len(m.Name)-1]-'0']
		o.Pillar, o.Files = record(field{"password", text("secret-of-" + m.Name)}), slices.Clone(o.Files)
		o.Files[len(o.Files)-1].Contents = "id = " + m.Name + "\npassword = secret-of-" + m.Name + "\n"
		return &o, nil
	}
	return u
}

func BenchmarkSnapshot(b *testing.B) {
	for _, size := range []int{1000, 10_000} {
		u, dir := benchmarkFleet(size), b.TempDir()
		b.Run(fmt.Sprint("update/", size), func(b *testing.B) {
			for b.Loop() {
				must(u.Apply(b.Context(), b.TempDir()))
			}
		})
		b.Run(fmt.Sprint("compare/", size), func(b *testing.B) {
			must(u.Apply(b.Context(), dir))
			for b.Loop() {
				s := must(Open(dir))
				must(0, fleet.Each(b.Context(), u.Fleet.Members, func(m fleet.Member) (*fleet.Outcome, error) {
					before, _, err := s.pair(m.Name, must(u.Render(m)), u.digester)
					return before, err
				}, func(fleet.Member, *fleet.Outcome) error { return nil }))
				must(0, s.Close())
			}
		})
	}
}

package yamlio

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

var sampleEntries = []string{
	"%s: 0644\n", "%s:\n", "%s: [a, {b: c, d: é}]\n", "%s:\n- a\n- b: 1\n  c: 2.5\n", "%s: |+\n  text\n\n", "%s: >-\n  a\n  b\n# note\n",
	"%s: one\n  two\n", "%s: \"a\\n\n  b\"\n", "? %s\n: x\n", "'%s': u'x'\n", "%s: &x {a: 1, b: [2]}\n", "%s: *x\n", "%s:\n  <<: *x\n  b: 3\n",
	"<<: {%s: 1}\n", "%s: !!pairs [a: {b: 1}]\n", "%s: !aggregate [1]\n", "%s: {u'a': u'b:c'}\n", "  %s: 1\n", "- %s\n", "--- # %s\n",
	"%s:\n  a:\n  - b: 1\n    c: [2]\n  - d\n  e:\n    f: |\n      text\n    g: 1\n  h: 2\n", "  - %s\n", " %s: 1\n",
}

func sampleDocument(random *rand.Rand) string {
	var yaml strings.Builder
	for range 1 + random.IntN(5) {
		fmt.Fprintf(&yaml, sampleEntries[random.IntN(len(sampleEntries))], fmt.Sprint("k", random.IntN(30)))
	}
	return yaml.String()
}

// describeLoad spells out all that a caller could tell about a result, then spoils it.
func describeLoad(rt *value.Runtime, text *source.Text, data value.Value, err error) string {
	if err != nil {
		return err.Error()
	}
	var out strings.Builder
	seen := map[value.Value]int{}
	var walk func(value.Value)
	walk = func(v value.Value) {
		dict, isDict := v.(*value.Dict)
		items, isSequence := value.AsSequence(v)
		if !isDict && !isSequence {
			repr, _ := rt.Repr(v)
			fmt.Fprint(&out, repr, " ")
			return
		}
		if _, again := seen[v]; !again {
			seen[v] = len(seen)
			for i, item := range items {
				if list, isList := v.(*value.List); isList {
					fmt.Fprint(&out, list.OriginAt(i).Offset, list.OriginAt(i).Text == text)
				}
				walk(item)
			}
			for key, item := range dict.All() {
				fmt.Fprint(&out, dict.OriginOf(key).Offset, dict.OriginOf(key).Text == text)
				walk(key)
				walk(item)
			}
		}
		fmt.Fprint(&out, v.Type(), seen[v], " ")
	}
	walk(data)
	for v := range seen {
		switch v := v.(type) {
		case *value.Dict:
			v.Set(value.Str("spoilt"), value.None)
		case *value.List:
			clear(v.Items)
		}
	}
	return out.String()
}

// checkMemo loads a text often enough to fill the memo and then to hit it.
func checkMemo(t *testing.T, d *dialect.Dialect, loader Loader, yaml string) {
	t.Helper()
	rt, text := loadRuntime(d), textOf(yaml)
	fresh, err := loadAfresh(rt, text, loader.rules(d), nil)
	if err != nil && !source.Split(err)[0].Pos.Known() {
		t.Errorf("%s, loader %d, %q: %v has no place", d.Name, loader, yaml, err)
	}
	want := describeLoad(rt, text, fresh.data, err)
	for range 4 {
		text = textOf(yaml)
		data, err := Load(rt, text, loader)
		if got := describeLoad(rt, text, data, err); got != want {
			t.Errorf("%s, loader %d, %q:\n with the memo %s\n without it    %s", d.Name, loader, yaml, got, want)
		}
	}
}

func TestMemoChangesNoResult(t *testing.T) {
	var group sync.WaitGroup
	for range 3 {
		group.Go(func() {
			random := rand.New(rand.NewPCG(1, 2))
			for range 600 {
				checkMemo(t, dialect.All[random.IntN(len(dialect.All))], Loader(random.IntN(int(ownInput))), sampleDocument(random))
			}
		})
	}
	group.Wait()
}

// checkLoadsBack writes out whatever a text loads as, and loads that again.
func checkLoadsBack(t *testing.T, yaml string) {
	t.Helper()
	rt := loadRuntime(dialect.Safe)
	data, err := LoadString(rt, yaml, Stock)
	if err != nil {
		return
	}
	dumped, err := Dump(rt, data, DumpOptions{})
	if err != nil {
		t.Fatalf("%q: %v", yaml, err)
	}
	again, err := LoadString(rt, dumped, Stock)
	if err != nil {
		t.Fatalf("%q was written as %q: %v", yaml, dumped, err)
	}
	// Flow, unlike ==, takes NaN for itself and a pair for a list.
	want, _ := rt.Env.Flow(data)
	if got, _ := rt.Env.Flow(again); got != want {
		t.Errorf("%q is %s, but was written as %q, which is %s", yaml, want, dumped, got)
	}
}

func FuzzLoad(f *testing.F) {
	for i, entry := range sampleEntries {
		f.Add("a: 1\n"+fmt.Sprintf(entry, "b"), uint8(i), uint8(i/4))
	}
	f.Fuzz(func(t *testing.T, yaml string, release, loader uint8) {
		checkMemo(t, dialect.All[int(release)%len(dialect.All)], Loader(loader)%(ownInput+1), yaml)
		checkLoadsBack(t, yaml)
	})
}

package diff

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

func outcomeWithFile(text string) *fleet.Outcome {
	return &fleet.Outcome{
		States: []fleet.State{{ID: "f", Module: "file", Function: "managed", Arguments: &value.Dict{}}},
		Files:  []fleet.File{{Path: "/f", Contents: text, Text: source.Verbatim(&source.File{Path: "f", Text: text})}},
	}
}

func randomText(random *rand.Rand) string {
	lines := []string{"a\n", "b,\n", "b\n", "  a\n", "\n", "  \n", "c = 1\n", "c = 2\r\n", "}\n", "d", "\x00\n"}
	var text strings.Builder
	for range random.IntN(12) {
		text.WriteString(lines[random.IntN(len(lines)-min(random.IntN(30), 1))])
	}
	return text.String()
}

// Whatever the edits, files differ exactly when there is a difference, and none of their edits goes unshown.
func TestEveryEditHasACause(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		old, now := randomText(random), randomText(random)
		before, after := outcomeWithFile(old), outcomeWithFile(now)
		differences := (&Comparer{}).Compare(before, after)
		if (len(differences) > 0) != (old != now) {
			t.Fatalf("%q to %q: %d differences", old, now, len(differences))
		}
		for _, d := range differences {
			if change := d.change(secrets.New()); change.Diff == "" && !isBinary(old+now) {
				t.Fatalf("%q to %q: an empty diff", old, now)
			}
			if d.Kind == Whitespace && len(differences) == 1 && !differOnlyInSpace(old, now) {
				t.Fatalf("%q to %q is more than whitespace", old, now)
			}
		}
		text, run := newTextDiff(&before.Files[0], &after.Files[0]), &comparison{Comparer: &Comparer{}}
		var shown []lcs.Diff
		for _, group := range text.group(run.causesIn(text), func(cause textCause) textCause { return cause }) {
			shown = append(shown, group.edits...)
		}
		for _, edit := range text.edits {
			if !slices.Contains(shown, edit) {
				t.Fatalf("%q to %q: the edit %v is not shown", old, now, edit)
			}
		}
	}
}

func TestManyEditsAreNotMistakenForMoves(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var old, now strings.Builder
	for n := range 3000 {
		block := fmt.Sprintf("host %d {\n  port 80\n}\n\n", n)
		old.WriteString(block)
		now.WriteString([]string{block, strings.Replace(block, " {", "b {", 1), block + "extra\n"}[random.IntN(3)])
	}
	differences := (&Comparer{}).Compare(outcomeWithFile(old.String()), outcomeWithFile(now.String()))
	if len(differences) != 1 || differences[0].Kind != Changes || strings.Contains(differences[0].change(nil).Diff, "\n-  port") {
		t.Errorf("got %d differences, the first of which is %.400v", len(differences), differences[0].change(nil).Diff)
	}
}

func TestShufflesCoverWhatMoved(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 1000 {
		var matches []match
		for after, before := range random.Perm(random.IntN(8)) {
			matches = append(matches, match{before, after})
		}
		restored := slices.Clone(matches)
		for _, run := range shuffles(matches) {
			copy(restored[run[0].after:], inOrderBefore(run))
		}
		if !slices.Equal(restored, inOrderBefore(matches)) {
			t.Fatalf("undoing the runs of %v gives %v", matches, restored)
		}
	}
}

func BenchmarkLargeFile(b *testing.B) {
	var old, now strings.Builder
	for n := range 50_000 {
		fmt.Fprintf(&old, "host%d = ['a']\nport = 80\n", n)
		fmt.Fprintf(&now, "host%d = [u'a']\nport = 80\n", n)
	}
	before, after := outcomeWithFile(old.String()), outcomeWithFile(now.String())
	for b.Loop() {
		(&Comparer{}).Compare(before, after)[0].change(secrets.New())
	}
}

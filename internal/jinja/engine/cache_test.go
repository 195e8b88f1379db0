package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/source"
)

func TestTextFromOutsideTheRootsIsCachedWithinABudget(t *testing.T) {
	e := newHarness(dialect.Safe, nil)
	// A compiled template makes its sites once, so they tell whether it was compiled again.
	cached := func(text string) bool {
		var sites [2]*source.Site
		for i := range sites {
			e.files["main"] = &source.File{Path: "<string>", Text: text}
			sites[i] = e.mustRender(t).Pieces[0].Site
		}
		return sites[0] == sites[1]
	}
	if !cached("first") {
		t.Error("equal text was compiled twice")
	}
	for i := range 3 {
		cached(fmt.Sprint(i, strings.Repeat("x", 1<<20)))
	}
	if cached("last") || !cached("first") {
		t.Error("a full cache should keep what it has, and take no more")
	}
}

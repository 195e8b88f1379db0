package saltdata

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/format/yamlio"
	"github.com/saltrender/saltrender/internal/python/value"
)

func BenchmarkTraverse(b *testing.B) {
	rt := value.NewRuntime(b.Context(), dialect.Safe)
	data, inner := rt.NewDict(value.Plain), rt.NewDict(value.Ordered)
	data.Set(value.Str("nginx"), inner)
	inner.Set(value.Str("port"), value.Int(80))
	for _, path := range []value.Value{value.Str("nginx:port"), value.Str("nginx:lookup")} {
		b.Run(fmt.Sprint(path), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Traverse(rt, data, path, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// The shortcut that skips the YAML parser must never change what a word means.
func TestWordsThatReadAsThemselves(t *testing.T) {
	pieces := strings.Fields("a e x _ / @ - . 0 1 no On null inf : ~")
	random := rand.New(rand.NewPCG(3, 4))
	for round := range 3000 {
		rt := value.NewRuntime(t.Context(), dialect.All[round%3])
		var word string
		for range 1 + random.IntN(4) {
			word += pieces[random.IntN(len(pieces))]
		}
		if !readsAsItself(word) {
			continue
		}
		loaded, err := yamlio.LoadString(rt, word, yamlio.Argument)
		if text, _ := value.AsString(loaded); err == nil && text != word {
			t.Fatalf("%s: YAML reads %q as %v", rt.Name, word, loaded)
		}
	}
}

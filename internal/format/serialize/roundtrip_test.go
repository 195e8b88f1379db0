package serialize

import (
	"context"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/format/jsonio"
	"github.com/saltrender/saltrender/internal/format/yamlio"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

var awkwardParts = []string{
	" ", " ", "  ", "\n", "\n", "\t", "\r\n", ": ", " #", "- ", "?", ",", "[", "}", "&", "*", "!", "|", ">", "'", `"`, "%", `\`, "---",
	"word", "several plain words", "a-rather-long-name-without-any-space", "yes", "~", "0644", "089", "1e3", "22:22", "2020-02-29", "<<",
	"é", "日本", "\u00a0", "\u2028", "\ufeff", "🚀", "\x00", "\x1b",
}

func randomText(random *rand.Rand) value.Value {
	var text strings.Builder
	for range []int{0, 1, 1, 2, 3, 6, 30}[random.IntN(7)] {
		text.WriteString(awkwardParts[random.IntN(len(awkwardParts))])
	}
	return value.Str(text.String())
}

// randomData is a value that both YAML and JSON can hold.
func randomData(rt *value.Runtime, random *rand.Rand, depth int) value.Value {
	switch kind := random.IntN(10); {
	case depth > 0 && kind < 3:
		list := value.NewList()
		for range random.IntN(5) {
			list.Append(randomData(rt, random, depth-1))
		}
		if len(list.Items) > 0 && kind == 0 {
			list.Append(list.Items[0])
		}
		return list
	case depth > 0 && kind < 6:
		dict := rt.NewDict(value.Plain)
		for range random.IntN(5) {
			dict.Set(randomText(random), randomData(rt, random, depth-1))
		}
		return dict
	case kind == 6:
		scalars := []value.Value{value.None, value.Bool(true), value.Int(-40000), value.Float(1e-7), value.Float(1e22), value.Float(math.Inf(-1))}
		return scalars[random.IntN(len(scalars))]
	}
	return randomText(random)
}

// checkRoundTrips passes random values, each in a list, through a writer and a reader in every dialect.
func checkRoundTrips(t *testing.T, dump func(*value.Runtime, value.Value, *rand.Rand) (string, error),
	load func(*value.Runtime, *source.Text) (value.Value, error),
) {
	t.Helper()
	for _, d := range []*dialect.Dialect{dialect.Salt2017, dialect.Salt2018, dialect.Salt3007} {
		random := rand.New(rand.NewPCG(1, 2))
		for range 400 {
			rt := value.NewRuntime(context.Background(), d)
			data := value.NewList(randomData(rt, random, 3))
			text, err := dump(rt, data, random)
			if err != nil {
				t.Fatalf("%s: writing: %v", d.Name, err)
			}
			loaded, err := load(rt, &source.Text{String: text})
			if err != nil {
				t.Fatalf("%s: reading %q: %v", d.Name, text, err)
			}
			if equal, _ := rt.Equal(data, loaded); !equal {
				want, _ := rt.Repr(data)
				got, _ := rt.Repr(loaded)
				t.Fatalf("%s: %s\nwas written as %q\nand read as %s", d.Name, want, text, got)
			}
		}
	}
}

func loadWith(loader yamlio.Loader) func(*value.Runtime, *source.Text) (value.Value, error) {
	return func(rt *value.Runtime, text *source.Text) (value.Value, error) { return yamlio.Load(rt, text, loader) }
}

func TestReadableYAMLLoadsBack(t *testing.T) {
	checkRoundTrips(t, func(rt *value.Runtime, v value.Value, _ *rand.Rand) (string, error) {
		return yamlio.Dump(rt, v, yamlio.DumpOptions{})
	}, loadWith(yamlio.Filter))
}

func TestSaltsYAMLLoadsBack(t *testing.T) {
	checkRoundTrips(t, func(rt *value.Runtime, v value.Value, random *rand.Rand) (string, error) {
		return yamlio.Dump(rt, v, yamlio.DumpOptions{
			Dumper:  []yamlio.Dumper{yamlio.SafeDumper, yamlio.SerializerDumper, yamlio.YamlexDumper}[random.IntN(3)],
			Flow:    yamlio.FlowStyle(random.IntN(3)),
			Indent:  random.IntN(6),
			Width:   40 + random.IntN(60), // PyYAML spoils text that is indented beyond the width
			Unicode: random.IntN(2) == 0,
		})
	}, loadWith(yamlio.Stock))
}

func TestMsgpackLoadsBack(t *testing.T) {
	checkRoundTrips(t, func(rt *value.Runtime, v value.Value, _ *rand.Rand) (string, error) {
		return dumpText(rt, "msgpack", v)
	}, func(rt *value.Runtime, text *source.Text) (value.Value, error) {
		return Load(rt, "msgpack", rt.Binary(text.String), nil)
	})
}

func TestJSONLoadsBack(t *testing.T) {
	checkRoundTrips(t, func(rt *value.Runtime, v value.Value, random *rand.Rand) (string, error) {
		indent := []value.Value{nil, value.Int(0), value.Int(2)}[random.IntN(3)]
		return JSON(rt, v, jsonio.Options{SortKeys: random.IntN(2) == 0, ASCII: random.IntN(2) == 0, Indent: indent})
	}, jsonio.Load)
}

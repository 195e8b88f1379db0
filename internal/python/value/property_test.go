package value_test

import (
	"context"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/format/yamlio"
	"github.com/saltrender/saltrender/internal/python/value"
)

// generator makes random values for one dialect.
type generator struct {
	*rand.Rand
	rt *value.Runtime
}

func newGenerator(d *dialect.Dialect) generator {
	return generator{rand.New(rand.NewPCG(1, 2)), value.NewRuntime(context.Background(), d)}
}

func (g generator) text() string {
	pieces := []string{
		"a", "b", " ", "'", `"`, `\`, "\n", "\t", "\x00", "\x7f", "\u0085", "\u00a0", "\u2028", "\ufeff", "é", "🚀",
		": ", " #", ",", "[", "}", "~", "null", "yes", "010", "1e3", "u'", "&", "*", "<<",
	}
	text := ""
	for range g.IntN(5) {
		text += pieces[g.IntN(len(pieces))]
	}
	return text
}

func (g generator) integer() value.Value {
	n := new(big.Int).Lsh(big.NewInt(g.Int64N(9)-4), uint(g.IntN(4)*31))
	return value.FromBig(n.Add(n, big.NewInt(g.Int64N(7)-3)))
}

func (g generator) scalar() value.Value {
	switch g.IntN(7) {
	case 0:
		return value.None
	case 1:
		return value.Bool(g.IntN(2) == 0)
	case 2:
		return g.integer()
	case 3:
		return value.Float(float64(g.IntN(30)-10) * math.Pow10(g.IntN(50)-25))
	}
	return value.Str(g.text())
}

func (g generator) collection(depth int) value.Value {
	list, dict := value.NewList(), g.rt.NewDict(value.Plain)
	for range g.IntN(4) {
		item := g.scalar()
		if depth > 0 && g.IntN(3) == 0 {
			item = g.collection(depth - 1)
		}
		list.Append(item)
		dict.Set(g.scalar(), item)
	}
	if g.IntN(2) == 0 {
		return list
	}
	return dict
}

// must unwraps a result that cannot fail.
func must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

func TestDefaultDialectPrintsWhatLoadsBack(t *testing.T) {
	g := newGenerator(dialect.Safe)
	for range 3000 {
		original := g.collection(3)
		printed := must(g.rt.Env.Print(original, false))
		loaded, err := yamlio.LoadString(g.rt, "- "+printed, yamlio.SLS)
		want := value.NewList(original)
		if err != nil || must(g.rt.Env.Flow(loaded)) != must(g.rt.Env.Flow(want)) || !must(g.rt.Equal(loaded, want)) {
			t.Fatalf("%s did not load back: %v", printed, err)
		}
	}
}

func TestReprOfTextUnescapesToIt(t *testing.T) {
	g := newGenerator(dialect.Salt3007)
	for range 1000 {
		text := g.text()
		literal := must(g.rt.Repr(value.Str(text)))
		if got := must(g.rt.Unescape(literal[1 : len(literal)-1])); got != text {
			t.Fatalf("%s unescaped to %q, want %q", literal, got, text)
		}
	}
}

func TestCodecsDecodeWhatTheyEncode(t *testing.T) {
	g := newGenerator(dialect.Salt3007)
	for _, codec := range []string{"utf-8", "utf-8-sig", "utf-16", "UTF_16_BE", "utf-32", "unicode_escape"} {
		for range 200 {
			text := g.text()
			if got := must(g.rt.Decode(must(g.rt.Encode(text, codec, "")), codec, "")); got != text {
				t.Fatalf("%s turned %q into %q", codec, text, got)
			}
		}
	}
}

func TestQuotientAndRemainderRebuildTheDividend(t *testing.T) {
	for _, d := range dialect.All {
		g := newGenerator(d)
		operate := func(op value.Op, a, b value.Value) value.Value { return must(g.rt.Operate(op, a, b)) }
		for range 1000 {
			a, b := g.integer(), g.integer()
			if !value.Truthy(b) {
				continue
			}
			remainder := operate(value.Mod, a, b)
			rebuilt := operate(value.Add, operate(value.Mul, operate(value.FloorDiv, a, b), b), remainder)
			if !must(g.rt.Equal(rebuilt, a)) || value.AsBig(remainder).Sign()*value.AsBig(b).Sign() < 0 {
				t.Fatalf("%s: %v divided by %v leaves %v", d.Name, a, b, remainder)
			}
		}
	}
}

func TestSortIsStableAtEveryLength(t *testing.T) {
	g := newGenerator(dialect.Salt3007)
	for length := range 200 {
		keys, items := make([]value.Value, length), make([]value.Value, length)
		for i := range keys {
			keys[i], items[i] = value.Int(g.IntN(10)), value.Int(i)
		}
		direction := 1 - 2*(length%2)
		want := slices.SortedStableFunc(slices.Values(items), func(a, b value.Value) int {
			return direction * int(keys[a.(value.Int)].(value.Int)-keys[b.(value.Int)].(value.Int))
		})
		if err := g.rt.Sort(items, keys, direction < 0); err != nil || !slices.Equal(items, want) {
			t.Fatalf("sorted to %v, want %v: %v", items, want, err)
		}
	}
}

func TestDictAgreesWithAMapThroughAnyHistory(t *testing.T) {
	for _, d := range dialect.All {
		for _, kind := range []value.DictKind{value.Plain, value.Ordered} {
			g := newGenerator(d)
			dict, model := g.rt.NewDict(kind), map[value.Value]value.Value{}
			for step := range 5000 {
				key := value.Int(g.IntN(60) * 8)
				switch choice := g.IntN(10); {
				case choice < 5:
					dict.Set(key, value.Int(step))
					model[key] = value.Int(step)
				case choice < 8 || len(model) == 0:
					dict.Delete(key)
					delete(model, key)
				case choice == 8 && kind == value.Ordered:
					delete(model, must(g.rt.CallMethod(dict, "popitem", value.Bool(false))).(*value.Tuple).Items[0])
				default:
					delete(model, must(g.rt.CallMethod(dict, "popitem")).(*value.Tuple).Items[0])
				}
				if dict.Find(key) != model[key] || dict.Len() != len(model) || len(dict.Keys()) != len(model) {
					t.Fatalf("%s: %s differs from its model after step %d", d.Name, dict.Type(), step)
				}
			}
		}
	}
}

func TestCopiesKeepAliasesAndShareNothing(t *testing.T) {
	g := newGenerator(dialect.Salt2017)
	shared := value.NewList(value.Int(1))
	original := value.NewList(shared, value.NewTuple(shared))
	original.Append(original)
	for _, copied := range []value.Value{value.Clone(original), must(g.rt.DeepCopy(original))} {
		copied.(*value.List).Items[0].(*value.List).Append(value.Int(2))
		if got := must(g.rt.Repr(copied)); got != "[[1, 2], ([1, 2],), [...]]" || shared.Len() != 1 {
			t.Errorf("the changed copy is %s, and the original has %d items", got, shared.Len())
		}
	}
}

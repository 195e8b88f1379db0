package yamlio

import (
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
)

func TestSafeDumpTellsSimilarDataApart(t *testing.T) {
	for _, d := range dialect.All {
		rt := value.NewRuntime(t.Context(), d)
		dict := func(kind value.DictKind, keys ...string) *value.Dict {
			made := rt.NewDict(kind)
			for _, key := range keys {
				made.Set(value.Str(key), value.None)
			}
			return made
		}
		shared, wrapped, cycle := value.NewList(), dict(value.Plain, "b", "a"), value.NewList()
		wrapped.Wrapped = true
		cycle.Append(cycle)
		members := []value.Value{
			value.Int(1), value.Int(-1), value.Bool(true), value.Bool(false), value.Float(1), value.None, value.Str("1"),
			value.Str("é"), value.ByteStr("é"), value.ByteStr("\xff"), value.Markup("1"), value.Str(strings.Repeat("x", largestDescription)),
			shared, value.NewList(), value.NewTuple(), &value.List{Aggregated: true}, cycle, value.NewList(value.NewList()),
			dict(value.Plain), dict(value.Plain, "b", "a"), dict(value.Ordered, "b", "a"), dict(value.Ordered, "a", "b"), wrapped,
		}
		for _, flow := range []FlowStyle{BlockStyle, AllFlowStyle, BlockStyle} {
			for i, member := range members {
				data := value.NewList(shared, member)
				want, wantErr := Dump(rt, data, DumpOptions{Dumper: SafeDumper, Flow: flow, Unicode: d.Serializers.YAML.Unicode})
				if got, err := SafeDump(rt, data, flow); got != want || (err == nil) != (wantErr == nil) {
					t.Errorf("%s, member %d: got %.80q (%v), want %.80q (%v)", d.Name, i, got, err, want, wantErr)
				}
			}
		}
	}
}

package saltdata

import (
	"math/rand/v2"
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
)

// randomMap nests plain and ordered maps, some of them shared as YAML anchors would be.
func randomMap(rt *value.Runtime, random *rand.Rand, depth int, made *[]value.Value) *value.Dict {
	dict := rt.NewDict(value.DictKind(random.IntN(2)))
	for range random.IntN(7) {
		var v value.Value = value.Int(random.IntN(3))
		switch choice := random.IntN(6); {
		case choice < 3 && depth > 0:
			v = randomMap(rt, random, depth-1, made)
		case choice == 3:
			v = value.NewList(v, value.Int(random.IntN(3)))
		case choice == 4 && len(*made) > 0 && depth == 2:
			v = (*made)[random.IntN(len(*made))]
		}
		dict.Set(value.Str("aiqybjrz"[random.IntN(8):][:1]), v)
	}
	if depth == 0 {
		*made = append(*made, dict)
	}
	return dict
}

func TestMergeAllEqualsRepeatedMerge(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 1500 {
		rt := value.NewRuntime(t.Context(), dialect.All[round%3])
		strategy := Strategy{Name: []string{"recurse", "overwrite", "aggregate"}[random.IntN(3)], MergeLists: random.IntN(2) == 0}
		layers := make([]*value.Dict, 1+random.IntN(5))
		var want value.Value = rt.NewDict(value.Plain)
		for i := range layers {
			layers[i] = randomMap(rt, random, 2, new([]value.Value))
			var err error
			if want, err = Merge(rt, want, value.Clone(layers[i]), strategy); err != nil {
				t.Fatal(err)
			}
		}
		got, err := MergeAll(rt, rt.NewDict(value.Plain), layers, strategy)
		if err != nil {
			t.Fatal(err)
		}
		gotText, _ := rt.Repr(got)
		if wantText, _ := rt.Repr(want); gotText != wantText {
			t.Fatalf("round %d, %s, %+v:\n got %s\nwant %s", round, rt.Name, strategy, gotText, wantText)
		}
	}
}

func TestDataThatContainsItselfMeetsTheDepthLimit(t *testing.T) {
	rt := value.NewRuntime(t.Context(), dialect.Salt2018)
	loop := rt.NewDict(value.Plain)
	loop.Set(value.Str("a"), loop)
	_, updating := Update(rt, loop, loop, UpdateOptions{})
	_, decoding := convert.Decode(rt, loop, convert.Conversion{})
	for i, err := range []error{updating, decoding} {
		if !convert.Refused(err) {
			t.Errorf("call %d gave %v, want a limit", i, err)
		}
	}
}

func TestMembersAgreeWithTheInOperator(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	rt := value.NewRuntime(t.Context(), dialect.Salt2018)
	members, _ := NewMembers(rt, nil)
	repeats := 0
	for range 500 {
		item := randomMap(rt, random, random.IntN(2), new([]value.Value))
		got, err := members.Has(item)
		if want, _ := rt.Contains(&members.List, item); got != want || err != nil {
			t.Fatalf("Has(%v) = %v, %v; want %v", item, got, err, want)
		}
		if got {
			repeats++
		}
		if err := members.Add(item); err != nil {
			t.Fatal(err)
		}
	}
	if repeats == 0 {
		t.Error("no item came twice")
	}
}

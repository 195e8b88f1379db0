package value

import "testing"

func nestedData() (data *Dict, inner *List) {
	data, inner = &Dict{}, NewList(Int(1))
	data.Set(Str("a"), inner)
	data.Set(Str("alias"), inner)
	data.Set(Str("b"), NewList(Int(2)))
	data.Set(Str("self"), data)
	return data, inner
}

func TestStencilCopiesAreSeparate(t *testing.T) {
	data, inner := nestedData()
	stencil := NewStencil(nil, data)
	inner.Append(Int(7))
	first, second := stencil.Copy(nil)[0].(*Dict), stencil.Copy(nil)[0].(*Dict)
	first.Get("a").(*List).Append(Int(3))
	first.Set(Str("new"), None)
	for d, want := range map[*Dict]string{first: "[1, 3][1, 3][2]", second: "[1][1][2]"} {
		if got := Show(d.Get("a")) + Show(d.Get("alias")) + Show(d.Get("b")); got != want || d.Get("self") != Value(d) {
			t.Errorf("a copy has %s, want %s", got, want)
		}
	}
	if second.Get("new") != nil || NewStencil(nil, NewList(NewTuple())) != nil {
		t.Error("copies share a map, or would share a tuple")
	}
}

func TestCheckpointSeesEachChange(t *testing.T) {
	for i, change := range []func(*Dict, *List){
		func(_ *Dict, l *List) { l.Items[0] = Int(2) },
		func(_ *Dict, l *List) { l.Append(None) },
		func(d *Dict, _ *List) { d.Delete(Str("b")) },
		func(d *Dict, _ *List) { d.Set(Str("a"), NewList(Int(1))) },
		func(d *Dict, _ *List) { d.Wrapped = true },
		func(d *Dict, _ *List) { d.Clear() },
	} {
		data, inner := nestedData()
		roots := []*Dict{data}
		checkpoint := NewCheckpoint(roots, 100)
		if !checkpoint.Describes(roots) || !checkpoint.Holds(inner) || NewCheckpoint(roots, 3) != nil {
			t.Fatal("it does not describe the data as it is, or takes more than it may")
		}
		change(data, inner)
		if checkpoint.Describes(roots) {
			t.Errorf("change %d goes unseen", i)
		}
	}
}

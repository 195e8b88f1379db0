package value

// ViewPart is what a view shows of each entry.
type ViewPart uint8

// The three views of a dict.
const (
	ViewKeys ViewPart = iota
	ViewValues
	ViewItems
)

func (p ViewPart) String() string { return [...]string{"keys", "values", "items"}[p] }

func (p ViewPart) of(e *entry) Value {
	switch p {
	case ViewKeys:
		return e.key
	case ViewValues:
		return e.value
	}
	return Pair(e.key, e.value)
}

// DictView is a live view of a dict, as keys, values and items give in Python 3.
type DictView struct {
	Dict *Dict
	Part ViewPart
}

// View is a live view of the dict.
func (d *Dict) View(part ViewPart) *DictView { return &DictView{Dict: d, Part: part} }

func (v *DictView) Type() string {
	if v.Dict.Kind == Plain {
		return "dict_" + v.Part.String()
	}
	return "odict_" + v.Part.String()
}

func (v *DictView) Len() int { return v.Dict.Len() }

func (v *DictView) Iterate() Iterator {
	return &dictIterator{dict: v.Dict, size: v.Dict.live, part: v.Part}
}

// Collect is a new slice of what the view shows now.
func (v *DictView) Collect() []Value {
	d := v.Dict
	items := make([]Value, 0, d.live)
	var pairs []pair // one allocation for them all
	if v.Part == ViewItems {
		pairs = make([]pair, d.live)
	}
	for e, cursor := d.advance(0, d.InHashOrder()); e != nil; e, cursor = d.advance(cursor, d.InHashOrder()) {
		if pairs != nil {
			items = append(items, pairs[len(items)].fill(e.key, e.value))
		} else {
			items = append(items, v.Part.of(e))
		}
	}
	return items
}

func (v *DictView) Contains(rt *Runtime, member Value) (bool, error) {
	switch v.Part {
	case ViewKeys:
		return rt.Contains(v.Dict, member)
	case ViewValues:
		return rt.yields(v, member)
	}
	item, ok := member.(*Tuple)
	if !ok || len(item.Items) != 2 {
		return false, nil
	}
	if found, err := rt.Contains(v.Dict, item.Items[0]); !found || err != nil {
		return false, err
	}
	return rt.sameOrEqual(v.Dict.Find(item.Items[0]), item.Items[1])
}

type dictIterator struct {
	dict         *Dict
	size, cursor int
	part         ViewPart
}

func (it *dictIterator) Next() (Value, error) {
	if it.dict.live != it.size {
		return nil, RuntimeError.New("dictionary changed size during iteration")
	}
	e, cursor := it.dict.advance(it.cursor, it.dict.InHashOrder())
	it.cursor = cursor
	if e == nil {
		return nil, nil
	}
	return it.part.of(e), nil
}

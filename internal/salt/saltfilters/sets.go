package saltfilters

import (
	"github.com/saltrender/saltrender/internal/jinja/builtins"
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
)

// saltSetFilters treat a list as a set or as a series of numbers.
func saltSetFilters() []value.Builtin {
	two := value.Params{"lst1", "lst2"}
	return []value.Builtin{
		builtins.Define("unique", saltUnique, "values"),
		builtins.Define("union", saltSetOperation("union", saltListUnion), two...),
		builtins.Define("intersect", saltSetOperation("intersection", saltListIntersection), two...),
		builtins.Define("difference", saltSetOperation("difference", saltListDifference), two...),
		builtins.Define("symmetric_difference", saltSetOperation("symmetric_difference", saltListEitherOnly), two...),
		builtins.Define("min", saltExtreme(value.Lt), "obj"),
		builtins.Define("max", saltExtreme(value.Gt), "obj"),
		builtins.Define("avg", saltAverage, "lst"),
	}
}

// saltHashable is Salt's test for what is not a list. It looks at the class, not at the content.
func saltHashable(rt *value.Runtime, v value.Value) bool {
	switch v := v.(type) {
	case *value.Tuple, *value.Range, *value.Undefined:
		return true
	case *value.DictView:
		return v.Part == value.ViewValues
	case *value.Dict:
		return v.Kind == value.Ordered && rt.SaltFilters.OrderedMapsHash
	}
	return value.CheckKey(v) == nil
}

// saltKeep lists the items that are in other, or else those that are not.
func saltKeep(rt *value.Runtime, items, other value.Value, inOther bool) (*value.List, error) {
	has := func(item value.Value) (bool, error) { return rt.Contains(other, item) }
	if sequence, ok := value.AsSequence(other); ok {
		members, err := saltdata.NewMembers(rt, sequence)
		if err != nil {
			return nil, err
		}
		has = members.Has
	}
	return saltMap(rt, items, func(item value.Value) (value.Value, error) {
		if found, err := has(item); found != inOther || err != nil {
			return nil, err
		}
		return item, nil
	})
}

func saltUnique(rt *value.Runtime, args value.Args) (value.Value, error) {
	if saltHashable(rt, args.At(0)) {
		return rt.ToSet(args.At(0))
	}
	distinct, err := saltFirstOfEach(rt, args.At(0))
	return value.Inherit(distinct, args.At(0)), err
}

func saltFirstOfEach(rt *value.Runtime, items value.Value) (value.Value, error) {
	seen, _ := saltdata.NewMembers(rt, nil)
	return &seen.List, saltEach(rt, items, func(item value.Value) error {
		if repeated, err := seen.Has(item); repeated || err != nil {
			return err
		}
		return seen.Add(item)
	})
}

type saltListOperation func(rt *value.Runtime, a, b value.Value) (value.Value, error)

// saltSetOperation works on sets if neither operand is a list or a map, and on lists otherwise.
func saltSetOperation(method string, onLists saltListOperation) builtins.Body {
	return func(rt *value.Runtime, args value.Args) (value.Value, error) {
		a, b := args.At(0), args.At(1)
		if !saltHashable(rt, a) || !saltHashable(rt, b) {
			distinct, err := saltDistinct(rt, onLists, a, b)
			return value.Inherit(distinct, a, b), err
		}
		first, err := rt.ToSet(a)
		if err != nil {
			return nil, err
		}
		second, err := rt.ToSet(b)
		if err != nil {
			return nil, err
		}
		return rt.CallMethod(first, method, second)
	}
}

// saltDistinct runs an operation on lists and drops the repeats from its result.
func saltDistinct(rt *value.Runtime, operation saltListOperation, a, b value.Value) (value.Value, error) {
	list, err := operation(rt, a, b)
	if err != nil {
		return nil, err
	}
	if !rt.SaltFilters.ListsInSetOrder {
		return saltFirstOfEach(rt, list)
	}
	set, err := rt.ToSet(list)
	if err != nil {
		return nil, err
	}
	return value.NewList(set.Items()...), nil
}

func saltListUnion(rt *value.Runtime, a, b value.Value) (value.Value, error) {
	return rt.Operate(value.Add, a, b)
}

func saltListIntersection(rt *value.Runtime, a, b value.Value) (value.Value, error) {
	return saltKeep(rt, a, b, true)
}

func saltListDifference(rt *value.Runtime, a, b value.Value) (value.Value, error) {
	return saltKeep(rt, a, b, false)
}

func saltListEitherOnly(rt *value.Runtime, a, b value.Value) (value.Value, error) {
	either, err := saltDistinct(rt, saltListUnion, a, b)
	if err != nil {
		return nil, err
	}
	both, err := saltListIntersection(rt, a, b)
	if err != nil {
		return nil, err
	}
	return saltKeep(rt, either, both, false)
}

func saltExtreme(beats value.Op) builtins.Body {
	return func(rt *value.Runtime, args value.Args) (value.Value, error) {
		items, err := rt.Collect(args.At(0))
		if err != nil {
			return nil, err
		}
		if len(items) == 0 {
			return nil, value.ValueError.New("an empty sequence has no least or greatest item")
		}
		return convert.Extreme(rt, beats, items, items)
	}
}

func saltAverage(rt *value.Runtime, args value.Args) (value.Value, error) {
	if saltHashable(rt, args.At(0)) {
		return rt.ToFloat(args.At(0))
	}
	items, err := rt.Collect(args.At(0))
	if err != nil {
		return nil, err
	}
	total, err := convert.Sum(rt, value.Int(0), items)
	if err != nil {
		return nil, err
	}
	division := value.Div
	if _, fractional := total.(value.Float); rt.SaltFilters.AverageTruncates && !fractional {
		division = value.FloorDiv
	}
	mean, err := rt.Operate(division, total, value.Int(len(items)))
	if err != nil {
		return nil, err
	}
	return rt.ToFloat(mean)
}

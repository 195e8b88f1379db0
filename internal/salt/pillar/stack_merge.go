package pillar

import (
	"cmp"
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// strategyKey chooses, in a stack's map or in the first item of its list, how that is merged.
const strategyKey = value.Str("__")

var stackStrategies = []string{"overwrite", "merge-first", "merge-last", "remove"}

// stackStrategy reads the choice in a map, and takes it out.
func (c *compiler) stackStrategy(chooser *value.Dict) (string, error) {
	pos, chosen := chooser.PosOf(strategyKey), chooser.Delete(strategyKey)
	if chosen == nil {
		return "merge-last", nil
	}
	name, _ := value.AsString(chosen)
	if !slices.Contains(stackStrategies, name) {
		known, _ := c.rt.Repr(value.NewTuple(value.ListOf(stackStrategies, c.literal).Items...))
		return "", source.Place(pos, value.SaltError.New(`Unknown strategy "%s", should be one of %s`, value.Show(chosen), known))
	}
	return name, nil
}

// mergeStackMap changes stack, and takes over layer.
func (c *compiler) mergeStackMap(stack, layer *value.Dict) (*value.Dict, error) {
	if err := c.rt.Budget.Enter(); err != nil {
		return nil, err
	}
	defer c.rt.Budget.Leave()
	strategy, err := c.stackStrategy(layer)
	if err != nil || strategy == "overwrite" {
		return layer, cmp.Or(err, c.dropStrategies(layer))
	}
	for _, key := range layer.Keys() {
		if strategy == "remove" {
			stack.Delete(key)
			continue
		}
		under, over := stack.Entry(key), layer.Entry(key)
		if strategy == "merge-first" && under.Value != nil {
			under, over, err = over, under, c.dropStrategies(over.Value)
		}
		if err == nil {
			over.Value, err = c.mergeStackValue(under.Value, over.Value)
		}
		if err != nil {
			return nil, err
		}
		stack.Put(over)
	}
	return stack, nil
}

func (c *compiler) mergeStackValue(under, over value.Value) (value.Value, error) {
	switch over := over.(type) {
	case *value.Dict:
		if under, alike := under.(*value.Dict); alike {
			return c.mergeStackMap(under, over)
		}
	case *value.List:
		if under, alike := under.(*value.List); alike {
			return c.mergeStackList(under, over)
		}
	}
	return over, c.dropStrategies(over)
}

func (c *compiler) mergeStackList(stack, layer *value.List) (value.Value, error) {
	strategy, err := c.stackStrategy(takeChooser(layer).Clone())
	merged := value.NewList()
	switch strategy {
	case "overwrite":
		return layer, nil
	case "merge-first":
		merged.Extend(layer)
		merged.Extend(stack)
	case "merge-last":
		merged.Extend(stack)
		merged.Extend(layer)
	case "remove":
		for i, item := range stack.Items {
			removed, err := c.rt.Contains(layer, item)
			if err != nil {
				return nil, err
			}
			if !removed {
				merged.AppendAt(item, stack.OriginAt(i))
			}
		}
	}
	return merged, err
}

// takeChooser takes out a list's first item if that chooses a strategy. Otherwise it gives an empty map.
func takeChooser(list *value.List) *value.Dict {
	if list.Len() > 0 {
		if first, _ := list.Items[0].(*value.Dict); first.Find(strategyKey) != nil {
			whole := list.Clone()
			list.Fill(nil, nil)
			for i := 1; i < whole.Len(); i++ {
				list.AppendAt(whole.Items[i], whole.OriginAt(i))
			}
			return first
		}
	}
	return &value.Dict{}
}

// dropStrategies takes the choices out of data that has nothing to merge with.
func (c *compiler) dropStrategies(data value.Value) error {
	switch data := data.(type) {
	case *value.List:
		takeChooser(data)
	case *value.Dict:
		if err := c.rt.Budget.Enter(); err != nil {
			return err
		}
		defer c.rt.Budget.Leave()
		data.Delete(strategyKey)
		for _, v := range data.All() {
			if err := c.dropStrategies(v); err != nil {
				return err
			}
		}
	}
	return nil
}

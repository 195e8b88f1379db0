package highstate

import (
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
)

// extendableCopy copies as much of the high data as an extension can change: the IDs, their lists of
// arguments and their lists of requisites. The values of other arguments, which are the bulk, are shared.
func (j *job) extendableCopy(high *value.Dict) *value.Dict {
	c := spineCopier{job: j, lists: make(map[*value.List]*value.List, high.Len()), bodies: make(map[*value.Dict]*value.Dict, high.Len())}
	copied := dictOf(c.states(high))
	if listed := itemsOf(high.Get(extendKey)); listed != nil {
		extensions := value.NewList()
		for _, extension := range listed {
			extensions.Append(c.states(extension))
		}
		copied.Set(value.Str(extendKey), extensions)
	}
	return copied
}

// spineCopier keeps YAML's aliases, through which extending one state also changes another.
type spineCopier struct {
	*job
	lists  map[*value.List]*value.List
	bodies map[*value.Dict]*value.Dict
}

func (c spineCopier) states(byID value.Value) value.Value {
	if dictOf(byID) == nil {
		return byID
	}
	copied := dictOf(byID).Clone()
	copied.ReplaceValues(c.body)
	return copied
}

func (c spineCopier) body(v value.Value) value.Value {
	body := dictOf(v)
	if body == nil {
		return v
	}
	if c.bodies[body] == nil {
		c.bodies[body] = body.Clone()
		c.bodies[body].ReplaceValues(c.list)
	}
	return c.bodies[body]
}

// list copies a list of arguments or of requisites.
func (c spineCopier) list(v value.Value) value.Value {
	list, isList := v.(*value.List)
	if !isList {
		return v
	}
	if known := c.lists[list]; known != nil {
		return known
	}
	copied := list.WithItems(slices.Clone(list.Items))
	c.lists[list] = copied
	for i, argument := range list.Items {
		if key, _ := firstPair(argument); c.accumulates(textOf(key)) {
			copied.Items[i] = c.body(argument)
		}
	}
	return copied
}

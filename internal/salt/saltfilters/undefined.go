package saltfilters

import (
	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/jinja/builtins"
	"github.com/saltrender/saltrender/internal/python/value"
)

// spreadingUndefined makes each filter give the undefined value that its input holds, in the releases that do so.
func spreadingUndefined(d *dialect.Dialect, family []value.Builtin) []value.Builtin {
	if !d.Serializers.UndefinedSpreads {
		return family
	}
	for i, filter := range family {
		family[i].Run = func(rt *value.Runtime, args value.Args) (value.Value, error) {
			if undefined := undefinedIn(args.At(0), map[value.Value]bool{}); undefined != nil {
				return undefined, nil
			}
			return filter.Run(rt, args)
		}
	}
	return family
}

func undefinedIn(v value.Value, seen map[value.Value]bool) *value.Undefined {
	members, _ := value.AsSequence(v)
	switch v := v.(type) {
	case *value.Undefined:
		return builtins.Either(v.Lenient, nil, v)
	case *value.Dict:
		members = v.View(value.ViewValues).Collect()
	}
	if len(members) == 0 || seen[v] {
		return nil
	}
	seen[v] = true
	for _, member := range members {
		if undefined := undefinedIn(member, seen); undefined != nil {
			return undefined
		}
	}
	return nil
}

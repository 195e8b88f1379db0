package govalue

import (
	"math/big"
	"reflect"

	"github.com/saltrender/saltrender/internal/python/value"
)

// To is a copy of a template's value as nil, bool, int, *big.Int, float64, string, []byte, time.Time,
// []any, map[string]any, or map[any]any if a key is not a string.
func To(rt *value.Runtime, v value.Value) (any, error) {
	if err := rt.Budget.Enter(); err != nil {
		return nil, err
	}
	defer rt.Budget.Leave()
	if text, ok := value.AsString(v); ok {
		return text, nil
	}
	switch v := value.Bare(v).(type) {
	case value.NoneType:
		return nil, nil
	case *value.Undefined:
		return nil, v.FailIfStrict()
	case value.Bool:
		return bool(v), nil
	case value.Int:
		return int(v), nil
	case *value.BigInt:
		return new(big.Int).Set(v.Int), nil
	case value.Float:
		return float64(v), nil
	case value.Bytes:
		return []byte(v), nil
	case *value.Date:
		return v.Time, nil
	case *value.DateTime:
		return v.Time, nil
	case *value.Dict:
		return toMap(rt, v)
	case value.Iterable:
		return toSlice(rt, v)
	}
	return nil, value.TypeError.New("a '%s' object cannot be given to Go code", rt.TypeName(v))
}

func toSlice(rt *value.Runtime, v value.Value) (any, error) {
	items, err := rt.Collect(v)
	if err != nil {
		return nil, err
	}
	converted := make([]any, len(items))
	for i, item := range items {
		if converted[i], err = To(rt, item); err != nil {
			return nil, err
		}
	}
	return converted, nil
}

func toMap(rt *value.Runtime, dict *value.Dict) (any, error) {
	byName, byKey := make(map[string]any, dict.Len()), map[any]any{}
	for key, v := range dict.All() {
		content, err := To(rt, v)
		if err != nil {
			return nil, err
		}
		if name, ok := value.AsString(key); ok {
			byName[name] = content
			continue
		}
		converted, err := To(rt, key)
		if err != nil {
			return nil, err
		}
		if converted != nil && !reflect.TypeOf(converted).Comparable() {
			return nil, value.TypeError.New("a '%s' cannot be the key of a Go map", rt.TypeName(key))
		}
		byKey[converted] = content
	}
	if len(byKey) == 0 {
		return byName, nil
	}
	for name, content := range byName {
		byKey[name] = content
	}
	return byKey, nil
}

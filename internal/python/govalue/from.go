// Package govalue converts between a program's Go values and the values of templates.
package govalue

import (
	"cmp"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/saltrender/saltrender/internal/python/value"
)

// wrapper is a box around a Go value, such as pongo2's.
type wrapper interface{ Interface() any }

// From is a copy of a Go value for a template. A map's keys are sorted, and a struct is a map of its exported fields.
func From(rt *value.Runtime, data any) (value.Value, error) {
	if err := rt.Budget.Enter(); err != nil {
		return nil, err
	}
	defer rt.Budget.Leave()
	v := reflect.ValueOf(data)
	if data == nil || v.Kind() == reflect.Pointer && v.IsNil() {
		return value.None, nil
	}
	switch data := data.(type) {
	case wrapper:
		return From(rt, data.Interface())
	case []byte:
		return rt.Binary(string(data)), nil
	case *big.Int:
		return value.FromBig(new(big.Int).Set(data)), nil
	case time.Time:
		_, offset := data.Zone()
		return value.NewDateTime(data.Year(), int(data.Month()), data.Day(),
			data.Hour(), data.Minute(), data.Second(), data.Nanosecond()/1000, time.FixedZone("", offset))
	}
	return fromKind(rt, v)
}

func fromKind(rt *value.Runtime, v reflect.Value) (value.Value, error) {
	switch {
	case v.CanInt():
		return value.Int(v.Int()), nil
	case v.CanUint():
		return value.FromBig(new(big.Int).SetUint64(v.Uint())), nil
	case v.CanFloat():
		return value.Float(v.Float()), nil
	}
	switch v.Kind() {
	case reflect.Bool:
		return value.Bool(v.Bool()), nil
	case reflect.String:
		if !utf8.ValidString(v.String()) {
			return rt.Binary(v.String()), nil
		}
		return rt.NativeIfASCII(v.String()), nil
	case reflect.Pointer:
		return From(rt, v.Elem().Interface())
	case reflect.Slice, reflect.Array:
		return fromSequence(rt, v)
	case reflect.Map:
		return fromMap(rt, v)
	case reflect.Struct:
		return fromStruct(rt, v)
	}
	return nil, value.TypeError.New("a Go %s cannot be used in a template", v.Type())
}

func fromSequence(rt *value.Runtime, v reflect.Value) (value.Value, error) {
	items := make([]value.Value, v.Len())
	for i := range items {
		var err error
		if items[i], err = From(rt, v.Index(i).Interface()); err != nil {
			return nil, err
		}
	}
	return value.NewList(items...), nil
}

type field struct{ key, content any }

func fromMap(rt *value.Runtime, v reflect.Value) (value.Value, error) {
	fields := make([]field, 0, v.Len())
	for key, content := range v.Seq2() {
		fields = append(fields, field{key.Interface(), content.Interface()})
	}
	slices.SortFunc(fields, func(a, b field) int { return compareKeys(a.key, b.key) })
	return fromFields(rt, fields)
}

// compareKeys puts integers in their order, before other keys in the order of their text.
func compareKeys(a, b any) int {
	x, y := reflect.ValueOf(a), reflect.ValueOf(b)
	switch {
	case x.CanInt() && y.CanInt():
		return cmp.Compare(x.Int(), y.Int())
	case x.CanInt():
		return -1
	case y.CanInt():
		return 1
	}
	return cmp.Or(cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)), cmp.Compare(x.Kind(), y.Kind()))
}

func fromStruct(rt *value.Runtime, v reflect.Value) (value.Value, error) {
	var fields []field
	for _, declared := range reflect.VisibleFields(v.Type()) {
		// A field promoted through a nil pointer is absent.
		if content, err := v.FieldByIndexErr(declared.Index); err == nil && content.CanInterface() && !declared.Anonymous {
			fields = append(fields, field{declared.Name, content.Interface()})
		}
	}
	return fromFields(rt, fields)
}

func fromFields(rt *value.Runtime, fields []field) (value.Value, error) {
	dict := rt.NewDict(value.Plain)
	for _, f := range fields {
		key, err := From(rt, f.key)
		if err == nil {
			err = value.CheckKey(key)
		}
		if err != nil {
			return nil, err
		}
		content, err := From(rt, f.content)
		if err != nil {
			return nil, err
		}
		dict.Set(key, content)
	}
	return dict, nil
}

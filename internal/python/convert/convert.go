// Package convert is the conversions of text, numbers and paths that Salt's code, its filters and its formats share.
package convert

import (
	"cmp"

	"github.com/saltrender/saltrender/internal/python/value"
)

// Conversion is the options of Decode and Encode.
type Conversion struct {
	Encoding      string // UTF-8 if empty
	Errors        string // strict if empty
	Keep          bool   // leave a string that cannot be converted
	KeepDictClass bool   // otherwise every map becomes a plain dict
	KeepTuples    bool   // otherwise every tuple becomes a list
	SkipTuples    bool   // leave a tuple and its content as they are
	ToStr         bool   // Decode makes the native str, which on Python 2 is bytes
}

// Decode copies data with its byte strings as text.
func Decode(rt *value.Runtime, data value.Value, options Conversion) (value.Value, error) {
	c := converter{rt: rt, Conversion: options, toBytes: options.ToStr && rt.Python.ByteStrings, decoding: true}
	return c.convert(data)
}

// Encode copies data with its text as byte strings.
func Encode(rt *value.Runtime, data value.Value, options Conversion) (value.Value, error) {
	c := converter{rt: rt, Conversion: options, toBytes: true}
	return c.convert(data)
}

type converter struct {
	rt *value.Runtime
	Conversion
	toBytes, decoding bool
	open              []value.Value // the collections being converted
}

func (c *converter) convert(data value.Value) (value.Value, error) {
	switch data.(type) {
	case *value.Dict, *value.List:
	case *value.Tuple:
		if c.SkipTuples {
			return data, nil
		}
	default:
		return c.scalar(data)
	}
	if c.rt.Functions.ConversionsFlatten {
		for _, outer := range c.open {
			if outer == data {
				return value.None, nil
			}
		}
	}
	if err := c.rt.Budget.Enter(); err != nil {
		return nil, err
	}
	c.open = append(c.open, data)
	defer func() {
		c.open = c.open[:len(c.open)-1]
		c.rt.Budget.Leave()
	}()
	if dict, ok := data.(*value.Dict); ok {
		return c.dict(dict)
	}
	return c.sequence(data)
}

func (c *converter) dict(dict *value.Dict) (value.Value, error) {
	kind := value.Plain
	if c.KeepDictClass && !c.rt.Functions.ConversionsFlatten {
		kind = dict.Kind
	}
	converted := c.rt.NewDict(kind)
	converted.Reserve(dict.Len())
	for e := range dict.Entries() {
		key, err := c.convert(e.Key)
		if err == nil {
			err = value.CheckKey(key)
		}
		if err == nil {
			e.Value, err = c.convert(e.Value)
		}
		if err != nil {
			return nil, err
		}
		converted.SetAt(key, e.Value, e.Origin)
	}
	return converted, nil
}

func (c *converter) sequence(data value.Value) (value.Value, error) {
	items, _ := value.AsSequence(data)
	converted := make([]value.Value, len(items))
	for i, item := range items {
		var err error
		if converted[i], err = c.convert(item); err != nil {
			return nil, err
		}
	}
	if list, isList := data.(*value.List); isList {
		return list.WithItems(converted), nil
	}
	if c.KeepTuples {
		return value.NewTuple(converted...), nil
	}
	return value.NewList(converted...), nil
}

func (c *converter) scalar(data value.Value) (value.Value, error) {
	if err := c.rt.Budget.Step(); err != nil {
		return nil, err
	}
	switch v := value.Bare(data).(type) {
	case value.Str:
		return c.encode(data, string(v))
	case value.Markup:
		return c.encode(data, string(v))
	case value.ByteStr:
		return c.decode(data, string(v))
	case value.Bytes:
		return c.decode(data, string(v))
	case *value.DateTime:
		if c.decoding && c.rt.Functions.ConversionsFlatten {
			return c.rt.CallMethod(v, "isoformat")
		}
	}
	return data, nil
}

func (c *converter) encode(original value.Value, text string) (value.Value, error) {
	if !c.toBytes {
		return original, nil
	}
	if c.Encoding == "" && c.Errors == "" {
		data, err := c.rt.UTF8(text)
		return c.orKept(c.rt.Binary(data), original, err)
	}
	data, err := c.rt.Encode(text, cmp.Or(c.Encoding, "utf-8"), cmp.Or(c.Errors, "strict"))
	return c.orKept(c.rt.Binary(data), original, err)
}

func (c *converter) decode(original value.Value, data string) (value.Value, error) {
	if c.toBytes {
		return original, nil
	}
	text, err := c.rt.Decode(data, cmp.Or(c.Encoding, "utf-8"), cmp.Or(c.Errors, "strict"))
	return c.orKept(value.Str(text), original, err)
}

func (c *converter) orKept(converted, original value.Value, err error) (value.Value, error) {
	switch {
	case err == nil:
		return converted, nil
	case c.Keep && value.Caught(err, value.UnicodeError):
		return original, nil
	}
	return nil, err
}

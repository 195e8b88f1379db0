// Package wire is what becomes of data that msgpack carries between a master and a minion.
package wire

import (
	"time"
	"unicode/utf8"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// Carry is a copy of data as the runtime's release receives it from the sender's. Maps become plain dicts and
// tuples lists, nothing is shared any more, and strings lose their kind: Python 2 gets bytes, and Python 3 text.
// It fails with a TypeError on what the sender cannot pack.
func Carry(rt *value.Runtime, sender *dialect.Dialect, data value.Value) (value.Value, error) {
	c := carrier{rt: rt, sender: &sender.Master}
	carried, err := c.carry(data)
	if c.overflowed && c.sender.OverflowSpoilsLongs {
		c.longsAsText = true
		return c.carry(data)
	}
	return carried, err
}

// CarryMap is Carry for a map.
func CarryMap(rt *value.Runtime, sender *dialect.Dialect, data *value.Dict) (*value.Dict, error) {
	carried, err := Carry(rt, sender, data)
	dict, _ := carried.(*value.Dict)
	return dict, err
}

type carrier struct {
	rt                      *value.Runtime
	sender                  *dialect.Master
	overflowed, longsAsText bool
}

func (c *carrier) carry(data value.Value) (value.Value, error) {
	data = value.Bare(data)
	switch v := data.(type) {
	case value.NoneType, value.Bool, value.Int, value.Float:
		return data, nil
	case value.Str:
		if !c.rt.Python.ByteStrings {
			return data, nil
		}
		return c.text(string(v)), nil
	case value.Markup:
		return c.text(string(v)), nil
	case value.ByteStr:
		return c.text(string(v)), nil
	case value.Bytes:
		return c.text(string(v)), nil
	case *value.BigInt:
		return c.integer(v), nil
	case *value.Dict:
		return c.dict(v)
	case *value.List:
		items, err := c.items(v.Items)
		return v.WithItems(items), err
	case *value.Tuple, *value.Set:
		if _, isSet := v.(*value.Set); !isSet || c.sender.PacksSets {
			return c.list(v)
		}
	case *value.DateTime:
		return c.dateTime(v.Time)
	case *value.Date:
		if c.sender.PacksDates {
			return c.dateTime(v.Time)
		}
	}
	return nil, value.TypeError.New("a %s cannot be sent between master and minion", data.Type()).About(data)
}

func (c *carrier) text(data string) value.Value {
	if c.rt.Python.ByteStrings || !utf8.ValidString(data) {
		return c.rt.Binary(data)
	}
	return value.Str(data)
}

func (c *carrier) integer(n *value.BigInt) value.Value {
	fits := n.Int.IsInt64() || n.Int.IsUint64()
	c.overflowed = c.overflowed || !fits
	if !fits || c.longsAsText {
		return c.text(n.Int.String())
	}
	return value.FromBig(n.Int)
}

// dateTime drops the zone.
func (c *carrier) dateTime(t time.Time) (value.Value, error) {
	if !c.sender.PacksTimes {
		const shortStringOf24 = "\xb8"
		return c.text(shortStringOf24 + t.Format("20060102T15:04:05.000000")), nil
	}
	return value.NewDateTime(t.Year(), int(t.Month()), t.Day(), t.Hour(), t.Minute(), t.Second(), t.Nanosecond()/1000, nil)
}

func (c *carrier) dict(dict *value.Dict) (value.Value, error) {
	if err := c.rt.Budget.Enter(); err != nil {
		return nil, err
	}
	defer c.rt.Budget.Leave()
	carried := c.rt.NewDictFor(value.Plain, dict.Len())
	for entry := range dict.Entries() {
		var err error
		if entry.Key, err = c.carry(entry.Key); err == nil {
			err = value.CheckKey(entry.Key)
		}
		if err == nil {
			entry.Value, err = c.carry(entry.Value)
		}
		if err != nil {
			return nil, source.Place(entry.Origin.Pos(), err)
		}
		carried.Put(entry)
	}
	return carried, nil
}

func (c *carrier) list(iterable value.Value) (value.Value, error) {
	items, err := c.rt.Collect(iterable)
	if err == nil {
		items, err = c.items(items)
	}
	return value.NewList(items...), err
}

func (c *carrier) items(items []value.Value) (carried []value.Value, err error) {
	if err := c.rt.Budget.Enter(); err != nil {
		return nil, err
	}
	defer c.rt.Budget.Leave()
	carried = make([]value.Value, len(items))
	for i := 0; i < len(items) && err == nil; i++ {
		carried[i], err = c.carry(items[i])
	}
	return carried, err
}

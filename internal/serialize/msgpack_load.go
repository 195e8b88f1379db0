package serialize

import (
	"cmp"
	"math"
	"math/big"

	"github.com/saltrender/saltrender/internal/value"
)

// msgpackReader consumes rest. Reading past the end sets err and gives zeros.
type msgpackReader struct {
	rt   *value.Runtime
	rest string
	err  error
}

func loadMsgpack(rt *value.Runtime, v value.Value, keywords []value.Keyword) (value.Value, error) {
	data, _ := content(v)
	if v != rt.Binary(data) {
		return nil, value.TypeError.New("msgpack reads bytes, not %s", rt.TypeName(v))
	}
	if len(keywords) > 0 {
		return nil, value.Unsupported.New("options for reading msgpack are not supported")
	}
	r := msgpackReader{rt: rt, rest: data}
	loaded := r.value()
	if r.err == nil && r.rest != "" {
		r.err = value.ValueError.New("there is more msgpack data after the value")
	}
	return loaded, r.err
}

func (r *msgpackReader) fail(err error) { r.err = cmp.Or(r.err, err) }

func (r *msgpackReader) take(size uint64) (data string) {
	if size > uint64(len(r.rest)) {
		r.fail(value.ValueError.New("the msgpack data ends early"))
		return ""
	}
	data, r.rest = r.rest[:size], r.rest[size:]
	return data
}

func (r *msgpackReader) number(size uint64) (n uint64) {
	for _, b := range []byte(r.take(size)) {
		n = n<<8 | uint64(b)
	}
	return n
}

func (r *msgpackReader) value() value.Value {
	switch code := r.number(1); {
	case code < 0x80 || code >= 0xe0:
		return value.Int(int8(code))
	case code < 0x90:
		return r.dict(code & 0x0f)
	case code < 0xa0:
		return r.list(code & 0x0f)
	case code < 0xc0:
		return r.text(code & 0x1f)
	case code == 0xc0:
		return value.None
	case code == 0xc2 || code == 0xc3:
		return value.Bool(code == 0xc3)
	case code >= 0xc4 && code <= 0xc6:
		return r.rt.Binary(r.take(r.number(1 << (code - 0xc4))))
	case code == 0xca:
		return value.Float(math.Float32frombits(uint32(r.number(4))))
	case code == 0xcb:
		return value.Float(math.Float64frombits(r.number(8)))
	case code >= 0xcc && code <= 0xcf:
		return value.FromBig(new(big.Int).SetUint64(r.number(1 << (code - 0xcc))))
	case code >= 0xd0 && code <= 0xd3:
		unused := 64 - 8<<(code-0xd0)
		return value.Int(int64(r.number(1<<(code-0xd0))) << unused >> unused)
	case code >= 0xd9 && code <= 0xdb:
		return r.text(r.number(1 << (code - 0xd9)))
	case code == 0xdc || code == 0xdd:
		return r.list(r.number(2 << (code - 0xdc)))
	case code >= 0xde:
		return r.dict(r.number(2 << (code - 0xde)))
	}
	r.fail(value.Unsupported.New("msgpack's extension types are not supported"))
	return value.None
}

func (r *msgpackReader) text(size uint64) value.Value {
	text, err := r.rt.Decode(r.take(size), "utf-8", "strict")
	r.fail(err)
	return value.Str(text)
}

func (r *msgpackReader) list(count uint64) *value.List {
	list := value.NewList()
	if r.fail(r.rt.AllowItems(int(min(count, uint64(len(r.rest)))))); r.err != nil {
		return list
	}
	if r.fail(r.rt.Enter()); r.err != nil {
		return list
	}
	defer r.rt.Leave()
	for ; count > 0 && r.err == nil; count-- {
		list.Append(r.value())
	}
	return list
}

func (r *msgpackReader) dict(count uint64) value.Value {
	dict, members := r.rt.NewDict(value.Plain), r.list(2*count).Items
	for i := 0; i < len(members) && r.err == nil; i += 2 {
		if r.fail(value.CheckKey(members[i])); r.err == nil {
			dict.Set(members[i], members[i+1])
		}
	}
	return dict
}

package serialize

import (
	"cmp"
	"encoding/binary"
	"math"

	"github.com/saltrender/saltrender/internal/value"
)

// msgpacker writes each value in its shortest form, as Python's msgpack does.
type msgpacker struct {
	rt       *value.Runtime
	out      []byte
	binTypes bool // use_bin_type: bytes differ from text
}

func dumpMsgpack(rt *value.Runtime, v value.Value, keywords []value.Keyword) (value.Value, error) {
	o := readOptions("msgpack", keywords)
	m := msgpacker{rt: rt, binTypes: o.flag("use_bin_type", rt.Serializers.Msgpack.BinaryType)}
	o.unsupported("default", "encoding", "unicode_errors", "use_single_float", "strict_types", "datetime")
	if err := o.finish(); err != nil {
		return nil, err
	}
	err := m.pack(v)
	return rt.Binary(string(m.out)), err
}

func (m *msgpacker) pack(v value.Value) error {
	if err := cmp.Or(m.rt.AllowBytes(len(m.out)), m.rt.Step()); err != nil {
		return err
	}
	switch v := v.(type) {
	case value.NoneType:
		m.out = append(m.out, 0xc0)
	case value.Bool:
		n, _ := value.AsInt(v)
		m.out = append(m.out, 0xc2+byte(n))
	case value.Int:
		m.integer(int64(v))
	case *value.BigInt:
		return m.bigInteger(v)
	case value.Float:
		bits := math.Float64bits(float64(v))
		if math.IsNaN(float64(v)) {
			bits &^= 1 // Go's NaN has a payload that Python's lacks
		}
		m.sized(0xcb, bits, 8)
	case value.Str, value.Markup:
		text, _ := value.AsString(v)
		data, err := m.rt.Encode(text, "utf-8", "strict")
		m.data(data, false)
		return err
	case value.ByteStr, value.Bytes:
		data, _ := content(v)
		m.data(data, m.binTypes)
	default:
		return m.collection(v)
	}
	return nil
}

// sized writes a code and then n in so many bytes.
func (m *msgpacker) sized(code byte, n uint64, size int) {
	m.out = append(append(m.out, code), binary.BigEndian.AppendUint64(nil, n)[8-size:]...)
}

// shortest writes n in the first size that holds it. The code goes up by one as the size doubles.
func (m *msgpacker) shortest(code byte, n uint64, size int) {
	for ; size < 8 && n>>(8*size) != 0; size *= 2 {
		code++
	}
	m.sized(code, n, size)
}

func (m *msgpacker) integer(n int64) {
	switch {
	case n >= -32 && n < 128:
		m.out = append(m.out, byte(n))
	case n > 0:
		m.shortest(0xcc, uint64(n), 1)
	default:
		code, size := byte(0xd0), 1
		for ; n>>(8*size-1) != -1; size *= 2 {
			code++
		}
		m.sized(code, uint64(n), size)
	}
}

func (m *msgpacker) bigInteger(n *value.BigInt) error {
	switch {
	case n.Int.IsInt64():
		m.integer(n.Int.Int64())
	case n.Int.IsUint64():
		m.shortest(0xcc, n.Int.Uint64(), 1)
	default:
		return value.OverflowError.New("msgpack cannot hold an integer of more than 64 bits")
	}
	return nil
}

func (m *msgpacker) data(data string, isBinary bool) {
	switch size := uint64(len(data)); {
	case isBinary:
		m.shortest(0xc4, size, 1)
	case size < 32:
		m.out = append(m.out, 0xa0|byte(size))
	case m.binTypes:
		m.shortest(0xd9, size, 1)
	default:
		m.shortest(0xda, size, 2)
	}
	m.out = append(m.out, data...)
}

func (m *msgpacker) collection(v value.Value) error {
	members, isSequence := value.AsSequence(v)
	small, large, count := byte(0x90), byte(0xdc), len(members)
	if dict, ok := v.(*value.Dict); ok {
		small, large, count = 0x80, 0xde, dict.Len()
		for key, member := range dict.All() {
			members = append(members, key, member)
		}
	} else if !isSequence {
		return value.TypeError.New("msgpack cannot serialize an object of type %s", v.Type())
	}
	if count < 16 {
		m.out = append(m.out, small|byte(count))
	} else {
		m.shortest(large, uint64(count), 2)
	}
	if err := m.rt.Enter(); err != nil {
		return err
	}
	defer m.rt.Leave()
	for _, member := range members {
		if err := m.pack(member); err != nil {
			return err
		}
	}
	return nil
}

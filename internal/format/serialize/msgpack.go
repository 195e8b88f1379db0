package serialize

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/big"

	"github.com/tinylib/msgp/msgp"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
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
	if err := cmp.Or(m.rt.Budget.AllowBytes(len(m.out)), m.rt.Budget.Step()); err != nil {
		return err
	}
	switch v := value.Bare(v).(type) {
	case value.NoneType:
		m.out = msgp.AppendNil(m.out)
	case value.Bool:
		m.out = msgp.AppendBool(m.out, bool(v))
	case value.Int:
		return m.integer(big.NewInt(int64(v)))
	case *value.BigInt:
		return m.integer(v.Int)
	case value.Float:
		if math.IsNaN(float64(v)) {
			v = value.Float(math.Float64frombits(math.Float64bits(float64(v)) &^ 1)) // Go's NaN has a payload that Python's lacks
		}
		m.out = msgp.AppendFloat64(m.out, float64(v))
	case value.Str, value.Markup:
		text, _ := value.AsString(v)
		data, err := m.rt.UTF8(text)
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

func (m *msgpacker) integer(n *big.Int) error {
	switch {
	case n.IsUint64():
		m.out = msgp.AppendUint64(m.out, n.Uint64())
	case n.IsInt64():
		m.out = msgp.AppendInt64(m.out, n.Int64())
	default:
		return value.OverflowError.New("msgpack cannot hold an integer of more than 64 bits")
	}
	return nil
}

func (m *msgpacker) data(data string, isBinary bool) {
	const longestFixStr, str16 = 31, 0xda
	switch {
	case isBinary:
		m.out = msgp.AppendBytes(m.out, []byte(data))
	case !m.binTypes && len(data) > longestFixStr && len(data) <= math.MaxUint8:
		// The format without bytes had no str8 either.
		m.out = append(binary.BigEndian.AppendUint16(append(m.out, str16), uint16(len(data))), data...)
	default:
		m.out = msgp.AppendString(m.out, data)
	}
}

func (m *msgpacker) collection(v value.Value) error {
	members, isSequence := value.AsSequence(v)
	switch dict, isDict := v.(*value.Dict); {
	case isSequence:
		m.out = msgp.AppendArrayHeader(m.out, uint32(len(members)))
	case isDict:
		m.out = msgp.AppendMapHeader(m.out, uint32(dict.Len()))
		for key, member := range dict.All() {
			members = append(members, key, member)
		}
	default:
		return value.TypeError.New("msgpack cannot serialize an object of type %s", v.Type()).About(v)
	}
	if err := m.rt.Budget.Enter(); err != nil {
		return err
	}
	defer m.rt.Budget.Leave()
	for _, member := range members {
		if err := m.pack(member); err != nil {
			return err
		}
	}
	return nil
}

// msgpackReader consumes rest.
type msgpackReader struct {
	rt   *value.Runtime
	rest []byte
}

func loadMsgpack(rt *value.Runtime, v value.Value, keywords []value.Keyword) (value.Value, error) {
	data, _ := content(v)
	if v != rt.Binary(data) {
		return nil, value.TypeError.New("msgpack reads bytes, not %s", rt.TypeName(v)).About(v)
	}
	if rt.Serializers.Msgpack.CannotLoad {
		return nil, value.TypeError.New("Salt %s cannot read msgpack: it passes an option that msgpack 1.0 does not have", rt.Release.Salt).
			WithKind(source.UnknownKeyword)
	}
	if len(keywords) > 0 {
		return nil, value.Unsupported.New("options for reading msgpack are not supported")
	}
	r := msgpackReader{rt: rt, rest: []byte(data)}
	loaded, err := r.value()
	if err == nil && len(r.rest) > 0 {
		err = value.ValueError.New("there is more msgpack data after the value")
	}
	return loaded, err
}

// next reads one item with one of msgp's readers.
func next[T any](r *msgpackReader, read func([]byte) (T, []byte, error)) (item T, err error) {
	if item, r.rest, err = read(r.rest); err != nil {
		err = value.ValueError.New("invalid msgpack data: %v", err)
	}
	return item, err
}

func (r *msgpackReader) value() (value.Value, error) {
	switch msgp.NextType(r.rest) {
	case msgp.MapType:
		return r.dict()
	case msgp.ArrayType:
		return r.members(msgp.ReadArrayHeaderBytes, 1)
	}
	scalar, err := next(r, msgp.ReadIntfBytes)
	switch scalar := scalar.(type) {
	case nil:
		return value.None, err
	case bool:
		return value.Bool(scalar), err
	case int64:
		return value.Int(scalar), err
	case uint64:
		return value.FromBig(new(big.Int).SetUint64(scalar)), err
	case float32:
		return value.Float(scalar), err
	case float64:
		return value.Float(scalar), err
	case []byte:
		return r.rt.Binary(string(scalar)), err
	case string:
		text, invalid := r.rt.Decode(scalar, "utf-8", "strict")
		return value.Str(text), cmp.Or(err, invalid)
	}
	return nil, value.Unsupported.New("msgpack's extension types are not supported")
}

// members reads a collection, each of whose items is so many values.
func (r *msgpackReader) members(header func([]byte) (uint32, []byte, error), width int) (*value.List, error) {
	count, err := next(r, header)
	err = cmp.Or(err, r.rt.Budget.AllowItems(min(int(count), len(r.rest))))
	if err != nil {
		return nil, err
	}
	if err := r.rt.Budget.Enter(); err != nil {
		return nil, err
	}
	defer r.rt.Budget.Leave()
	list := value.NewList()
	for range int(count) * width {
		member, err := r.value()
		if err != nil {
			return nil, err
		}
		list.Append(member)
	}
	return list, nil
}

func (r *msgpackReader) dict() (value.Value, error) {
	members, err := r.members(msgp.ReadMapHeaderBytes, 2)
	if err != nil {
		return nil, err
	}
	dict := r.rt.NewDict(value.Plain)
	for i := 0; i < len(members.Items); i += 2 {
		if err := value.CheckKey(members.Items[i]); err != nil {
			return nil, err
		}
		dict.Set(members.Items[i], members.Items[i+1])
	}
	return dict, nil
}

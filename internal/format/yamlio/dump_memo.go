package yamlio

import (
	"encoding/binary"
	"math"
	"sync"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/support/memo"
)

const (
	dumpBudget = 16 << 20
	// Larger data is written afresh each time.
	largestDescription = 256 << 10
)

// dumps holds what SafeDump has written. A formula's map.jinja dumps the same maps for each SLS and each minion.
var dumps = memo.Bounded[dumpKey, string]{Budget: dumpBudget}

type dumpKey struct {
	description string
	flow        FlowStyle
	dialect     *dialect.Dialect
	limits      value.Limits
}

// SafeDump is salt.utils.yaml.safe_dump with default_flow_style.
func SafeDump(rt *value.Runtime, v value.Value, flow FlowStyle) (string, error) {
	options := DumpOptions{Dumper: SafeDumper, Flow: flow, Unicode: rt.Serializers.YAML.Unicode}
	description, described := describe(&rt.Budget, v)
	if !described {
		return Dump(rt, v, options)
	}
	key := dumpKey{description, flow, rt.Dialect, rt.Budget.Limits}
	if text, found, _ := dumps.Get(key); found {
		return text, nil
	}
	text, err := Dump(rt, v, options)
	if err == nil {
		dumps.Put(key, text, len(description)+len(text))
	}
	return text, err
}

// describer writes down all that a dump depends on: types, contents, order and aliases.
type describer struct {
	budget *value.Budget
	out    []byte
	seen   map[value.Value]int // where each collection starts in out
}

var describers = sync.Pool{New: func() any { return &describer{seen: map[value.Value]int{}} }}

// describe gives equal descriptions only to values whose dumps are equal. It describes only small
// collections of the usual types.
func describe(budget *value.Budget, v value.Value) (description string, ok bool) {
	if !value.HasMembers(v) {
		return "", false
	}
	d := describers.Get().(*describer)
	d.budget, d.out = budget, d.out[:0]
	if !d.value(v) {
		return "", false
	}
	defer describers.Put(d)
	clear(d.seen)
	return string(d.out), true
}

func (d *describer) value(v value.Value) bool {
	switch v := v.(type) {
	case value.Str:
		return d.write('s', uint64(len(v)), string(v))
	case value.ByteStr:
		return d.write('b', uint64(len(v)), string(v))
	case value.NoneType:
		return d.write('n', 0, "")
	case value.Bool:
		n, _ := value.AsInt(v)
		return d.write('t', uint64(n), "")
	case value.Int:
		return d.write('i', uint64(v), "")
	case value.Float:
		return d.write('f', math.Float64bits(float64(v)), "")
	case *value.List:
		return !v.Aggregated && d.collection(v, '[', len(v.Items))
	case *value.Dict:
		return !v.Yamlex && !v.Wrapped && d.collection(v, '0'+byte(v.Kind), v.Len())
	}
	return false
}

func (d *describer) collection(v value.Value, mark byte, size int) bool {
	if first, repeated := d.seen[v]; repeated {
		return d.write('*', uint64(first), "")
	}
	d.seen[v] = len(d.out)
	if !d.write(mark, uint64(size), "") || d.budget.Steps(size) != nil || d.budget.Enter() != nil {
		return false // Dump meets the same limit, and reports it
	}
	defer d.budget.Leave()
	for member := range value.Members(v) {
		if member.Key != nil && !d.value(member.Key) || !d.value(member.Value) {
			return false
		}
	}
	return true
}

func (d *describer) write(mark byte, number uint64, text string) bool {
	if len(d.out)+len(text) > largestDescription {
		return false
	}
	d.out = append(binary.AppendUvarint(append(d.out, mark), number), text...)
	return true
}

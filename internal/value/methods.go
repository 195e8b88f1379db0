package value

import (
	"sync"

	"github.com/saltrender/saltrender/internal/dialect"
)

// family is a group of types that share their methods.
type family uint8

const (
	strFamily family = iota // the four string types are in the order of textKind
	markupFamily
	byteStrFamily
	bytesFamily
	listFamily
	tupleFamily
	dictFamily
	orderedDictFamily
	viewFamily
	setFamily
	rangeFamily
	intFamily
	floatFamily
	dateFamily
	dateTimeFamily
	timeDeltaFamily
	generatorFamily
	familyCount
)

func familyOf(v Value) family {
	switch v := v.(type) {
	case *Dict:
		if v.Kind == Plain {
			return dictFamily
		}
		return orderedDictFamily
	case Str:
		return strFamily
	case ByteStr:
		return byteStrFamily
	case *List:
		return listFamily
	case Markup:
		return markupFamily
	case Bytes:
		return bytesFamily
	case *Tuple:
		return tupleFamily
	case *DictView:
		return viewFamily
	case *Set:
		return setFamily
	case *Range:
		return rangeFamily
	case Int, Bool, *BigInt:
		return intFamily
	case Float:
		return floatFamily
	case *Date:
		return dateFamily
	case *DateTime:
		return dateTimeFamily
	case *TimeDelta:
		return timeDeltaFamily
	case *Generator:
		return generatorFamily
	}
	return familyCount
}

// methodTable is the methods of one family in one Python.
type methodTable struct {
	byName map[string]*Builtin
	// initials has, for each length of name, a bit for each first letter. Most names after a dot are
	// keys, and this rules them out without hashing.
	initials [32]uint32
}

type methodTableKey struct {
	python dialect.Python
	family family
}

// methodTables holds each table from when it is first needed.
var methodTables sync.Map

// MethodOf is the method of a built-in type, or nil. It takes v as its first argument.
func (rt *Runtime) MethodOf(v Value, name string) *Builtin {
	f := familyOf(v)
	if f == familyCount || name == "" {
		return nil
	}
	table := rt.methods[f]
	if table == nil {
		table = methodTableFor(methodTableKey{rt.Python, f})
		rt.methods[f] = table
	}
	if table.initials[len(name)%32]&(1<<(name[0]%32)) == 0 {
		return nil
	}
	return table.byName[name]
}

func methodTableFor(key methodTableKey) *methodTable {
	if table, ok := methodTables.Load(key); ok {
		return table.(*methodTable)
	}
	methods := key.family.methods(key.python)
	table := &methodTable{byName: make(map[string]*Builtin, len(methods))}
	for i := range methods {
		name := methods[i].Name
		table.byName[name] = &methods[i]
		table.initials[len(name)%32] |= 1 << (name[0] % 32)
	}
	methodTables.Store(key, table)
	return table
}

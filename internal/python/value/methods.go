package value

import (
	"iter"
	"maps"
	"slices"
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
	wrappedDictFamily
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

// familyNames are the types by which a dialect lists the methods that its Python lacks.
var familyNames = [familyCount]string{
	strFamily: "str", markupFamily: "str", byteStrFamily: "str", bytesFamily: "str", listFamily: "list", orderedDictFamily: "dict",
	viewFamily: "view", rangeFamily: "range", intFamily: "int", dateTimeFamily: "datetime", generatorFamily: "generator",
}

func familyOf(v Value) family {
	switch v := v.(type) {
	case *Dict:
		if v.Wrapped {
			return wrappedDictFamily
		}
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
	case *SLSString:
		return familyOf(v.Plain)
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

// MethodNames yields the names of the methods of a built-in type.
func (rt *Runtime) MethodNames(v Value) iter.Seq[string] {
	var methods map[string]*Builtin
	if f := familyOf(v); f != familyCount {
		methods = methodTableFor(methodTableKey{rt.Python, f}).byName
	}
	return maps.Keys(methods)
}

func methodTableFor(key methodTableKey) *methodTable {
	if table, ok := methodTables.Load(key); ok {
		return table.(*methodTable)
	}
	methods := slices.DeleteFunc(key.family.methods(key.python), func(m Builtin) bool {
		return key.python.Lacks.Has(familyNames[key.family] + "." + m.Name)
	})
	table := &methodTable{byName: make(map[string]*Builtin, len(methods))}
	for i := range methods {
		name := methods[i].Name
		table.byName[name] = &methods[i]
		table.initials[len(name)%32] |= 1 << (name[0] % 32)
	}
	methodTables.Store(key, table)
	return table
}

func (f family) methods(python dialect.Python) []Builtin {
	switch f {
	case listFamily:
		return listMethods(python)
	case tupleFamily, rangeFamily:
		return sequenceMethods()
	case dictFamily, orderedDictFamily, wrappedDictFamily:
		return dictMethods(python, f)
	case viewFamily:
		return []Builtin{method("isdisjoint", disjoint, "other")}
	case setFamily:
		return setMethods()
	case intFamily:
		return intMethods()
	case floatFamily:
		return floatMethods()
	case dateFamily:
		return dateMethods()
	case dateTimeFamily:
		return append(dateMethods(), dateTimeMethods()...)
	case timeDeltaFamily:
		return []Builtin{method("total_seconds", totalSeconds)}
	case generatorFamily:
		return []Builtin{method("next", nextItem)}
	}
	return stringMethods(python, textKind(f))
}

// method is a method that takes its arguments by position only, as most that are written in C do.
func method(name string, run func(*Runtime, Args) (Value, error), params ...string) Builtin {
	return Builtin{Name: name, Params: slices.Concat(Params{"self"}, params, Params{"/"}), Run: run}
}

// withKeywords lets a method take its arguments by name as well, if allowed.
func withKeywords(allowed bool, m Builtin) Builtin {
	if allowed {
		m.Params = m.Params[:len(m.Params)-1]
	}
	return m
}

// unsupportedMethods are methods that exist, so that tests for them pass, but that cannot be called.
func unsupportedMethods(names ...string) []Builtin {
	methods := make([]Builtin, len(names))
	for i, name := range names {
		methods[i] = Builtin{Name: name, Params: Params{"*", "**"}, Run: func(*Runtime, Args) (Value, error) {
			return nil, Unsupported.New("the method %s is not supported", name)
		}}
	}
	return methods
}

func only(present bool, methods ...Builtin) []Builtin {
	if present {
		return methods
	}
	return nil
}

func nextItem(_ *Runtime, args Args) (Value, error) {
	item, err := args.At(0).(*Generator).Next()
	if item == nil && err == nil {
		return nil, StopIteration.New("the iterator has no more items")
	}
	return item, err
}

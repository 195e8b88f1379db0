package worker

import (
	"github.com/saltrender/saltrender/internal/format/serialize"
	"github.com/saltrender/saltrender/internal/format/yamlio"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/match"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/source/account"
)

// serve answers a question of the worker's, which is the name of an operation and its arguments.
func (l *link) serve(stack []place, question []value.Value) (result value.Value, err error) {
	if len(stack) > 0 {
		l.rt.Account.At(l.posOf(stack[0]))
	}
	switch operation, args := text(question[0]), question[1:]; operation {
	case "stop":
		err = stopped{text(args[0])}
	case "salt":
		if l.rt.Env.Calling != nil && len(stack) > 0 {
			l.rt.Env.Calling(l.posOf(stack[0]))
		}
		result, err = l.run.callSalt(text(args[0]), unpacked(args[1], args[2]))
	case "data", "has", "may have", "utility":
		result, err = l.run.lookUp(operation, text(args[0]))
	case "key":
		result = l.key(text(args[0]), text(args[1]))
	case "filter", "match", "load yaml", "dump yaml":
		result, err = help(l.rt, l.run.minion, operation, text(args[0]), args[1:])
	case "compile":
		result, err = l.run.compile(text(args[0]), text(args[1]), text(args[2]), unpacked(nil, args[3]).Keywords)
	case "find", "source", "read", "stat", "list":
		result, err = l.serveFile(operation, text(args[0]))
	default:
		result, err = useHandle(l.rt, operation, args[0], args[1:])
	}
	if err != nil {
		return nil, l.placed(stack, err)
	}
	return result, nil
}

func (r *Run) callSalt(name string, args value.Args) (value.Value, error) {
	if r.loaded.forPillar {
		// While it compiles pillar, Salt masks nothing, just as for a template.
		return r.minion.CallAsTemplate(name, args)
	}
	return r.minion.Call(name, args)
}

// compile is salt.template.compile_template, for a path of the host or for some text.
func (r *Run) compile(onHost, content, pipe string, keywords []value.Keyword) (_ value.Value, err error) {
	file := &source.File{Path: "<string>", Text: content}
	if at, found := r.locate(onHost); found {
		file, err = at.read()
	} else if onHost != ":string:" {
		err = stopped{"reads " + onHost}
	}
	if file == nil || err != nil {
		return &value.Dict{}, err
	}
	return r.minion.CompileTemplate(file, pipe, keywords)
}

func (r *Run) lookUp(operation, name string) (value.Value, error) {
	m := r.minion
	switch operation {
	case "data":
		if name != "opts" {
			m.Runtime.Account.ReadKey(account.Data(name), "")
		}
		return dataOf(m, name), nil
	case "utility":
		return r.find(utilities, name)
	case "has":
		return truth(m.Runtime.Contains(m.Object(), value.Str(name)))
	}
	function, err := m.Runtime.Env.Item(m.Object(), value.Str(name))
	return value.Bool(!value.IsUndefined(function)), err
}

// key is a tuple of a key's value in the pillar, the grains or the options. It is empty if there is none.
// If Python has the whole map, which it may have changed, the answer is that.
func (l *link) key(data, name string) value.Value {
	if data != "opts" {
		l.rt.Account.ReadKey(account.Data(data), name)
	}
	whole := dataOf(l.run.minion, data)
	if l.ifShared(whole) != value.None {
		return whole
	}
	if found := whole.Get(name); found != nil {
		return value.NewTuple(found)
	}
	return value.NewTuple()
}

func dataOf(m *saltfn.Minion, name string) *value.Dict {
	return map[string]*value.Dict{"pillar": m.Pillar, "grains": m.Grains, "opts": m.Opts}[name]
}

// help does the work of the helpers that the worker offers in place of Salt's and PyYAML's. which names a variant.
func help(rt *value.Runtime, m *saltfn.Minion, operation, which string, args []value.Value) (value.Value, error) {
	switch operation {
	case "filter":
		if filter := rt.Env.Library.Filters[which]; filter != nil {
			return filter.Call(rt, unpacked(args[0], args[1]))
		}
		return nil, value.AttributeError.New("Salt %s has no %s", rt.Release.Salt, which)
	case "match":
		subject := match.Minion{ID: text(args[1]), Opts: m.Opts}
		subject.Grains, _ = args[2].(*value.Dict)
		subject.Pillar, _ = args[3].(*value.Dict)
		return match.Verdict(rt, subject, which, args[0], saltdata.Delimiter)
	case "load yaml":
		loaded, err := yamlio.LoadString(rt, text(args[0]), map[string]yamlio.Loader{"stock": yamlio.Stock, "salt": yamlio.Safe}[which])
		if source.KindOf(err) == source.InvalidYAML {
			return nil, value.SaltError.New("%v", err)
		}
		return loaded, err
	}
	options, err := serialize.YAMLOptions(rt, unpacked(nil, args[1]).Keywords)
	if err != nil {
		return nil, err
	}
	options.Dumper = map[string]yamlio.Dumper{"stock": yamlio.SerializerDumper, "salt": yamlio.SafeDumper}[which]
	dumped, err := yamlio.Dump(rt, args[0], options)
	return value.Str(dumped), err
}

// useHandle applies an operation to one of our values that is not plain data.
func useHandle(rt *value.Runtime, operation string, v value.Value, args []value.Value) (value.Value, error) {
	switch operation {
	case "attribute":
		found, err := rt.PyAttr(v, text(args[0]))
		if found == nil {
			return value.NewTuple(), err
		}
		return value.NewTuple(found), err
	case "call":
		return rt.Call(v, unpacked(args[0], args[1]))
	case "getitem":
		return rt.Subscript(v, args[0])
	case "collect":
		all, err := rt.Collect(v)
		return value.NewTuple(all...), err
	case "len":
		length, err := rt.Length(v)
		return value.Int(length), err
	case "contains":
		return truth(rt.Contains(v, args[0]))
	case "eq":
		return truth(rt.Equal(v, args[0]))
	case "bool":
		return truth(value.Truth(v))
	case "str":
		shown, err := rt.PyStr(v)
		return value.Str(shown), err
	}
	shown, err := rt.Repr(v)
	return value.Str(shown), err
}

func truth(holds bool, err error) (value.Value, error) { return value.Bool(holds), err }

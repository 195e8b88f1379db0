package saltfn

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/match"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
)

func matchFunctions(d *dialect.Dialect) []function {
	filterBy := slices.Concat(value.Params{"lookup", "tgt_type?", "minion_id?"}, d.Functions.FilterByOptions, value.Params{"default?"})
	functions := []function{
		{name: "match.filter_by", params: filterBy, run: func(m *Minion, args value.Args) (value.Value, error) {
			named := func(name string) value.Value {
				if index := slices.Index(filterBy, name+"?"); index >= 0 {
					return args.At(index)
				}
				return nil
			}
			kind := cmp.Or(unlessNone(named("expr_form")), named("tgt_type"))
			return matchFilterBy(m, value.ArgsOf(args.At(0), kind, named("minion_id"), named("merge"), named("merge_lists"), named("default")))
		}},
		{name: "match.search_by", params: value.Params{"lookup", "tgt_type?", "minion_id?"}, run: matchSearchBy},
		{name: "match.ifelse", params: value.Params{"*", "**"}, run: matchIfelse},
		matcher("ipcidr", "tgt"), matcher("data", "tgt"),
	}
	for _, kind := range []string{"compound", "glob", "list", "pcre"} {
		functions = append(functions, matcher(kind, "tgt", "minion_id?"))
	}
	for _, kind := range []string{"grain", "grain_pcre", "pillar", "pillar_pcre"} {
		functions = append(functions, matcher(kind, "tgt", "delimiter?"))
	}
	return functions
}

// matcher is the function for one kind of target. Any failure is a mismatch.
func matcher(kind string, params ...string) function {
	return function{name: "match." + kind, params: params, run: func(m *Minion, args value.Args) (value.Value, error) {
		subject, delimiter := m.matchSubject(), saltdata.Delimiter
		var err error
		switch option := args.At(1); {
		case option != nil && slices.Contains(params, "delimiter?"):
			delimiter, err = convert.Text(option, "the delimiter")
		case !value.IsNone(option):
			id, err := m.Runtime.PyStr(option)
			if err != nil {
				return nil, err
			}
			rules := &m.Runtime.Functions
			if (id != "" || !rules.EmptyIDMeansOwn) && (kind == "compound" || !rules.OnlyCompoundTakesID) {
				subject.ID = id
			}
		}
		var verdict value.Value
		if err == nil {
			verdict, err = match.Verdict(m.Runtime, subject, kind, args.At(0), delimiter)
		}
		if value.Caught(err) {
			return value.Bool(false), nil
		}
		return verdict, err
	}}
}

func (m *Minion) matchSubject() match.Minion {
	defer m.Runtime.Watch.Pause().Resume() // The matchers say what they ask of the ID.
	subject := match.Minion{Grains: m.Grains, Pillar: m.Pillar, Opts: m.Opts}
	id := m.Grains.Get("id")
	if m.Runtime.Pillar.MatcherPlugins {
		id = m.Opts.Get("id")
		if m.Opts.Get("pillar") == nil {
			subject.Pillar = nil
		}
	}
	subject.ID, _ = value.AsString(id)
	return subject
}

// matches calls the function that a tgt_type argument names. Salt finds it by its name in Python, so list is list_.
func (m *Minion) matches(kind, target, minionID value.Value) (bool, error) {
	name, err := convert.Text(kind, "tgt_type")
	if err != nil {
		return false, err
	}
	f := find(m.Runtime.Dialect, "match."+strings.TrimSuffix(name, "_"))
	if f == nil || f.params[0] != "tgt" || (f.name == "match.list") != strings.HasSuffix(name, "_") {
		return false, value.KeyError.New("%q is not a tgt_type", name).
			WithAdvice("choose compound, glob, list_, pcre, grain, grain_pcre, pillar, pillar_pcre or ipcidr")
	}
	args := value.ArgsOf(target)
	if given, err := value.Truth(minionID); err != nil {
		return false, err
	} else if given {
		args = value.ArgsOf(target, minionID)
	}
	verdict, err := f.call(m, args)
	return value.Truthy(verdict), err
}

func lookupTable(args value.Args) (*value.Dict, error) {
	if table, ok := args.At(0).(*value.Dict); ok {
		return table, nil
	}
	return nil, convert.WrongType(args.At(0), "the lookup table", "a map")
}

// matchFilterBy takes lookup, tgt_type, minion_id, merge, merge_lists and default, whichever of them the release has.
func matchFilterBy(m *Minion, args value.Args) (value.Value, error) {
	table, err := lookupTable(args)
	if err != nil {
		return nil, err
	}
	for target, entry := range table.All() {
		matched, err := m.matches(args.Or(1, value.Str("compound")), target, args.At(2))
		if err != nil {
			return nil, err
		}
		if matched {
			return saltdata.MergeOver(m.Runtime, entry, args.At(3), value.Truthy(args.At(4)))
		}
	}
	fallback, err := saltdata.Lookup(table, args.Or(5, value.Str("default")))
	if fallback == nil {
		return value.None, err
	}
	return fallback, nil
}

func matchSearchBy(m *Minion, args value.Args) (value.Value, error) {
	table, err := lookupTable(args)
	if err != nil {
		return nil, err
	}
	found := value.NewList()
	for key, entry := range table.All() {
		targets, err := m.Runtime.Collect(entry)
		for i := 0; i < len(targets) && err == nil; i++ {
			var matched bool
			matched, err = m.matches(args.Or(1, value.Str("compound")), targets[i], args.At(2))
			if matched {
				found.Append(key)
			}
		}
		if err != nil {
			return nil, err
		}
	}
	if found.Len() == 0 {
		return value.None, nil
	}
	return found, nil
}

// matchIfelse takes pairs of a target and a value, then the value for when none matches.
func matchIfelse(m *Minion, args value.Args) (value.Value, error) {
	const otherwise = value.Str("SALT_IFELSE_FUNCTION_DEFAULT")
	if err := onlyKeywords("ifelse", args, "tgt_type", "minion_id", "merge", "merge_lists"); err != nil {
		return nil, err
	}
	last := len(args.Positional) - 1
	if last%2 != 0 {
		return nil, value.SaltError.New("ifelse needs an odd number of arguments: pairs of a target and a value, then a default")
	}
	if last == 0 {
		return args.At(0), nil
	}
	table := m.Runtime.NewDict(value.Plain)
	for i := 0; i < last; i += 2 {
		target := args.At(i)
		switch target {
		case value.Bool(true):
			target = value.Str("*")
		case value.Bool(false):
			target = value.Str("SALT_IFELSE_MATCH_NOTHING")
		}
		if err := value.CheckKey(target); err != nil {
			return nil, err
		}
		table.Set(target, args.At(i+1))
	}
	table.Set(otherwise, args.At(last))
	return matchFilterBy(m, value.ArgsOf(
		table, args.Keyword("tgt_type"), args.Keyword("minion_id"), args.Keyword("merge"), args.Keyword("merge_lists"), otherwise,
	))
}

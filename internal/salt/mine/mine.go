// Package mine answers mine.get from what each minion of a fleet would have sent to its master.
package mine

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/config"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
	"github.com/saltrender/saltrender/internal/salt/wire"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// Fleet is all the minions of a master.
type Fleet interface {
	IDs() []string
	// Start is a minion as its functions see it. Its pillar is compiled only if that is asked for.
	Start(id string, withPillar bool) (*saltfn.Minion, error)
}

// Mine computes each minion's part once, when it is first needed. It is safe for concurrent use.
type Mine struct {
	fleet   Fleet
	ids     []string // in the master's order
	release *dialect.Dialect
	options *value.Dict

	sent     memo.Map[string, sent]
	subjects memo.Map[subjectKey, subject]
	targets  memo.Map[target, targeted]
	defined  memo.Map[string, bool]
}

// New is the mine of a master with this release and these options.
func New(fleet Fleet, release *dialect.Dialect, options *value.Dict) *Mine {
	ids := slices.SortedFunc(slices.Values(fleet.IDs()), func(a, b string) int {
		return cmp.Or(strings.Compare(strings.ToLower(a), strings.ToLower(b)), strings.Compare(a, b))
	})
	return &Mine{fleet: fleet, ids: ids, release: release, options: options}
}

// Get is mine.get for the minion that asks. It is nil, with no error, where the fleet does not tell.
func (m *Mine) Get(rt *value.Runtime, asker string, args value.Args) (value.Value, error) {
	params := value.Params{"tgt", "fun", "tgt_type?", "exclude_minion?"}
	if !rt.Master.MineGetsSeveral {
		params = append(params, "expr_form?")
	}
	run := func(rt *value.Runtime, args value.Args) (value.Value, error) {
		kind := args.Or(2, value.Str("glob"))
		if !value.IsNone(args.At(4)) {
			kind = args.At(4)
		}
		ids, known := m.matching(value.Show(kind), args.At(0))
		if !known {
			return nil, nil
		}
		found := m.gather(asker, ids, args.At(1))
		if found == nil {
			return nil, nil
		}
		if value.Truthy(args.At(3)) {
			found.Delete(value.Str(asker))
		}
		return wire.Carry(rt, m.release, found)
	}
	return (&value.Builtin{Name: "mine.get", Params: params, Run: run}).Call(rt, args)
}

// gather is the results by minion, or by function and then by minion if several are named.
func (m *Mine) gather(asker string, ids []string, named value.Value) *value.Dict {
	functions := config.Strings(named)
	_, several := named.(*value.List)
	if !several && len(functions) == 1 && m.release.Master.MineGetsSeveral {
		functions = strings.Split(functions[0], ",")
		several = len(functions) > 1
	}
	byFunction := &value.Dict{}
	for _, function := range functions {
		results := m.results(asker, ids, function)
		if results == nil || !several {
			return results
		}
		if results.Len() > 0 {
			byFunction.Set(value.Str(function), results)
		}
	}
	return byFunction
}

func (m *Mine) results(asker string, ids []string, function string) *value.Dict {
	// A function that no minion's mine_functions names may still have been sent with mine.send.
	if !m.defined.Get(function, m.isDefined) {
		return nil
	}
	results := &value.Dict{}
	if !m.permits(asker, function) {
		return results
	}
	for _, id := range ids {
		sent := m.sent.Get(id, m.send)
		entry := sent.entries[function]
		if sent.unknown || entry.unknown {
			return nil
		}
		if entry.allowed != nil {
			allowed, known := m.matching(entry.allowedKind, entry.allowed)
			if !known {
				return nil
			}
			if !slices.Contains(allowed, asker) {
				continue
			}
		}
		if entry.result != nil && (m.release.Master.MineGetsSeveral || value.Truthy(entry.result)) {
			results.Set(value.Str(id), entry.result)
		}
	}
	return results
}

func (m *Mine) isDefined(function string) bool {
	return slices.ContainsFunc(m.ids, func(id string) bool {
		_, defined := m.sent.Get(id, m.send).entries[function]
		return defined
	})
}

// permits applies the master's mine_get, which maps patterns of minions to patterns of functions.
func (m *Mine) permits(asker, function string) bool {
	rules, _ := m.options.Get("mine_get").(*value.Dict)
	rt := m.runtime()
	matches := func(pattern, text string) bool {
		matched, _ := saltdata.MatchesRegex(rt, pattern, text) // A pattern that does not compile permits nothing.
		return matched
	}
	for minions := range rules.Names() {
		functions := config.Strings(rules.Get(minions))
		if matches(minions, asker) && slices.ContainsFunc(functions, func(pattern string) bool { return matches(pattern, function) }) {
			return true
		}
	}
	return m.options.Get("mine_get") == nil
}

// runtime is the master's. Its work is shared, so it counts against no minion's limits.
func (m *Mine) runtime() *value.Runtime { return value.NewRuntime(context.Background(), m.release) }

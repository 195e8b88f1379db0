package fleet

import (
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
	"github.com/saltrender/saltrender/internal/source"
)

// HostCall is a call that only a real minion could answer, so that nothing has checked it.
type HostCall struct {
	Function   string
	Positional int
	Keywords   []string
	Pos        source.Pos
}

// BlindCall is a call whose mock does not look at its arguments.
type BlindCall struct {
	Function string
	Args     value.Value // a list of the positional ones
	Pos      source.Pos
}

// watchHostCalls notes the first call of each function that each place makes, whether or not a mock answers it, and each blind call.
func (o *Outcome) watchHostCalls(rt *value.Runtime, answers saltfn.Mocks) {
	type site struct {
		pos      source.Pos
		function string
	}
	answer, place, seen := rt.Host.Call, source.Pos{}, map[site]bool{}
	rt.Env.Calling = func(pos source.Pos) { place = pos }
	rt.Host.Call = func(function string, args value.Args) (value.Value, error) {
		if at := (site{place, function}); place.Known() && !seen[at] {
			call := HostCall{Function: function, Positional: len(args.Positional), Pos: place}
			for _, keyword := range args.Keywords {
				call.Keywords = append(call.Keywords, keyword.Name)
			}
			seen[at], o.HostCalls = true, append(o.HostCalls, call)
		}
		if len(args.Positional) > 0 && answers.AnswersBlindly(rt, function, args) {
			o.BlindCalls = append(o.BlindCalls, BlindCall{function, value.NewList(slices.Clone(args.Positional)...), place})
		}
		return answer(function, args)
	}
}

// Call is the state's function with its module, as in "file.managed".
func (s *State) Call() string { return s.Module + "." + s.Function }

// PosOf is where an argument was written, or else where the function was.
func (s *State) PosOf(argument string) source.Pos {
	for _, pos := range []source.Pos{s.Arguments.PosOf(value.Str(argument)), s.FunctionOrigin.Pos()} {
		if pos.Known() {
			return pos
		}
	}
	return s.Pos
}

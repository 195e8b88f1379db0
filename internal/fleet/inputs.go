package fleet

import (
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/session"
)

// Inputs is the data that a run took in beside its pillar and its files.
type Inputs struct {
	Grains, Opts, MasterOpts *value.Dict
	Answers                  []Answer
	Ciphertexts              []session.Ciphertext
}

// Answer is what a mock returned.
type Answer struct {
	Function string
	Args     []value.Value // the positional ones
	Result   value.Value
}

// WatchInputs notes those of a session that has not yet run.
func WatchInputs(s *session.Session) *Inputs {
	minion := s.Minion()
	inputs, host := &Inputs{Grains: minion.Grains, Opts: minion.Opts, MasterOpts: s.MasterOptions()}, &minion.Runtime.Host
	call := host.Call
	host.Call = func(function string, args value.Args) (value.Value, error) {
		result, err := call(function, args)
		if err == nil {
			inputs.Answers = append(inputs.Answers, Answer{function, slices.Clone(args.Positional), result})
		}
		return result, err
	}
	return inputs
}

// Package saltcall is what salt-call does around a function: how it reads arguments, shapes a failure and picks an outputter.
package saltcall

import (
	"errors"
	"fmt"
	"strings"

	"github.com/saltrender/saltrender/internal/format/outputter"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/highstate"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
)

// Salt's own codes, which --retcode-passthrough exits with.
const (
	retcodeStateFailed  = 2
	retcodePillarFailed = 5
)

// Outcome is what came of a call.
type Outcome struct {
	Result  value.Value // nil where salt-call prints only to stderr
	Failure error
	Retcode int
}

// Run calls a function with the words of a command line. A failure's message passes through
// mask before it becomes part of a result.
func Run(s *session.Session, function string, words []string, mask func(string) string) Outcome {
	args, err := parseArguments(s.Runtime(), words)
	if err != nil {
		return Outcome{Failure: err}
	}
	result, err := s.Call(function, args)
	if err == nil && s.Runtime().Functions.MasksPillar {
		result, err = saltdata.Plain(s.Runtime(), result)
	}
	if err != nil {
		return failed(function, err, s.LoadPillar() != nil, mask)
	}
	o := Outcome{Result: result}
	switch {
	case strings.HasPrefix(function, "pillar."):
		o.Failure = s.Minion().PillarFailure(result)
	case runsStates(function) && outputter.StatesFailed(result):
		o.Failure, o.Retcode = errors.New("Salt would count this run as failed: a state fails, or there is none"), retcodeStateFailed //nolint:staticcheck // Salt is a name
	}
	return o
}

// failed puts a failure in salt-call's shape. State functions return a list of messages, and others raise.
func failed(function string, failure error, pillarBroken bool, mask func(string) string) Outcome {
	o, messages := Outcome{Failure: failure}, value.NewList()
	compiling := errors.As(failure, &saltfn.ListedErrors{})
	switch {
	case pillarBroken && !compiling && runsStates(function):
		o.Retcode = retcodePillarFailed
		messages.Append(value.Str("Pillar failed to render with the following messages:"))
	case pillarBroken && !compiling, !strings.HasPrefix(function, "state."):
		return o
	case !compiling && !source.Split(failure)[0].Pos.Known():
		return o
	}
	for _, err := range source.Split(failure) {
		message := err.Error()
		if missing, ok := errors.AsType[*highstate.MissingSLSError](err); ok && !err.Pos.Known() {
			message = fmt.Sprintf("No matching sls found for '%s' in env '%s'", missing.Name, missing.Env)
		}
		messages.Append(value.Str(source.Printable(mask(message))))
	}
	o.Result = messages
	return o
}

// runsStates reports whether a function's result is a report on each state.
func runsStates(function string) bool {
	return function == "state.apply" || function == "state.sls" || function == "state.highstate"
}

// Outputter names the one that prints a function's result. It ignores a request for highstate,
// as Salt does: only the function can choose that one.
func Outputter(function string, opts *value.Dict) string {
	if name, _ := value.AsString(opts.Get("output")); name != "" && name != "highstate" {
		return name
	}
	if runsStates(function) {
		return "highstate"
	}
	return "nested"
}

package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/saltrender/saltrender/internal/salt/pillar"

	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/format/outputter"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/highstate"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
)

var callCommand = command{
	name:      "call",
	arguments: "FUNCTION [ARG...]",
	summary:   "Run a function as salt-call --local does",
	examples: []string{
		"saltrender call state.show_sls nginx --out json",
		"saltrender call pillar.get nginx:sites default={} --id web1.example.com",
		"saltrender call state.apply mock=True --state-output terse --id db1.example.com",
	},
	define: func(flags *pflag.FlagSet) action { return defineCallFlags(flags).run },
}

// Salt's own codes, which --retcode-passthrough exits with.
const (
	retcodeStateFailed  = 2
	retcodePillarFailed = 5
)

// outcome is what came of a call.
type outcome struct {
	result  value.Value // nil where salt-call prints only to stderr
	failure error
	retcode int
}

func (c *callFlags) run(a *app, words []string) error {
	switch err := c.applySaltfile(a.pinned); {
	case err != nil:
		return usageError{err}
	case c.version:
		return a.printSaltVersion()
	case c.grains && len(words) > 0:
		return usagef("-g takes no arguments")
	case c.grains:
		words = []string{"grains.items"}
	case len(words) == 0:
		return usagef("call takes a FUNCTION, such as state.show_sls or pillar.items")
	}
	session, pillarErr := a.session()
	if pillarErr != nil && !pillar.Incomplete(pillarErr) {
		return pillarErr
	}
	function := words[0]
	o := a.call(session, function, words[1:], pillarErr)
	if o.result == nil {
		return o.failure
	}
	minion := session.Minion()
	opts := c.layOver(minion.Opts)
	text, err := outputter.Format(minion.Runtime, outputterFor(function, opts), opts, o.result)
	if err = cmp.Or(err, c.write(a, text)); err != nil {
		return errors.Join(o.failure, err)
	}
	if c.passRetcode && o.retcode != exitOK {
		return exitCode{o.retcode, o.failure}
	}
	return o.failure
}

// runsStates reports whether a function's result is a report on each state.
func runsStates(function string) bool {
	return function == "state.apply" || function == "state.sls" || function == "state.highstate"
}

// outputterFor ignores a request for highstate, as Salt does: only the function can choose that one.
func outputterFor(function string, opts *value.Dict) string {
	if name, _ := value.AsString(opts.Get("output")); name != "" && name != "highstate" {
		return name
	}
	if runsStates(function) {
		return "highstate"
	}
	return "nested"
}

func (a *app) call(session *session.Session, function string, words []string, pillarErr error) outcome {
	minion := session.Minion()
	args, err := parseArguments(minion.Runtime, words)
	if err != nil {
		return outcome{failure: err}
	}
	result, err := session.Call(function, args)
	if err != nil {
		return a.failedCall(function, err, pillarErr != nil)
	}
	o := outcome{result: result}
	switch {
	case strings.HasPrefix(function, "pillar."):
		o.failure = minion.PillarFailure(result)
	case runsStates(function) && outputter.StatesFailed(result):
		o.failure, o.retcode = errors.New("Salt would count this run as failed: a state fails, or there is none"), retcodeStateFailed //nolint:staticcheck // Salt is a name
	}
	if o.failure == nil && pillarErr != nil {
		a.warnOfPillar(pillarErr)
	}
	return o
}

// failedCall puts a failure in salt-call's shape. State functions return a list of messages, and others raise.
func (a *app) failedCall(function string, failure error, pillarBroken bool) outcome {
	o, messages := outcome{failure: failure}, value.NewList()
	compiling := errors.As(failure, &saltfn.ListedErrors{})
	switch {
	case pillarBroken && !compiling && runsStates(function):
		o.retcode = retcodePillarFailed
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
		messages.Append(value.Str(source.Printable(a.mask(message))))
	}
	o.result = messages
	return o
}

// parseArguments reads words as salt-call does: each is YAML, after an optional name=.
func parseArguments(rt *value.Runtime, words []string) (args value.Args, err error) {
	for _, word := range words {
		name, text, found := strings.Cut(word, "=")
		text = strings.TrimSuffix(text, "\n")
		if !found || !isKeyword(rt, name) || strings.HasPrefix(text, "=") || strings.Contains(text, "\n") {
			name, text = "", word
		}
		parsed, err := saltdata.ParseArgument(rt, text)
		if err != nil {
			return args, err
		}
		if name == "" {
			args.Positional = append(args.Positional, parsed)
			continue
		}
		args.Keywords = slices.DeleteFunc(args.Keywords, func(earlier value.Keyword) bool { return earlier.Name == name })
		args.Keywords = append(args.Keywords, value.Keyword{Name: name, Value: parsed})
	}
	return args, nil
}

func isKeyword(rt *value.Runtime, name string) bool {
	for i, char := range name {
		allowed := unicode.IsLetter(char) || char == '_' || i > 0 && (unicode.IsNumber(char) || char == '.' || char == '-')
		if !allowed || char > unicode.MaxASCII && rt.Python.ByteStrings {
			return false
		}
	}
	return name != ""
}

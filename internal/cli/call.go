package cli

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/outputter"
	"github.com/saltrender/saltrender/internal/saltdata"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/value"
	"github.com/saltrender/saltrender/pillar"
	"github.com/saltrender/saltrender/renderer"
)

var callCommand = command{
	name:      "call",
	arguments: "FUNCTION [ARG...]",
	summary:   "Run a function as salt-call --local does",
	examples: []string{
		"saltrender call state.show_sls nginx --out json",
		"saltrender call pillar.get nginx:sites default={} --id web1.example.com",
	},
	define: func(flags *pflag.FlagSet) action {
		call := &callFlags{flags: flags}
		call.format = choice(flags, "out", "the output `FORMAT`", "nested", "yaml", "json", "quiet")
		flags.IntVar(&call.indent, "out-indent", 0, "indent the output by `N` spaces; a negative N puts JSON on one line")
		flags.Bool("local", false, "accepted, as every call is local")
		return call.run
	},
}

type callFlags struct {
	flags  *pflag.FlagSet
	format *string
	indent int
}

func (c *callFlags) run(a *app, words []string) error {
	if len(words) == 0 {
		return usagef("call takes a FUNCTION, such as state.show_sls or pillar.items")
	}
	session, err := a.session()
	if err != nil && !pillar.Incomplete(err) {
		return err
	}
	function, rt := words[0], session.Runtime()
	result, failure := callFunction(session, function, words[1:])
	if failure == nil && err != nil {
		a.warnOfPillar(err)
	}
	if failure != nil {
		result = failureResult(a, function, failure)
	}
	if result == nil {
		return failure
	}
	var indent *int
	if c.flags.Changed("out-indent") {
		indent = &c.indent
	}
	wrapped := rt.NewDict(value.Plain)
	wrapped.Set(rt.Native("local"), result)
	text, err := outputter.Format(rt, *c.format, indent, wrapped)
	return errors.Join(failure, err, a.print(text))
}

func callFunction(session *renderer.Session, function string, words []string) (value.Value, error) {
	args, err := parseArguments(session.Runtime(), words)
	if err != nil {
		return nil, err
	}
	result, err := session.Call(function, args)
	if err == nil && strings.HasPrefix(function, "pillar.") {
		err = session.Minion().PillarFailure(result)
	}
	return result, err
}

// parseArguments reads words as salt-call does: each is YAML, after an optional name=.
func parseArguments(rt *value.Runtime, words []string) (args value.Args, err error) {
	for _, word := range words {
		name, text, found := strings.Cut(word, "=")
		if !found || strings.HasPrefix(text, "=") || strings.Contains(strings.TrimSuffix(text, "\n"), "\n") ||
			!regexp.MustCompile(`^[\pL_][\pL\pN_.-]*$`).MatchString(name) {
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

// failureResult is a failure in salt-call's shape, or nil where salt-call prints only to stderr.
func failureResult(a *app, function string, failure error) value.Value {
	messages := value.NewList()
	for _, err := range source.Split(failure) {
		messages.Append(value.Str(a.mask(err.Error())))
	}
	switch module, _, _ := strings.Cut(function, "."); module {
	case "state":
		return messages
	case "pillar":
		listed := &value.Dict{}
		listed.Set(value.Str("_errors"), messages)
		return listed
	}
	return nil
}

package cli

import (
	"cmp"
	"errors"

	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/format/outputter"
	"github.com/saltrender/saltrender/internal/salt/pillar"
	"github.com/saltrender/saltrender/internal/salt/saltcall"
	"github.com/saltrender/saltrender/internal/salt/session"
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
	if c.local && !c.flags.Changed("topology") {
		a.tree.topology.chosen, a.tree.masterDialect = string(session.Masterless), ""
	}
	session, pillarErr := a.session()
	if pillarErr != nil && !pillar.Incomplete(pillarErr) {
		return pillarErr
	}
	function := words[0]
	o := saltcall.Run(session, function, words[1:], a.mask)
	if o.Failure == nil && pillarErr != nil {
		a.warnOfPillar(pillarErr)
	}
	if o.Result == nil {
		return o.Failure
	}
	minion := session.Minion()
	opts := c.layOver(minion.Opts)
	text, err := outputter.Format(minion.Runtime, saltcall.Outputter(function, opts), opts, o.Result)
	err = cmp.Or(err, c.write(a, text))
	if err != nil {
		return errors.Join(o.Failure, err)
	}
	if c.passRetcode && o.Retcode != exitOK {
		return exitCode{o.Retcode, o.Failure}
	}
	return o.Failure
}

package cli

import (
	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/format/outputter"
	"github.com/saltrender/saltrender/internal/format/yamlio"
	"github.com/saltrender/saltrender/internal/python/value"
)

var showCommand = command{
	name:      "show",
	arguments: "[SLS...]",
	summary:   "Print compiled states; the highstate if no SLS is named",
	examples: []string{
		"saltrender show nginx --pillar pillar/web.sls --os rocky-9",
		"saltrender show --id web1.example.com --salt 3007 --out json",
	},
	watches: true,
	define: func(flags *pflag.FlagSet) action {
		format := choice(flags, "out", "the output `FORMAT`", "yaml", "json")
		event := &eventFlags{}
		event.define(flags)
		return func(a *app, args []string) error {
			if event.given() {
				return showReactions(a, event, args, *format)
			}
			return runShow(a, args, *format)
		}
	},
}

func runShow(a *app, args []string, format string) error {
	session, err := a.session()
	if err != nil {
		return err
	}
	result, err := session.Compile(a.slsNames(args)...)
	if err != nil {
		return oncePerFormula(session, err)
	}
	return a.printHigh(session.Runtime(), result.High(), format)
}

func showReactions(a *app, flags *eventFlags, args []string, format string) error {
	event, session, files, err := flags.open(a, args)
	if err != nil {
		return err
	}
	high, err := event.Reactions(session.Pipeline, files)
	if err != nil {
		return err
	}
	return a.printHigh(session.Runtime(), high, format)
}

func (a *app) printHigh(rt *value.Runtime, high *value.Dict, format string) (err error) {
	var text string
	if format == "json" {
		text, err = outputter.JSON(rt, nil, high)
		text += "\n"
	} else {
		text, err = yamlio.Dump(rt, high, yamlio.DumpOptions{})
	}
	if err != nil {
		return err
	}
	return a.print(text)
}

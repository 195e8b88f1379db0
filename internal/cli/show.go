package cli

import (
	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/format/outputter"
	"github.com/saltrender/saltrender/internal/format/yamlio"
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
		return func(a *app, args []string) error { return runShow(a, args, *format) }
	},
}

func runShow(a *app, args []string, format string) error {
	session, err := a.session()
	if err != nil {
		return err
	}
	result, err := session.Compile(a.slsNames(args)...)
	if err != nil {
		return err
	}
	var text string
	rt := session.Runtime()
	if format == "json" {
		text, err = outputter.JSON(rt, nil, result.High())
		text += "\n"
	} else {
		text, err = yamlio.Dump(rt, result.High(), yamlio.DumpOptions{})
	}
	if err != nil {
		return err
	}
	return a.print(text)
}

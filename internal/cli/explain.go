package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/fleet/explain"
	"github.com/saltrender/saltrender/internal/support/jsonout"
)

var explainCommand = command{
	name:      "explain",
	arguments: "pillar KEY | state ID | file PATH[:LINE] [SLS...]",
	summary:   "Say which lines decided a pillar value, a state or a line of a managed file",
	examples: []string{
		"saltrender explain pillar ssh:port --id web1.example.com",
		"saltrender explain state nginx --id web1.example.com",
		"saltrender explain file /etc/ssh/sshd_config:12 ssh --out json",
	},
	watches: true,
	define: func(flags *pflag.FlagSet) action {
		format := choice(flags, "out", "the output `FORMAT`", "text", "json")
		return func(a *app, args []string) error { return runExplain(a, args, *format) }
	},
}

func runExplain(a *app, args []string, format string) error {
	if len(args) < 2 || !slices.Contains([]string{"pillar", "state", "file"}, args[0]) {
		return usagef("say what to explain: pillar KEY, state ID or file PATH:LINE")
	}
	a.warnOfDeeperRoots()
	session, err := a.newSession()
	if err != nil {
		return err
	}
	run := explain.Trace(session)
	if err := a.loadPillar(session); err != nil {
		return err
	}
	if err := run.Render(a.slsNames(args[2:])); err != nil {
		a.warn("the states do not all compile, so the answer may lack something:")
		a.report(err)
	}
	run.HideSecrets(a.learnt())
	answer, err := ask(run, args[0], args[1])
	if err != nil {
		return err
	}
	if format == "text" {
		return a.print(explain.Text(answer))
	}
	return jsonout.Write(a.Out, answer)
}

func ask(run *explain.Run, kind, subject string) (explain.Answer, error) {
	switch kind {
	case "pillar":
		return run.Pillar(subject)
	case "state":
		return run.State(subject)
	}
	colon := strings.LastIndexByte(subject, ':')
	line, err := strconv.Atoi(subject[colon+1:])
	switch {
	case colon < 0 || err != nil:
		return run.File(subject, 0)
	case line < 1:
		return nil, usagef("lines count from 1")
	}
	return run.File(subject[:colon], line)
}

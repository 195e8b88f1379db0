package cli

import (
	"strings"

	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/salt/config"
)

// Each script asks the program for candidates, so it never goes out of date, and offers files if there are none.
const (
	bashCompletion = `_saltrender() {
	local words=() word IFS=$'\n'
	for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
		[[ $word == = ]] || words+=("$word")
	done
	COMPREPLY=($("$1" completion -- "${words[@]}" "$2" 2>/dev/null))
}
complete -o default -F _saltrender saltrender
`
	zshCompletion = `#compdef saltrender
_saltrender() {
	local -a found
	found=(${(f)"$("${words[1]}" completion -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
	if (( $#found )); then compadd -a found; else _files; fi
}
if [[ $funcstack[1] == _saltrender ]]; then _saltrender; else compdef _saltrender saltrender; fi
`
	fishCompletion = `function __saltrender_complete
	set -l words (commandline -opc)
	set -l current (commandline -ct)
	set -g __saltrender_found ($words[1] completion -- $words[2..-1] "$current" 2>/dev/null)
	set -q __saltrender_found[1]
end
complete -c saltrender -n __saltrender_complete -f -a '$__saltrender_found'
`
)

// completionCommand is a function because it reads the table that holds it.
func completionCommand() command {
	return command{
		name:      "completion",
		arguments: "SHELL",
		summary:   "Print the script that completes commands, flags and SLS names in bash, zsh or fish",
		examples:  []string{"saltrender completion bash", "saltrender completion fish"},
		define: func(flags *pflag.FlagSet) action {
			return func(a *app, args []string) error {
				if flags.ArgsLenAtDash() == 0 && len(args) > 0 {
					return a.complete(args[:len(args)-1], args[len(args)-1])
				}
				script := map[string]string{"bash": bashCompletion, "zsh": zshCompletion, "fish": fishCompletion}[strings.Join(args, " ")]
				if script == "" {
					return usagef("completion takes one SHELL: bash, zsh or fish")
				}
				return a.print(script)
			}
		},
	}
}

// complete prints the words that could follow those before, and that begin as given.
func (a *app) complete(before []string, start string) error {
	var lines strings.Builder
	typed := &app{Streams: a.Streams, ctx: a.ctx}
	for _, candidate := range typed.candidates(before, strings.HasPrefix(start, "-")) {
		// A shell would put the name of a file on the command line unquoted.
		if strings.HasPrefix(candidate, start) && strings.Trim(strings.ToLower(candidate), "abcdefghijklmnopqrstuvwxyz0123456789._-") == "" {
			lines.WriteString(candidate + "\n")
		}
	}
	return a.print(lines.String())
}

func (a *app) candidates(before []string, isFlag bool) (words []string) {
	general := a.newFlagSet()
	name, rest := commandName(general, before)
	flags := general
	cmd, unknown := findCommand(name)
	if unknown == nil {
		flags, _ = cmd.flagSet()
		flags.AddFlagSet(general)
	}
	switch {
	case len(before) > 0 && takesNextWord(general, before[len(before)-1]):
		return valuesOf(flags.Lookup(strings.TrimLeft(before[len(before)-1], "-")))
	case isFlag:
		flags.VisitAll(func(flag *pflag.Flag) {
			if !flag.Hidden {
				words = append(words, "--"+flag.Name)
			}
		})
	case unknown != nil:
		for _, cmd := range commands() {
			words = append(words, cmd.name)
		}
	case cmd.arguments == "SHELL":
		return []string{"bash", "fish", "zsh"}
	case cmd.arguments == "[SLS...]" && parse(flags, rest) == nil && a.applyProject(general, flags) == nil:
		if states, _ := a.trees(); states != nil {
			return states.States("base")
		}
	}
	return words
}

func valuesOf(flag *pflag.Flag) (words []string) {
	if flag == nil {
		return nil
	}
	if fixed, ok := flag.Value.(*choiceFlag); ok {
		return fixed.choices
	}
	switch flag.Name {
	case "os":
		return config.SystemNames()
	case "salt", "from", "to":
		for _, d := range dialect.All {
			words = append(words, d.Name)
		}
	}
	return words
}

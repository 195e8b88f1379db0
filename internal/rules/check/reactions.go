package check

import (
	"regexp"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/format/yamlio"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/catalogue"
	"github.com/saltrender/saltrender/internal/support/memo"
)

var (
	reactionLine = memo.Regexp(`(?m)^( {1,4})(local|cmd|caller|runner|wheel)\.(\w+\.\w+):?[ \t]*\r?$`)
	printTag     = memo.Regexp(`(?s)\{\{.*?\}\}`)
	otherTag     = memo.Regexp(`(?s)\{%.*?%\}|\{#.*?#\}`)
)

// printed stands for what a {{ }} gives. With its equals sign, it is taken for what may be a keyword.
const printed = "printed=value"

// kindOfClient is what the first word of a reaction calls, as the local of local.state.apply does.
func kindOfClient(client string) (kind catalogue.Kind, ok bool) {
	switch client {
	case "local", "cmd", "caller":
		return catalogue.Execution, true
	case "runner":
		return catalogue.Runner, true
	}
	return catalogue.Wheel, client == "wheel"
}

// checkReactions reads the text, since a reactor SLS cannot be rendered without its event.
func (t *Template) checkReactions() {
	text := t.File.Text
	for _, found := range reactionLine().FindAllStringSubmatchIndex(text, -1) {
		client, function := text[found[4]:found[5]], text[found[6]:found[7]]
		body := linesBelow(text[found[1]:], found[3]-found[2])
		data, err := yamlio.LoadString(t.Runtime, otherTag().ReplaceAllString(printTag().ReplaceAllString(body, printed), ""), yamlio.Stock)
		if _, isMap := data.(*value.Dict); isMap || EnvOf(t.PillarRoots, t.File) != "" {
			continue // it is data, with a key such as runner.example.com
		}
		arguments, whole := keywordsOf(data)
		for _, fault := range t.reactionFaults(client, function, arguments, err != nil || !whole || strings.Contains(body, "{%")) {
			at := found[4]
			if key := regexp.MustCompile(`\b` + regexp.QuoteMeta(fault.Argument) + `:`).FindStringIndex(body); key != nil && fault.Argument != "" {
				at = found[1] + key[0]
			}
			if !strings.Contains(fault.Argument, printed) {
				t.callFaults = append(t.callFaults, CallFault{Fault: fault, Pos: t.File.At(at)})
			}
		}
	}
}

// linesBelow is the start of a text, up to the first line of YAML that does not belong to a key with this indentation.
func linesBelow(text string, indentation int) string {
	end := 0
	for line := range strings.Lines(text) {
		bare := strings.TrimLeft(line, " ")
		depth := len(line) - len(bare)
		isAside := strings.TrimSpace(bare) == "" || bare[0] == '#' || bare[0] == '{'
		if !isAside && (depth < indentation || depth == indentation && bare[0] != '-') {
			break
		}
		end += len(line)
	}
	return text[:end]
}

// keywordsOf joins a list of maps, and reports whether it has nothing else, and no key that is printed.
func keywordsOf(v value.Value) (keywords *value.Dict, whole bool) {
	items := []value.Value{v}
	if list, isList := v.(*value.List); isList {
		items = list.Items
	}
	keywords, whole = &value.Dict{}, true
	for _, item := range items {
		if named, isMap := item.(*value.Dict); isMap {
			keywords.Update(named)
		} else if !value.IsNone(item) {
			whole = false
		}
	}
	return keywords, whole && !strings.Contains(strings.Join(namesBut(keywords), ""), printed)
}

// reactionFaults follows Salt's two ways to give arguments: all under args, or else under arg and kwarg.
// A reaction is open if Jinja may give it more arguments.
func (t *Template) reactionFaults(client, function string, arguments *value.Dict, open bool) []*catalogue.Fault {
	kind, _ := kindOfClient(client)
	call := sentCall{kind: kind, function: function, open: open}
	switch args, arg, kwarg := arguments.Get("args"), arguments.Get("arg"), arguments.Get("kwarg"); {
	case args != nil:
		keywords, whole := keywordsOf(args)
		call.keywords, call.open = namesBut(keywords), open || !whole
	case kind == catalogue.Execution || arg != nil && kwarg != nil:
		call.take(arg, kwarg)
	case arg != nil || kwarg != nil || t.Runtime.Calls.StatesIgnoreUnknownArguments:
		call.open = true
	default:
		// A runner takes the reaction's own arguments, as a state does, and its ID for a name.
		call.keywords = slices.DeleteFunc(namesBut(arguments, "name", "names"), func(name string) bool {
			return slices.Contains([]string{"order", "fun", "key", "state"}, name) && !t.Minion.Catalogue.Takes(kind, function, name)
		})
		for _, given := range []string{"name", "fun", "state"} {
			if t.Minion.Catalogue.Takes(kind, function, given) && !slices.Contains(call.keywords, given) {
				call.keywords = append(call.keywords, given)
			}
		}
	}
	if open {
		call.positional = 0 // both branches of an if were counted
	}
	faults := call.faults(t.Minion.Catalogue)
	if client == "local" || client == "cmd" {
		faults = append(faults, t.Minion.Catalogue.CheckTargeting(client+"."+function, namesBut(arguments), open)...)
	}
	return faults
}

package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/salt/fileedit"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// InvalidValue is an argument that compiles, and that the state's function rejects.
var InvalidValue = &check.Rule{
	Name:        "invalid-value",
	Severity:    check.Error,
	Explanation: "Salt compiles the state, and fails it only when it runs.",
	Run:         findInvalidValues,
	Fails: func(f *check.Failure) bool {
		_, isOfEdit := errors.AsType[*fileedit.ArgumentError](f.Err)
		return isOfEdit
	},
	Breaks:      true,
	Consequence: true,
	Unreached:   check.IfLiteral,
}

func findInvalidValues(r *check.Run) {
	for i := range r.States {
		switch state := &r.States[i]; state.Call() {
		case "file.managed", "file.append", "file.prepend", "file.blockreplace", "file.patch", "archive.extracted", "cmd.script", "cron.file":
			checkSchemes(r, state)
		case "file.recurse":
			checkFolderSource(r, state)
		case "salt.state":
			checkIsMap(r, state, "pillar")
		case "salt.function":
			checkIsMap(r, state, "kwarg")
		}
	}
}

var schemes = []string{"salt", "file", "http", "https", "ftp", "s3", "swift"}

// checkFolderSource reports a file.recurse from anywhere but the tree.
func checkFolderSource(r *check.Run, state *fleet.State) {
	if url, isText := value.AsString(state.Arguments.Get("source")); isText && !strings.HasPrefix(url, "salt://") && !strings.HasPrefix(url, slotPrefix) {
		r.ReportState(state, "source", "file.recurse takes only a source that begins with salt://")
	}
}

// checkSchemes reports a source none of whose candidates can be fetched.
func checkSchemes(r *check.Run, state *fleet.State) {
	given := state.Arguments.Get("source")
	candidates := []value.Value{given}
	if list, isList := given.(*value.List); isList {
		candidates = list.Items
	}
	if url, _ := value.AsString(given); strings.Contains(url, "://") {
		scheme, _, _ := strings.Cut(strings.ToLower(url), "://")
		if meant := source.Nearest(scheme, slices.Values(schemes)); meant != "" && !slices.Contains(schemes, scheme) {
			r.ReportState(state, "source", fmt.Sprintf("Salt cannot fetch a source that begins with %s://", scheme)).Advice = "did you mean " + meant + "://?"
		}
	}
	if !value.Truthy(given) || slices.ContainsFunc(candidates, mayBeFetched) {
		return
	}
	first, _ := value.AsString(candidates[0])
	r.ReportState(state, "source", fmt.Sprintf("the source '%s' is neither a URL nor an absolute path", first)).Advice = "a file of the tree begins with salt://"
}

func mayBeFetched(candidate value.Value) bool {
	url, isText := value.AsString(candidate)
	return !isText || strings.Contains(url, "://") || startsOnMinion().MatchString(url)
}

var startsOnMinion = memo.Regexp(`^(?:[/\\~]|[A-Za-z]:|file:|__slot__:)`)

func checkIsMap(r *check.Run, state *fleet.State, argument string) {
	if list, isList := state.Arguments.Get(argument).(*value.List); isList && len(list.Items) > 0 {
		found := r.ReportState(state, argument, fmt.Sprintf("the %s of %s is a list, and must be a map", argument, state.Call()))
		found.Advice = "indent its keys by four spaces from the dash, with no dashes of their own"
	}
}

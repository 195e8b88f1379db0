package catalogue

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/saltrender/saltrender/internal/source"
)

func (c *Catalogue) ignored(fault *Fault) *Fault {
	fault.Problem = IgnoredArgument
	fault.message = fmt.Sprintf("%s ignores the argument '%s' in Salt %s", fault.Function, fault.Argument, c.line)
	return fault
}

// takesData reports whether a function's keywords are the user's own: variables of a template, an event's data, or those of another call.
func takesData(name string) bool {
	return name == "salt.runner" || name == "salt.wheel" ||
		slices.Contains([]string{"cp", "event", "mine", "module", "slsutil", "stateconf", "test"}, moduleOf(name))
}

// swallowed judges the keywords that go into **kwargs, where nothing is known to read them.
// Many functions pass those on, so one is a fault only if a release dropped it or it is a slip for another.
func (c *Catalogue) swallowed(kind Kind, name string, keywords, given []string) (faults []*Fault) {
	f := c.find(kind, name)
	if f.signatures == nil || slices.ContainsFunc(f.signatures, signature.isHidden) || takesData(name) {
		return nil
	}
	for _, keyword := range keywords {
		if f.parameters[keyword] > 0 || c.keysRead(kind, name)[keyword] || kind == State && (c.stateKeywords()[keyword] || c.whenWatching(name)[keyword] > 0) {
			continue
		}
		before, after := around(c.line, rowsWith(kind, name, keyword))
		// An execution function also loses parameters when a system's own module leaves Salt.
		dropped := before != "" && kind == State || c.Takes(kind, name, newName(name, keyword))
		if dropped || before+after == "" && c.isSlipForArgument(kind, name, keyword, given) {
			fault := c.ignored(c.unknownArgument(kind, name, keyword, given))
			fault.Swallowed = true
			faults = append(faults, fault)
		}
	}
	return faults
}

// whenWatching is the parameters of the mod_watch that Salt gives a state's arguments to, such as reload.
func (c *Catalogue) whenWatching(name string) map[string]int {
	return c.find(State, moduleOf(name)+".mod_watch").parameters
}

// nearestArgument is the one that a function takes, and was not given, whose name is most like another.
func (c *Catalogue) nearestArgument(kind Kind, name, argument string, given []string) string {
	const distinctive = 7 // many shorter keys are only those of some function that **kwargs are passed on to
	var known []string
	for parameter := range c.find(kind, name).parameters {
		if kind == State && parameter == "name" || !slices.Contains(given, parameter) { // a state has a name even if none is written
			known = append(known, parameter)
		}
	}
	if kind == State {
		for key := range c.keysRead(kind, name) {
			if len(key) >= distinctive && !slices.Contains(given, key) {
				known = append(known, key)
			}
		}
		for key := range c.whenWatching(name) {
			if !slices.Contains(given, key) {
				known = append(known, key)
			}
		}
		// Those left out are a letter away from everyday arguments, such as user and stage.
		known = slices.DeleteFunc(slices.AppendSeq(append(known, "names"), maps.Keys(c.stateKeywords())),
			func(keyword string) bool { return keyword == "use" || keyword == "fun" || keyword == "state" })
	}
	return source.Nearest(argument, slices.Values(known))
}

// isSlipForArgument reports whether a keyword is a slip for one that the function takes.
// A short word that only rhymes with that, as match does with watch, is a word of its own.
func (c *Catalogue) isSlipForArgument(kind Kind, name, keyword string, given []string) bool {
	const short = 5
	meant := c.nearestArgument(kind, name, keyword, given)
	return isSlip(keyword, meant) && (len(keyword) > short || keyword[1:] != meant[1:] || strings.EqualFold(keyword, meant))
}

// isSlip reports whether one word is so like another that it cannot be meant to differ:
// it is one edit away, or two if it is long, or has the same letters in another order.
func isSlip(word, meant string) bool {
	const long = 9
	letters := func(s string) []rune { return slices.Sorted(slices.Values([]rune(s))) }
	distance := levenshtein.ComputeDistance(strings.ToLower(word), meant)
	return meant != "" && (distance <= 1 || distance == 2 && (len(meant) >= long || slices.Equal(letters(word), letters(meant))))
}

// newName is the keyword that replaced one which Salt took as its synonym until then, or empty.
func newName(function, argument string) string {
	switch module := moduleOf(function); {
	case argument == "expr_form":
		return "tgt_type"
	case argument == "user" && module == "cmd":
		return "runas"
	case argument == "show_diff" && module == "file":
		return "show_changes"
	}
	return ""
}

// Synonym is the newer name of a state's argument, if the release takes both, or else empty.
func (c *Catalogue) Synonym(function, argument string) string {
	renamed := newName(function, argument)
	if renamed == "" || !c.Takes(State, function, renamed) || !c.Takes(State, function, argument) && !c.keysRead(State, function)[argument] {
		return ""
	}
	return renamed
}

package catalogue

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/saltrender/saltrender/internal/source"
)

// CheckName finds what is wrong with the name of a function.
func (c *Catalogue) CheckName(kind Kind, name string) []*Fault {
	if f := c.find(kind, name); f.missing != nil {
		return []*Fault{f.missing}
	}
	return nil
}

// Check finds what is wrong with a direct call, which has some arguments by position and then these by keyword.
func (c *Catalogue) Check(kind Kind, name string, positional int, keywords []string) []*Fault {
	f := c.find(kind, name)
	if f.missing != nil {
		return []*Fault{f.missing}
	}
	return c.faultsOf(kind, name, keywords, f.closestFit(positional, keywords, nil))
}

// CheckState finds what is wrong with a state that has these arguments, its name among them.
func (c *Catalogue) CheckState(name string, arguments []string) []*Fault {
	f := c.find(State, name)
	if f.missing != nil {
		return []*Fault{f.missing}
	}
	m := f.closestFit(0, arguments, c.stateKeywords())
	faults := c.faultsOf(State, name, arguments, m)
	if f.signatures == nil || len(m.unknown) > 0 {
		return faults
	}
	for _, argument := range arguments {
		if f.parameters[argument] == 0 && !c.stateKeywords()[argument] && !c.keysRead(name)[argument] {
			faults = append(faults, c.swallowed(name, argument, arguments)...)
		}
	}
	return faults
}

// closestFit is the least that is wrong with a call. Of equals, it is the one that lacks the more usual parameter.
func (f *function) closestFit(positional int, keywords []string, tolerated map[string]bool) (closest mismatch) {
	usual := func(m mismatch) int {
		if m.missing == nil {
			return 0
		}
		return f.parameters[m.missing[0]]
	}
	for i, s := range f.signatures {
		m := s.bind(positional, keywords, tolerated)
		if m.size() == 0 {
			return m
		}
		if i == 0 || m.size() < closest.size() || m.size() == closest.size() && usual(m) > usual(closest) {
			closest = m
		}
	}
	return closest
}

func (c *Catalogue) faultsOf(kind Kind, name string, given []string, m mismatch) (faults []*Fault) {
	add := func(problem Problem, argument, format string, args ...any) {
		faults = append(faults, &Fault{Problem: problem, Function: name, Argument: argument, message: fmt.Sprintf(format, args...)})
	}
	for _, argument := range m.missing {
		add(MissingArgument, argument, "%s needs the argument '%s'", name, argument)
	}
	for _, argument := range m.repeated {
		add(SurplusArgument, argument, "%s is given '%s' both by position and by name", name, argument)
	}
	if m.surplus > 0 {
		add(SurplusArgument, "", "%s is given more arguments than it takes in Salt %s", name, c.line)
	}
	for _, argument := range m.unknown {
		fault := c.unknownArgument(kind, name, argument, given)
		if kind == State && c.dialect.Calls.StatesIgnoreUnknownArguments {
			fault = c.ignored(fault)
		}
		faults = append(faults, fault)
	}
	return faults
}

func (c *Catalogue) unknownArgument(kind Kind, name, argument string, given []string) *Fault {
	fault := &Fault{
		Problem: UnknownArgument, Function: name, Argument: argument,
		message: fmt.Sprintf("%s takes no argument '%s' in Salt %s", name, argument, c.line),
		hint:    history(around(c.line, rowsWith(kind, name, argument))),
	}
	if renamed := newName(name, argument); c.Takes(kind, name, renamed) {
		fault.Renamed, fault.hint = renamed, "its name is now "+renamed
	} else if near := c.nearestArgument(kind, name, argument, given); fault.hint == "" && near != "" {
		fault.hint = didYouMean(near)
	}
	return fault
}

func (c *Catalogue) ignored(fault *Fault) *Fault {
	fault.Problem = IgnoredArgument
	fault.message = fmt.Sprintf("%s ignores the argument '%s' in Salt %s", fault.Function, fault.Argument, c.line)
	return fault
}

// swallowed judges an argument that goes into **kwargs, where nothing is known to read it.
// Many states pass those on, so it is a fault only if a release dropped it or it is a slip for another.
func (c *Catalogue) swallowed(name, argument string, given []string) []*Fault {
	if module := moduleOf(name); module == "module" || module == "test" || module == "stateconf" {
		return nil // their arguments are data
	}
	before, after := around(c.line, rowsWith(State, name, argument))
	dropped := before != "" || c.Takes(State, name, newName(name, argument))
	if dropped || after == "" && isSlip(argument, c.nearestArgument(State, name, argument, given)) {
		fault := c.ignored(c.unknownArgument(State, name, argument, given))
		fault.Swallowed = true
		return []*Fault{fault}
	}
	return nil
}

// nearestArgument is the one that a function takes, and was not given, whose name is most like another.
func (c *Catalogue) nearestArgument(kind Kind, name, argument string, given []string) string {
	const distinctive = 7 // many shorter keys are only those of some function that **kwargs are passed on to
	var known []string
	for parameter := range c.find(kind, name).parameters {
		if parameter == "name" || !slices.Contains(given, parameter) { // a state has a name even if none is written
			known = append(known, parameter)
		}
	}
	if kind == State {
		for key := range c.keysRead(name) {
			if len(key) >= distinctive && !slices.Contains(given, key) {
				known = append(known, key)
			}
		}
		// Those left out are a letter away from everyday arguments, such as user and stage.
		known = slices.DeleteFunc(slices.AppendSeq(append(known, "names"), maps.Keys(c.stateKeywords())),
			func(keyword string) bool { return keyword == "use" || keyword == "fun" || keyword == "state" })
	}
	return source.Nearest(argument, slices.Values(known))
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
	if renamed == "" || !c.Takes(State, function, renamed) || !c.Takes(State, function, argument) && !c.keysRead(function)[argument] {
		return ""
	}
	return renamed
}

package catalogue

import (
	"fmt"
	"slices"
	"strings"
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
	given := slices.Clone(keywords)
	for _, s := range f.signatures {
		given = append(given, s.names[:min(positional, s.positional)]...)
	}
	m := f.closestFit(positional, keywords, nil)
	faults := c.faultsOf(kind, name, given, m)
	if kind == Execution && len(m.unknown) == 0 {
		faults = append(faults, c.swallowed(kind, name, keywords, given)...)
	}
	return faults
}

// CheckState finds what is wrong with a state that has these arguments, its name among them.
func (c *Catalogue) CheckState(name string, arguments []string) []*Fault {
	call := qualified{State, name + "\x00" + strings.Join(arguments, "\x00")}
	return slices.Clone(c.stateFaults.Get(call, func(qualified) []*Fault { return c.checkState(name, arguments) }))
}

func (c *Catalogue) checkState(name string, arguments []string) []*Fault {
	f := c.find(State, name)
	if f.missing != nil {
		return []*Fault{f.missing}
	}
	m := f.closestFit(0, arguments, c.stateKeywords())
	faults := c.faultsOf(State, name, arguments, m)
	if len(m.unknown) == 0 {
		faults = append(faults, c.swallowed(State, name, arguments, arguments)...)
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

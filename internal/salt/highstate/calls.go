package highstate

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/catalogue"
	"github.com/saltrender/saltrender/internal/source"
)

// Call is the chunk's function with its module, as in "file.managed".
func (c *Chunk) Call() string { return c.State + "." + c.Function }

// callFaults is what the catalogue finds wrong with a chunk's function and the names of its arguments.
func (j *job) callFaults(c *Chunk) []*catalogue.Fault {
	arguments := make([]string, 0, c.Data.Len())
	for key := range c.Data.All() {
		if name := j.show(key); !strings.HasPrefix(name, "__") {
			arguments = append(arguments, name)
		}
	}
	return j.minion.Catalogue.CheckState(c.Call(), arguments)
}

// bindArguments fails a state whose function Salt cannot call, and drops the arguments that it ignores.
func (f *fileState) bindArguments() error {
	for _, fault := range f.callFaults(&f.chunk) {
		if fault.Problem != catalogue.IgnoredArgument {
			return source.Place(cmp.Or(f.args.PosOf(value.Str(fault.Argument)), f.args.PosOf(value.Str("state"))), fault)
		}
		f.args.Delete(value.Str(fault.Argument))
	}
	return nil
}

// mockCall is the outcome of calling a state with mock=True, which looks up its function and binds its arguments.
// An argument that the function does not take ends the whole run.
func (j *job) mockCall(c *Chunk) (*outcome, error) {
	var comment strings.Builder
	var unknown []*catalogue.Fault
	for _, fault := range j.callFaults(c) {
		switch {
		case fault.IsOfName():
			fmt.Fprintf(&comment, "State '%[1]s' was not found in SLS '%[2]s'\nReason: '%[1]s' is not available.\n", c.Call(), c.SLS)
		case fault.Problem == catalogue.MissingArgument:
			fmt.Fprintf(&comment, "Missing parameter %s for state %s\n", fault.Argument, c.Call())
		case !fault.Swallowed:
			unknown = append(unknown, fault)
		}
	}
	o := mocked()
	switch {
	case comment.Len() > 0:
		return &outcome{failed: true, uncallable: true, comment: comment.String()}, nil
	case len(unknown) > 0 && unknown[0].Problem == catalogue.UnknownArgument:
		return o, source.Place(c.PosOf(unknown[0].Argument), unknown[0])
	case len(unknown) > 0:
		o.warning = invalidKeywordsWarning(unknown)
	}
	return o, nil
}

func invalidKeywordsWarning(faults []*catalogue.Fault) string {
	var quoted []string
	for _, fault := range faults {
		quoted = append(quoted, "'"+fault.Argument+"'")
	}
	subject := quoted[0] + " is an invalid keyword argument"
	if last := len(quoted) - 1; last > 0 {
		subject = strings.Join(quoted[:last], ", ") + " and " + quoted[last] + " are invalid keyword arguments"
	}
	return subject + " for '" + faults[0].Function + "'. If you were trying to pass additional data to be used in a template context, " +
		"please populate 'context' with 'key: value' pairs. Your approach will work until Salt Fluorine is out. Please update your state files."
}

package mocks

import (
	"fmt"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// Call is a call to the host as a mocks file writes it.
type Call struct {
	Function string
	Args     string // the positional arguments as a YAML list, or empty for any
	Keywords string // the keyword arguments as a YAML map, or empty for any
}

// entry is an answer to the call, as an item of its function's list.
func (c Call) entry(indent, result string) string {
	entry := indent + "- "
	if c.Args != "" {
		entry += "args: " + c.Args + "\n" + indent + "  "
	}
	if c.Keywords != "" {
		entry += "kwargs: " + c.Keywords + "\n" + indent + "  "
	}
	return entry + "return: " + result
}

// Unanswered is a call to the host that no mock fits.
type Unanswered struct {
	Call
	Blank source.Pos // the entry that would fit, once it is filled in
}

func newUnanswered(rt *value.Runtime, name string, args value.Args, blank source.Pos) error {
	call := &Unanswered{Call{Function: name}, blank}
	keywords := &value.Dict{}
	for _, keyword := range args.Keywords {
		keywords.Set(value.Str(keyword.Name), keyword.Value)
	}
	var err error
	call.Args, err = rt.Env.Flow(value.NewList(args.Positional...))
	if err == nil && keywords.Len() > 0 {
		call.Keywords, err = rt.Env.Flow(keywords)
	}
	if err != nil {
		return err
	}
	return call
}

func (u *Unanswered) Error() string {
	return u.Function + " needs the host, so it is never run, and no mock answers this call"
}

// Unwrap makes it a refusal of ours: Salt would have had an answer, so nothing may recover from it.
func (u *Unanswered) Unwrap() error { return value.Unsupported.New("%s", u.Error()) }

// Hint implements source.Hinter.
func (u *Unanswered) Hint() string {
	if u.Blank.Known() {
		return fmt.Sprintf("replace %s with what it returns, at %s", Blank, u.Blank)
	}
	return fmt.Sprintf("put what it returns in a file, and pass that with --mocks (`saltrender mocks` lists all such calls):\n\n%s:\n%s",
		u.Function, u.entry("  ", `""`))
}

package mocks

import (
	"fmt"

	"github.com/saltrender/saltrender/internal/value"
)

// Unanswered is a call to the host that no mock fits.
type Unanswered struct {
	Function string
	Args     string // the positional arguments, as a YAML list
	Keywords string // the keyword arguments as a YAML map, or empty
}

func newUnanswered(rt *value.Runtime, name string, args value.Args) error {
	call := &Unanswered{Function: name}
	keywords := &value.Dict{}
	for _, keyword := range args.Keywords {
		keywords.Set(value.Str(keyword.Name), keyword.Value)
	}
	var err error
	if call.Args, err = rt.Flow(value.NewList(args.Positional...)); err == nil && keywords.Len() > 0 {
		call.Keywords, err = rt.Flow(keywords)
	}
	if err != nil {
		return err
	}
	return call
}

func (u *Unanswered) Error() string {
	return u.Function + " needs the host, so it is never run, and no mock answers this call"
}

// Entry is the answer to fill in, as an item of the function's list.
func (u *Unanswered) Entry() string {
	entry := "  - args: " + u.Args + "\n"
	if u.Keywords != "" {
		entry += "    kwargs: " + u.Keywords + "\n"
	}
	return entry + `    return: ""`
}

// Hint implements source.Hinter.
func (u *Unanswered) Hint() string {
	return fmt.Sprintf("put what it returns in a file, and pass that with --mocks:\n\n%s:\n%s", u.Function, u.Entry())
}

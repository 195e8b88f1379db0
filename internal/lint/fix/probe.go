package fix

import (
	"cmp"
	"fmt"
	"maps"

	"github.com/saltrender/saltrender/internal/format/jsonio"
	"github.com/saltrender/saltrender/internal/format/serialize"
	"github.com/saltrender/saltrender/internal/lint/observe"
	"github.com/saltrender/saltrender/internal/lint/trial"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/salt/session"
)

// probeFunction, which exists only in trials, passes on a value and notes it.
const probeFunction = "saltrender.probe"

// probe wraps the expression of a claim that needs to be seen evaluated.
func probe(index int, c *Claim, text string) string {
	if !c.Repair().Needs.Evaluated() {
		return text
	}
	return fmt.Sprintf("salt['%s'](%d, (%s))", probeFunction, index, text)
}

// readings is the values that each probe saw, as text that is the same in every release.
type readings map[int]map[string]bool

func (b *batch) read(variant *trial.Variant, c trial.Case) (readings, error) {
	seen := readings{}
	note := &value.Builtin{Name: probeFunction, Params: value.Params{"index", "value"}}
	note.Run = func(rt *value.Runtime, args value.Args) (value.Value, error) {
		index, _ := args.At(0).(value.Int)
		// A value that is not data, such as an iterator, has no text.
		text, _ := serialize.JSON(rt, args.At(1), jsonio.Options{SortKeys: true, ASCII: true})
		if seen[int(index)] == nil {
			seen[int(index)] = map[string]bool{}
		}
		seen[int(index)][text] = true
		return args.At(1), nil
	}
	_, err := variant.Run(c, func(session *session.Session, _ *observe.Log) {
		session.Functions()[probeFunction] = note
	})
	return seen, err
}

// probeAll adds to evaluated the claims whose expressions run on the later side. Equal results vouch for an
// expression's values only if they are complete; otherwise the values themselves must agree.
func (b *batch) probeAll(c trial.Case, fromVouches, toVouches bool, evaluated claimSet) (holds bool, err error) {
	after, err := b.read(b.to.probedRepaired, c)
	before, original := after, readings(nil)
	var beforeErr, originalErr error
	if b.from != b.to && !toVouches {
		before, beforeErr = b.read(b.from.probedRepaired, c)
	}
	if b.from != b.to && !fromVouches {
		original, originalErr = b.read(b.from.probedOriginal, c)
	}
	for i, claim := range b.claims {
		if claim.Repair().Needs >= check.Agreeing && before[i] != nil {
			if original[i] != nil && !maps.Equal(original[i], before[i]) || !within(after[i], before[i]) {
				return false, nil
			}
		}
		if after[i] != nil && before[i] != nil {
			evaluated[claim] = true
		}
	}
	return true, cmp.Or(err, beforeErr, originalErr)
}

func within(part, whole map[string]bool) bool {
	for text := range part {
		if !whole[text] {
			return false
		}
	}
	return true
}

package rules

import (
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// UnevaluatedSlot is a slot in a place where Salt does not look for one.
var UnevaluatedSlot = &check.Rule{
	Name:        "unevaluated-slot",
	Severity:    check.Warning,
	Explanation: "Salt evaluates a slot only where it is the whole of an argument, or of an item just inside one.",
	Template:    findSlotsAsIDs,
	Run:         findUnevaluatedSlots,
	Breaks:      true,
}

const slotPrefix = "__slot__:salt:"

var slotAsID = memo.Regexp(`(?m)^['"]?` + slotPrefix + `.*:[ \t]*\r?$`)

func findSlotsAsIDs(t *check.Template) {
	if check.IsSLS(t.File) && strings.Contains(t.File.Text, slotPrefix) {
		for _, found := range slotAsID().FindAllStringIndex(t.File.Text, -1) {
			t.Report(t.File.At(found[0]), "Salt drops a state whose ID is a slot; give the slot as its name")
		}
	}
}

func findUnevaluatedSlots(r *check.Run) {
	for i := range r.States {
		state := &r.States[i]
		for name := range state.Arguments.Names() {
			// What is written to a file or sent to other minions may be an SLS itself, and conditions have rules of their own.
			if !hasLostSlot(state.Arguments.Get(name), slotPlaces(r)) || name == "contents" || state.Module == "salt" || r.Catalogue.IsStateKeyword(name) {
				continue
			}
			r.ReportState(state, name, "the slot in "+name+" is never evaluated, so the state gets its text")
		}
	}
}

// slotDepth is how far into an argument Salt still looks.
type slotDepth uint8

const (
	nowhere slotDepth = iota
	inText
	inMap
	inList
)

func slotPlaces(r *check.Run) slotDepth {
	if r.Dialect.States.Files.Slots {
		return inList
	}
	return nowhere
}

func hasLostSlot(v value.Value, depth slotDepth) bool {
	if text, isText := value.AsString(v); isText {
		return strings.Contains(text, slotPrefix) && (depth == nowhere || !strings.HasPrefix(text, slotPrefix))
	}
	inner := nowhere
	if _, isMap := v.(*value.Dict); isMap && depth >= inMap {
		inner = inText
	} else if depth == inList {
		inner = inMap
	}
	for member := range value.Members(v) {
		if hasLostSlot(member.Value, inner) {
			return true
		}
	}
	return false
}

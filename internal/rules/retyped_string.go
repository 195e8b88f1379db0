package rules

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/rules/check"
)

// RetypedString is a string that YAML reads as another type.
var RetypedString = &check.Rule{
	Name:        "retyped-string",
	Severity:    check.Warning,
	Explanation: "A string is printed without quotes, so YAML reads it as a number, a boolean or a collection.",
	Print:       printsRetypedString,
}

func printsRetypedString(p *check.Print) *check.Misprint {
	if !p.Whole() || !isUnquotedText(p) {
		return nil
	}
	read, misread := misreadString(p)
	if !misread || !isRetyped(p, read) {
		return nil
	}
	shown, err := p.Runtime.PyStr(read)
	if err != nil || meantAs(p.Key, strings.TrimSpace(p.Text), shown) {
		return nil
	}
	return &check.Misprint{
		Message: "YAML reads this string as a value of type " + read.Type(),
		Example: p.Text + " becomes " + shown, Sample: p.Text,
		Intact: p.Flow(value.Str(p.Text)), MeantIf: writesYAML, Repairs: serialized,
	}
}

func isRetyped(p *check.Print, read value.Value) bool {
	return read != nil && !isText(read) && !hasLines(p.Text) && p.Text[0] != '#'
}

// meantAs reports whether a string was meant to become what is shown: nothing is lost, or the key wants that type.
func meantAs(key, text, shown string) bool {
	switch lower := strings.ToLower(text); {
	case lower == strings.ToLower(shown), lower == "null":
		return true
	case shown == "True" || shown == "False":
		return isSwitch(key)
	}
	return strings.TrimLeft(text, "0") == shown && (strings.HasSuffix(key, "mode") || strings.HasSuffix(key, "umask")) ||
		slices.Contains([]string{"minute", "hour", "daymonth", "month", "dayweek"}, key)
}

// isSwitch reports whether a key is one that Salt's states take as a boolean.
func isSwitch(key string) bool {
	return slices.Contains([]string{
		"clean", "create", "createhome", "disabled", "enable", "enabled", "failhard", "force", "gpgcheck", "hold", "makedirs",
		"mkmnt", "persist", "refresh", "reload", "replace", "restart", "show_changes", "skip_verify", "system",
	}, key)
}

package rules

import (
	"math"
	"strconv"
	"strings"

	"github.com/saltrender/saltrender/internal/rules/check"
)

// FloatDigits is a float that is printed to another length.
var FloatDigits = &check.Rule{
	Name:        "float-digits",
	Severity:    check.Warning,
	Explanation: "Python 2 prints a float to 12 digits, and Python 3 to as many as it needs. In 3008, sum also corrects rounding errors.",
	Explains:    func(c *check.Change) bool { return c.Before != c.After && nearlyEqual(c.Before, c.After) },
}

func nearlyEqual(before, after string) bool {
	const twelveDigits = 1e-11
	a, aErr := strconv.ParseFloat(before, 64)
	b, bErr := strconv.ParseFloat(after, 64)
	return aErr == nil && bErr == nil && strings.Contains(before, ".") && math.Abs(a-b) <= twelveDigits*math.Abs(a)
}

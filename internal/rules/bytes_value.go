package rules

import (
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/rules/check"
)

// BytesValue is bytes taken for text.
var BytesValue = &check.Rule{
	Name:        "bytes-value",
	Severity:    check.Error,
	Explanation: "In Python 3, encode() gives bytes, which no longer pass for text.",
	Fails:       check.IsAbout[value.Bytes],
}

package rules

import (
	"github.com/saltrender/saltrender/internal/rules/check"
)

// FileContents is diff's cause for the same argument written as another file, where no other rule explains it.
var FileContents = &check.Rule{
	Name:        "file-contents",
	Explanation: "The releases turn the same contents argument into different bytes.",
}

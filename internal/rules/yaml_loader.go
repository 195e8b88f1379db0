package rules

import (
	"github.com/saltrender/saltrender/internal/rules/check"
)

// YAMLLoader is diff's cause for the same text read as other data, where no other rule explains it.
var YAMLLoader = &check.Rule{
	Name:        "yaml-loader",
	Explanation: "The text is the same, but the releases' YAML loaders read it differently.",
}

package explain

import (
	"github.com/saltrender/saltrender/internal/source/account"
)

// Source is a value that went into another, with the way back to it.
type Source struct {
	Value Data `json:"value"`
	// Steps run backwards. The last is the place that decided the value.
	Steps    []Step       `json:"steps"`
	Overrode []Overridden `json:"overrode,omitempty"`
	// AlsoSet is for a key that other merged maps have too, so that no one edit removes it.
	AlsoSet []Place `json:"also_set,omitempty"`

	repeated bool   // it stops where it meets another source's way
	secret   string // the masked text of the last value on the way that has a secret
}

// Step is a place that a value came from or through.
type Step struct {
	Place Place    `json:"place,omitempty"`
	Kind  StepKind `json:"kind"`
	// Name is the function, method or filter of a call, a variable, or the key of the pillar or the grains.
	Name  string `json:"name,omitempty"`
	Reads []Read `json:"reads,omitempty"` // what decided a call's result
}

// StepKind is what happened to a value at a step.
type StepKind string

// The kinds of step.
const (
	Passed   StepKind = "passed"   // a call handed it on
	Reloaded StepKind = "reloaded" // it was printed in a map or a list, which was loaded again
	Computed StepKind = "computed"
	Given    StepKind = "given" // Salt or a loop gave the template this variable
	Set      StepKind = "set"
	InPillar StepKind = "pillar"
	InGrains StepKind = "grains"
)

// Read is a key of the pillar or the grains. One that is not set has no Value.
type Read struct {
	Data  account.Data `json:"data"`
	Key   string       `json:"key"`
	Value Data         `json:"value,omitempty"`
	Place Place        `json:"place,omitempty"`
}

// Overridden is a value that a merge replaced.
type Overridden struct {
	Value Data  `json:"value"`
	Place Place `json:"place,omitempty"`
}

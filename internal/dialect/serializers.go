package dialect

// Serializers is how values become YAML, JSON and other formats.
type Serializers struct {
	JSON JSON
}

// JSON is the behaviour of Python's json module.
type JSON struct {
	// SpaceAtLineEnd keeps the space after a comma where an indented line ends.
	SpaceAtLineEnd bool
	// TextIndent lets the indent be a string.
	TextIndent bool
}

var (
	serializers2017 = Serializers{JSON: JSON{SpaceAtLineEnd: true}}
	serializers2018 = Serializers{JSON: JSON{SpaceAtLineEnd: true}}
	serializers3007 = Serializers{JSON: JSON{TextIndent: true}}
)

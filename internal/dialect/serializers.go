package dialect

// Serializers is how values become YAML, JSON and other formats.
type Serializers struct {
	JSON JSON
	YAML YAMLDumper
}

// JSON is the behaviour of Python's json module.
type JSON struct {
	// SpaceAtLineEnd keeps the space after a comma where an indented line ends.
	SpaceAtLineEnd bool
	// TextIndent lets the indent be a string.
	TextIndent bool
}

// YAMLDumper is the behaviour of PyYAML's dumpers and of Salt's additions to them.
type YAMLDumper struct {
	// Unicode makes safe_dump write characters outside ASCII as they are.
	Unicode bool
	// NullForUnknown makes safe_dump write NULL for an object of a class that it does not know.
	NullForUnknown bool
	// SortIsOptional adds the sort_keys option, and leaves unsorted the keys that cannot be compared.
	SortIsOptional bool
	// AnchorLongs gives an anchor to a big integer that occurs twice.
	AnchorLongs bool
	// PrintsAstral lets PyYAML's own emitter write characters beyond U+FFFF unescaped.
	PrintsAstral bool
}

var (
	serializers2017 = Serializers{
		JSON: JSON{SpaceAtLineEnd: true},
		YAML: YAMLDumper{AnchorLongs: true},
	}
	serializers2018 = Serializers{
		JSON: JSON{SpaceAtLineEnd: true},
		YAML: YAMLDumper{Unicode: true, AnchorLongs: true},
	}
	serializers3007 = Serializers{
		JSON: JSON{TextIndent: true},
		YAML: YAMLDumper{Unicode: true, NullForUnknown: true, SortIsOptional: true, PrintsAstral: true},
	}
)

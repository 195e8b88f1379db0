package dialect

import "slices"

// Serializers is how values become YAML, JSON and other formats.
type Serializers struct {
	// Modules are the serializers that a minion loads.
	Modules []string
	// UndefinedSpreads makes the serializing filters, and zip and its kin, give an undefined value for data that holds one.
	UndefinedSpreads bool
	// ModuleAsBytes makes load_text give an imported file as a Python 2 str.
	ModuleAsBytes bool

	JSON    JSON
	YAML    YAMLDumper
	Pretty  Pretty
	INI     INI
	XML     XML
	Msgpack Msgpack
	Nested  Nested
	// DashesBeforeTimes selects the highstate outputter's terse line that has " - " before each time's label.
	DashesBeforeTimes bool
}

// JSON is the behaviour of Python's json module.
type JSON struct {
	// SpaceAtLineEnd keeps the space after a comma where an indented line ends.
	SpaceAtLineEnd bool
	// CapitalBoolKeys writes a bool key as "True" or "False" where there is no indent and no sorting.
	CapitalBoolKeys bool
	// TextIndent lets the indent be a string.
	TextIndent bool
	// ASCII makes Salt escape everything outside ASCII unless told otherwise.
	ASCII bool
	// EncodesFirst makes Salt copy the data into plain dicts of byte strings, which loses the order of maps.
	EncodesFirst bool
	// ToJSONOptions lets the tojson filter pass any option on.
	ToJSONOptions bool
	// PrefersJinjas leaves Jinja's own tojson in place of Salt's, where Jinja has one.
	PrefersJinjas bool
}

// YAMLDumper is the behaviour of PyYAML's dumpers and of Salt's additions to them.
type YAMLDumper struct {
	// Unicode makes safe_dump write characters outside ASCII as they are.
	Unicode bool
	// NullForUnknown makes safe_dump write NULL for an object of a class that it does not know.
	NullForUnknown bool
	// RefusesWrapped makes safe_dump fail on the wrapper that holds the pillar or the grains.
	RefusesWrapped bool
	// AnchorLongs gives an anchor to a big integer that occurs twice.
	AnchorLongs bool
	// PureYamlex makes the yamlex serializer use PyYAML's own emitter, not libyaml's.
	PureYamlex bool
	// ASCIIOnly makes the yaml serializers fail on their own output unless it is ASCII.
	ASCIIOnly bool
}

// Pretty is the behaviour of Python's pprint module.
type Pretty struct {
	// FillsLines selects the layout that also breaks strings and ordered dicts, and sorts keys of any types.
	FillsLines bool
	// BreaksWrappers makes that layout break the wrapper of the pillar or the grains as it does a plain dict.
	BreaksWrappers bool
	// MapsHoldBytes makes the python serializer print the text within maps as byte strings.
	MapsHoldBytes bool
}

// INI is the behaviour of Python's configparser module.
type INI struct {
	// Legacy selects Python 2's syntax, which has few options and lets sections and options repeat.
	Legacy bool
	// UnicodeNames makes Salt hand Python 2's parser unicode, whose values it can write only if they are ASCII.
	UnicodeNames bool
	// ChecksKeys refuses to write a key that would not read back.
	ChecksKeys bool
}

// XML is the behaviour of Python's XML writers.
type XML struct {
	// SortsAttributes writes attributes in order of name.
	SortsAttributes bool
	// BlanksTabs turns an attribute's tabs and carriage returns into spaces.
	BlanksTabs bool
	// EscapesByPlace escapes tabs and line ends in an attribute, and leaves quotes alone in text.
	EscapesByPlace bool
}

// Msgpack is the behaviour of Python's msgpack library.
type Msgpack struct {
	// BinaryType writes bytes apart from text unless told otherwise.
	BinaryType bool
	// CannotLoad fails on any input, as Salt passes an option that msgpack 1.0 dropped.
	CannotLoad bool
}

// Nested is the behaviour of the nested outputter.
type Nested struct {
	// Unconverted prints numbers by str, not repr, and splits a byte string into lines before it
	// decodes each, as Latin-1 if it is not UTF-8.
	Unconverted bool
}

func serializersOf(salt, python version) Serializers {
	return Serializers{
		Modules: slices.Concat(
			[]string{"configparser", "json", "msgpack", "yaml", "yamlex"},
			named(salt.before(3008), "python"),
			named(salt.since(3001) && salt.before(3008), "plist"),
			named(salt.since(3006) && salt.before(3008), "keyvalue"),
		),
		UndefinedSpreads:  salt.sincePatch(patches{3006: 26, 3007: 15}),
		ModuleAsBytes:     salt.before(2018, 3),
		DashesBeforeTimes: salt.since(3006),
		JSON: JSON{
			SpaceAtLineEnd:  python.before(3, 4),
			CapitalBoolKeys: python.before(3),
			TextIndent:      python.since(3, 2),
			ASCII:           salt.before(2018, 3),
			EncodesFirst:    salt.since(2018, 3) && python.before(3),
			ToJSONOptions:   salt.since(3003),
			PrefersJinjas:   salt.before(3003),
		},
		YAML: YAMLDumper{
			Unicode:        salt.since(2018, 3),
			NullForUnknown: salt.since(3000),
			RefusesWrapped: salt.before(2018, 3),
			AnchorLongs:    python.before(3),
			PureYamlex:     python.since(3),
			ASCIIOnly:      salt.since(2018, 3) && python.before(3),
		},
		Pretty:  Pretty{FillsLines: python.since(3, 5), BreaksWrappers: python.before(3, 10), MapsHoldBytes: salt.before(2018, 3)},
		INI:     INI{Legacy: python.before(3), UnicodeNames: salt.since(2018, 3) && python.before(3), ChecksKeys: python.since(3, 14)},
		XML:     XML{SortsAttributes: python.before(3, 8), BlanksTabs: python.before(3), EscapesByPlace: python.since(3, 13)},
		Msgpack: Msgpack{BinaryType: salt.since(2019, 2), CannotLoad: salt.since(2019, 2) && salt.before(3002)},
		Nested:  Nested{Unconverted: salt.before(2018, 3)},
	}
}

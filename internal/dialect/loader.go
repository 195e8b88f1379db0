package dialect

// YAMLScanner is one of the scanners that Salt reads YAML with.
type YAMLScanner uint8

const (
	// LibYAML is the C scanner, which takes a tab for a space and allows ":" and "?" in flow scalars.
	LibYAML YAMLScanner = iota
	// PurePython is the scanner that PyYAML 3.11 has written in Python.
	PurePython
)

// Loader is how YAML text becomes values.
type Loader struct {
	// Scanner serves Salt's loader and PyYAML's safe_load. The serializers always use LibYAML.
	Scanner YAMLScanner
	// UnwrapsLiterals reads a string that is shaped like u'text' as a Python literal.
	UnwrapsLiterals bool
	// RereadsLiterals scans u'a:b' in a flow collection as a quoted scalar instead of refusing its colon.
	RereadsLiterals bool
	// LogsAsASCII makes the yaml renderer fail to log a document that is one string, unless that is ASCII.
	LogsAsASCII bool
	// TextOnly makes every string unicode, and keeps a timestamp as its text.
	TextOnly bool
	// OwnSafeLoad has Salt's loader, not PyYAML's, read the config and whatever load_yaml is given.
	OwnSafeLoad bool
	// EncryptedTag lets the yaml serializer read a scalar that is tagged !encrypted.
	EncryptedTag bool
	// UnderscoreAfterPoint makes ._5 a float.
	UnderscoreAfterPoint bool
	// KeepsTimeZone keeps a timestamp's zone instead of converting the time to UTC.
	KeepsTimeZone bool
	// OldLoaderOption honours use_yamlloader_old, which brings back PyYAML's own scanner and the unwrapping of literals.
	OldLoaderOption bool
}

func loaderOf(salt, pyyaml version) Loader {
	return Loader{
		Scanner:              choose(salt.since(2019, 2), LibYAML, PurePython),
		UnwrapsLiterals:      salt.before(2019, 2),
		RereadsLiterals:      salt.since(2018, 3) && salt.before(2019, 2),
		LogsAsASCII:          salt.before(2018, 3),
		TextOnly:             salt.since(2018, 3),
		OwnSafeLoad:          salt.since(2018, 3),
		EncryptedTag:         salt.since(2018, 3),
		OldLoaderOption:      salt.since(2019, 2, 1),
		UnderscoreAfterPoint: pyyaml.before(5, 4, 2),
		KeepsTimeZone:        pyyaml.since(5, 3),
	}
}

package dialect

// Loader is how Salt makes values of YAML text.
type Loader struct {
	// UsesLibyaml has libyaml scan for Salt's loader and for safe_load, as it always does for the serializers.
	UsesLibyaml bool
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
	// PadsBinary supplies the padding that a !!binary scalar lacks.
	PadsBinary bool
	// OldLoaderOption honours use_yamlloader_old, which brings back the unwrapping of literals.
	OldLoaderOption bool
	// OldLoaderIsPure makes that option bring back the scanner that is written in Python too.
	OldLoaderIsPure bool
}

func loaderOf(salt version) Loader {
	return Loader{
		UsesLibyaml:     salt.since(2019, 2, 1),
		UnwrapsLiterals: salt.before(2019, 2),
		RereadsLiterals: salt.since(2018, 3) && salt.before(2019, 2),
		LogsAsASCII:     salt.before(2018, 3),
		TextOnly:        salt.since(2018, 3),
		OwnSafeLoad:     salt.since(2018, 3),
		EncryptedTag:    salt.since(2018, 3),
		PadsBinary:      salt.since(3008),
		OldLoaderOption: salt.since(2019, 2, 1),
		OldLoaderIsPure: salt.since(3004),
	}
}

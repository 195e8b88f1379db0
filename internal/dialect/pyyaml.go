package dialect

// PyYAML is the behaviour of the YAML library, and of the libyaml that it was built with.
type PyYAML struct {
	// StrictScanner makes the scanner that is written in Python refuse a:b in a flow collection, \/ and characters beyond U+FFFF.
	StrictScanner bool
	// EarlyLibyaml is libyaml 0.1, which refuses a:b, a?b and \/, and lays out some text otherwise than 0.2.
	EarlyLibyaml bool
	// UnderscoreAfterPoint makes ._5 a float.
	UnderscoreAfterPoint bool
	// KeepsTimeZone keeps a timestamp's zone instead of converting the time to UTC.
	KeepsTimeZone bool
	// SortIsOptional adds the sort_keys option, and leaves unsorted the keys that cannot be compared.
	SortIsOptional bool
}

func pyyamlOf(pyyaml version) PyYAML {
	return PyYAML{
		StrictScanner:        pyyaml.before(5, 1),
		EarlyLibyaml:         pyyaml.since(3, 13) && pyyaml.before(5, 1),
		UnderscoreAfterPoint: pyyaml.before(6),
		KeepsTimeZone:        pyyaml.since(5, 3),
		SortIsOptional:       pyyaml.since(5, 1),
	}
}

package dialect

import "slices"

// Functions is the functions of the salt object, and the data helpers below them.
type Functions struct {
	// Absent lists the functions that the release lacks.
	Absent []string
	// UnicodeLiterals makes the strings that Salt's own code writes unicode, even on Python 2.
	UnicodeLiterals bool

	// TypedKeys lets a path such as a:80 find keys that are not strings, and be an int or a list.
	TypedKeys bool
	// CautiousArguments leaves as text an argument that has a tab or a line end, or is only YAML punctuation.
	CautiousArguments bool
	// SmartReadsPipe makes the smart strategy aggregate for any pipe that ends in yamlex.
	SmartReadsPipe bool
	// ConversionsFlatten makes decoding and encoding turn every map into a plain dict, and decoding spell out datetimes.
	ConversionsFlatten bool
	// WildcardMatchesValues makes *:x match x against values, and work at the top level. Otherwise it matches keys.
	WildcardMatchesValues bool

	// CopiesTopLevel makes grains.items and pillar.raw return a shallow copy.
	CopiesTopLevel bool
	// GrainsResistJSON makes grains.get fail when it is asked for unordered grains.
	GrainsResistJSON bool
	// NamedPillarOptions gives pillar.items and its kin named parameters, which each passes on.
	NamedPillarOptions bool
	// ComparesDefault makes pillar.get fail on an undefined default even when the key exists.
	ComparesDefault bool

	// ConfigOmits gives config.get its omit_ parameters.
	ConfigOmits bool
	// ConfigReadsAll makes config.option read grains and take wildcards, and config.get read the built-in defaults.
	ConfigReadsAll bool
	// NestedVirtDefaults selects the later table of built-in defaults.
	NestedVirtDefaults bool
	// ParsesFileProtocol makes config.valid_fileproto parse its URL and know more schemes.
	ParsesFileProtocol bool

	// DefaultsMergeParams is the signature of defaults.merge.
	DefaultsMergeParams []string
	// DefaultsConvertNone makes defaults.merge read None as an empty map.
	DefaultsConvertNone bool
	// DefaultsUseStockYAML makes defaults.get load with PyYAML's own rules.
	DefaultsUseStockYAML bool

	// RendererFetches lets slsutil.renderer read a salt:// URL.
	RendererFetches bool
	// RendererChecksSource makes slsutil.renderer refuse both a path and a string, and fetch from its saltenv.
	RendererChecksSource bool
	// FilesFollowSaltenv makes the cp functions default to the configured environment instead of base.
	FilesFollowSaltenv bool
	// StatesInFileOrder makes cp.list_states keep the order, and the repeats, of the files.
	StatesInFileOrder bool
	// FilterByMerges gives match.filter_by its merge parameters in place of expr_form.
	FilterByMerges bool
}

func functionsOf(salt version) Functions {
	return Functions{
		Absent: slices.Concat(
			named(salt.before(2018, 3), "defaults.deepcopy", "slsutil.deserialize", "slsutil.serialize"),
			named(salt.before(2019, 2), "defaults.update", "slsutil.merge_all", "state.show_states", "state.sls_exists", "test.raise_exception"),
			named(salt.before(3000), "config.items", "hashutil.hmac_compute", "slsutil.banner", "slsutil.boolstr"),
			named(salt.before(3004), "slsutil.dir_exists", "slsutil.file_exists", "slsutil.findup", "slsutil.path_exists"),
			named(salt.before(3006), "match.ifelse"),
		),
		UnicodeLiterals: salt.since(2018, 3),

		TypedKeys:             salt.since(3000),
		CautiousArguments:     salt.since(3000),
		SmartReadsPipe:        salt.since(3000),
		ConversionsFlatten:    salt.since(3000),
		WildcardMatchesValues: salt.since(2018, 3),

		CopiesTopLevel:     salt.since(3000),
		GrainsResistJSON:   salt.since(3000),
		NamedPillarOptions: salt.since(3000),
		ComparesDefault:    salt.since(3000),

		ConfigOmits:        salt.since(2018, 3),
		ConfigReadsAll:     salt.since(3000),
		NestedVirtDefaults: salt.since(3000),
		ParsesFileProtocol: salt.since(3000),

		DefaultsMergeParams: slices.Concat(
			choose(salt.before(2018, 3), []string{"dest", "upd"}, []string{"dest", "src", "merge_lists?", "in_place?"}),
			named(salt.since(3007), "convert_none?"),
		),
		DefaultsConvertNone:  salt.since(3007),
		DefaultsUseStockYAML: salt.before(2018, 3),

		RendererFetches:      salt.since(2018, 3),
		RendererChecksSource: salt.since(3000),
		FilesFollowSaltenv:   salt.since(3000),
		FilterByMerges:       salt.since(3000),
		StatesInFileOrder:    salt.before(2018, 3),
	}
}

package dialect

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

var (
	functions2017 = Functions{
		Absent: []string{
			"config.items", "defaults.deepcopy", "defaults.update", "hashutil.hmac_compute", "match.ifelse", "slsutil.banner",
			"slsutil.boolstr", "slsutil.deserialize", "slsutil.dir_exists", "slsutil.file_exists", "slsutil.findup",
			"slsutil.merge_all", "slsutil.path_exists", "slsutil.serialize", "state.show_states", "state.sls_exists",
			"test.raise_exception",
		},
		DefaultsMergeParams:  []string{"dest", "upd"},
		DefaultsUseStockYAML: true,
		StatesInFileOrder:    true,
	}
	functions2018 = Functions{
		Absent: []string{
			"config.items", "defaults.update", "hashutil.hmac_compute", "match.ifelse", "slsutil.banner", "slsutil.boolstr",
			"slsutil.dir_exists", "slsutil.file_exists", "slsutil.findup", "slsutil.merge_all", "slsutil.path_exists",
			"state.show_states", "state.sls_exists", "test.raise_exception",
		},
		UnicodeLiterals:       true,
		WildcardMatchesValues: true,
		ConfigOmits:           true,
		DefaultsMergeParams:   []string{"dest", "src", "merge_lists?", "in_place?"},
		RendererFetches:       true,
	}
	functions3007 = Functions{
		UnicodeLiterals:       true,
		TypedKeys:             true,
		CautiousArguments:     true,
		SmartReadsPipe:        true,
		ConversionsFlatten:    true,
		WildcardMatchesValues: true,
		CopiesTopLevel:        true,
		GrainsResistJSON:      true,
		NamedPillarOptions:    true,
		ComparesDefault:       true,
		ConfigOmits:           true,
		ConfigReadsAll:        true,
		NestedVirtDefaults:    true,
		ParsesFileProtocol:    true,
		DefaultsMergeParams:   []string{"dest", "src", "merge_lists?", "in_place?", "convert_none?"},
		DefaultsConvertNone:   true,
		RendererFetches:       true,
		RendererChecksSource:  true,
		FilesFollowSaltenv:    true,
		FilterByMerges:        true,
	}
)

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
	// CautiousArguments leaves as text an argument that has a tab or a line end, or is only a YAML document marker.
	CautiousArguments bool
	// LoneBangIsText leaves the argument ! as text.
	LoneBangIsText bool
	// SmartReadsPipe makes the smart strategy aggregate for any pipe that ends in yamlex.
	SmartReadsPipe bool
	// ConversionsFlatten makes decoding and encoding turn every map into a plain dict, and decoding spell out datetimes.
	ConversionsFlatten bool
	// WildcardMatchesValues makes *:x match x against values, and work at the top level. Otherwise it matches keys.
	WildcardMatchesValues bool
	// PatternsMatchKeys lets the pattern of a grain or pillar target match the keys of a map.
	PatternsMatchKeys bool

	// CopiesTopLevel makes grains.items and pillar.raw return a shallow copy.
	CopiesTopLevel bool
	// BootGrains adds the grains efi, efi-secure-boot and transactional.
	BootGrains bool
	// LowerCaseSSDs names the grain SSDs ssds.
	LowerCaseSSDs bool
	// GrainsResistJSON makes grains.get fail when it is asked for unordered grains.
	GrainsResistJSON bool
	// NamedPillarOptions gives pillar.items and its kin named parameters, which each passes on.
	NamedPillarOptions bool
	// ObfuscateTakesOptions lets pillar.obfuscate pass keywords on to pillar.items.
	ObfuscateTakesOptions bool
	// MasksPillar hides the strings that pillar functions give to anything but a template, unless they are told to unmask.
	// On its way to the outputter, every map of a result becomes a plain one.
	MasksPillar bool
	// UnmaskEverywhere gives the unmask parameter to pillar.ls, obfuscate, raw and keys as well.
	UnmaskEverywhere bool
	// ComparesDefault makes pillar.get fail on an undefined default even when the key exists.
	ComparesDefault bool

	// ConfigOmits gives config.get its omit_ parameters.
	ConfigOmits bool
	// OptionReadsGrains makes config.option read grains and take wildcards.
	OptionReadsGrains bool
	// GetReadsDefaults makes config.get read the built-in defaults.
	GetReadsDefaults bool
	// NestedVirtDefaults puts the built-in defaults for virt in a map.
	NestedVirtDefaults bool
	// DockerDefaults adds built-in defaults for docker.
	DockerDefaults bool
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
	// RendererFollowsSaltenv makes slsutil.renderer fetch from the environment that it is given.
	RendererFollowsSaltenv bool
	// RendererRefusesBoth makes slsutil.renderer refuse a path together with a string.
	RendererRefusesBoth bool
	// FilesFollowSaltenv makes the cp functions default to the configured environment instead of base.
	FilesFollowSaltenv bool
	// StatesInFileOrder makes cp.list_states keep the order, and the repeats, of the files.
	StatesInFileOrder bool

	// FilterByOptions are the parameters of match.filter_by between minion_id and default.
	FilterByOptions []string
	// OnlyCompoundTakesID makes match.glob, list and pcre ignore their minion_id.
	OnlyCompoundTakesID bool
	// EmptyIDMeansOwn makes the match functions read an empty minion_id as none.
	EmptyIDMeansOwn bool

	// AbsentOutputters lists the outputters that the release lacks, for which it uses nested.
	AbsentOutputters []string
	// NestedNamesBinary makes the nested outputter print "Not string data" for a byte string that is not UTF-8.
	NestedNamesBinary bool
}

func functionsOf(salt version) Functions {
	return Functions{
		Absent: slices.Concat(
			named(salt.before(2018, 3), "defaults.deepcopy", "slsutil.deserialize", "slsutil.serialize"),
			named(salt.before(2019, 2), "config.items", "defaults.update", "slsutil.merge_all", "test.raise_exception"),
			named(salt.before(2019, 2), "state.id_exists", "state.show_states", "state.sls_exists"),
			named(salt.before(3004), "hashutil.hmac_compute", "jinja.import_json", "jinja.import_yaml", "jinja.load_map"),
			named(salt.before(3004), "slsutil.banner", "slsutil.boolstr", "slsutil.dir_exists", "slsutil.file_exists", "slsutil.findup", "slsutil.path_exists"),
			named(salt.before(3006), "match.ifelse"),
		),
		UnicodeLiterals: salt.since(2018, 3),

		TypedKeys:             salt.since(3004),
		CautiousArguments:     salt.since(3004),
		LoneBangIsText:        salt.since(2019, 2),
		SmartReadsPipe:        salt.since(2019, 2),
		ConversionsFlatten:    salt.since(3004),
		PatternsMatchKeys:     salt.sincePatch(patches{3006: 28, 3007: 15, 3008: 3}),
		WildcardMatchesValues: salt.since(2018, 3),

		CopiesTopLevel:        salt.since(3004),
		BootGrains:            salt.since(3004),
		LowerCaseSSDs:         salt.since(3004),
		GrainsResistJSON:      salt.since(3004),
		NamedPillarOptions:    salt.since(3007, 1),
		ObfuscateTakesOptions: salt.since(3006),
		MasksPillar:           salt.since(3008),
		UnmaskEverywhere:      salt.since(3008, 2),
		ComparesDefault:       salt.since(3006),

		ConfigOmits:        salt.since(2018, 3),
		OptionReadsGrains:  salt.since(3004),
		GetReadsDefaults:   salt.since(2019, 2),
		NestedVirtDefaults: salt.since(2019, 2),
		DockerDefaults:     salt.since(3004),
		ParsesFileProtocol: salt.since(3004),

		DefaultsMergeParams: slices.Concat(
			choose(salt.before(2018, 3), []string{"dest", "upd"}, []string{"dest", "src", "merge_lists?", "in_place?"}),
			named(salt.since(3006), "convert_none?"),
		),
		DefaultsConvertNone:  salt.since(3006),
		DefaultsUseStockYAML: salt.before(2018, 3),

		RendererFetches:        salt.since(2018, 3),
		RendererFollowsSaltenv: salt.since(3004),
		RendererRefusesBoth:    salt.since(3006, 7),
		FilesFollowSaltenv:     salt.since(3006),
		StatesInFileOrder:      salt.before(2018, 3),

		FilterByOptions:     slices.Concat(named(salt.before(2019, 2), "expr_form?"), named(salt.since(3004), "merge?", "merge_lists?")),
		OnlyCompoundTakesID: salt.since(2019, 2) && salt.before(3004),
		EmptyIDMeansOwn:     salt.since(3004),

		AbsentOutputters:  named(salt.since(3008), "newline_values_only", "quiet"),
		NestedNamesBinary: salt.since(2019, 2),
	}
}

package dialect

// Rendering is render pipes, the minion's configuration, and the variables that a template is given.
type Rendering struct {
	// UnicodeData makes grains, default options and the names of variables unicode, even in Python 2.
	UnicodeData bool
	// EnvOption is the option that holds the chosen environment.
	EnvOption string
	// JinjaEnvOptions honours the jinja_env and jinja_sls_env options.
	JinjaEnvOptions bool
	// OptionsHeader lets a template begin with a #jinja2: line of options, which we refuse.
	OptionsHeader bool
	// PathsBySearch finds tplfile by searching the cached file's path for the SLS's folder,
	// which leaves it empty for an SLS at the top of a root.
	PathsBySearch bool
	// PathFixesOption lets the feature enable_slsvars_fixes turn PathsBySearch off.
	PathFixesOption bool
	// PathsFromName takes tplfile and tpldir from the SLS's name, and sets no other, where that name does not match the file.
	PathsFromName bool
	// KeepsGivenPaths lets a template's own variables replace tpldir, slspath and their kin.
	KeepsGivenPaths bool
	// YAMLUTF8 honours the yaml_utf8 option, which encodes the values that an SLS loads.
	YAMLUTF8 bool
	// WrapsMinionData hands templates the pillar in a wrapper.
	WrapsMinionData bool
	// WrapsDataWhenAlone hands the pillar and the grains in a wrapper to a template that is rendered by itself.
	WrapsDataWhenAlone bool
	// GPGTrimsLineEnds makes the gpg renderer drop those at the end of a value that holds a message.
	GPGTrimsLineEnds bool
	// WrapsGrains hands every template the grains in a wrapper.
	WrapsGrains bool
	// ModulesCopyOptions gives a template that is rendered by itself other options than the salt object reads.
	ModulesCopyOptions bool
	// ModulesShareValues keeps that copy shallow.
	ModulesShareValues bool
	// ProxiesListOptions fails a template that prints an option whose value is a list.
	ProxiesListOptions bool
	// RefusesUndecodable fails on a template that is text but not UTF-8, which Salt may write unrendered.
	RefusesUndecodable bool
}

func renderingOf(salt version) Rendering {
	return Rendering{
		UnicodeData:        salt.since(2018, 3),
		EnvOption:          choose(salt.since(2018, 3), "saltenv", "environment"),
		JinjaEnvOptions:    salt.since(2018, 3),
		OptionsHeader:      salt.sincePatch(patches{3006: 28, 3007: 15, 3008: 3}),
		PathsBySearch:      salt.before(3006),
		PathFixesOption:    salt.since(3004),
		PathsFromName:      salt.since(3008),
		KeepsGivenPaths:    salt.sincePatch(patches{3006: 26, 3007: never, 3008: 2}),
		YAMLUTF8:           salt.before(2018, 3),
		ProxiesListOptions: salt.since(3008),
		WrapsMinionData:    salt.before(3003),
		WrapsDataWhenAlone: salt.before(3007) || salt.since(3008),
		GPGTrimsLineEnds:   salt.since(2019, 2),
		WrapsGrains:        salt.since(3008),
		ModulesCopyOptions: salt.since(3003) && !salt.sincePatch(patches{3006: 10, 3007: 2}),
		ModulesShareValues: salt.before(3006),
	}
}

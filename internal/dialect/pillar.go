package dialect

// Pillar is how top files are matched and pillar is compiled.
type Pillar struct {
	// MatcherPlugins makes matchers loaded modules: an unknown one is an error,
	// and the match functions see the minion's options instead of only its grains.
	MatcherPlugins bool
	// EmptyStanzaMatches lets a target with nothing under it select its environment.
	EmptyStanzaMatches bool
	// StartsEmpty makes pillar empty while it is first compiled. Otherwise a target on it is then an error.
	StartsEmpty bool
	// ResourceTargets provides T@ and M@.
	ResourceTargets bool
	// InlineNodegroups lets a compound target name a nodegroup with N@.
	InlineNodegroups bool
	// NestedNameLists reads a nodegroup of bare names as a list even when another nodegroup names it.
	NestedNameLists bool
	// RegexMarks are the substrings that make a nodegroup of bare names a regular expression.
	RegexMarks []string

	// TopGlobs lets a top file name SLS files by glob.
	TopGlobs bool
	// IncludeGlobs lets an include be a glob.
	IncludeGlobs bool
	// RelativeIncludes lets an include begin with a dot, and fails on a glob that matches nothing.
	RelativeIncludes bool
	// RepeatedIncludes makes a file count again each time that it is included.
	RepeatedIncludes bool
	// FollowsEnvOrder merges the environments in the order of the env_order option.
	FollowsEnvOrder bool
	// NoneStrategyFails fails on the top files if pillar_source_merging_strategy is none and no pillarenv is set.
	NoneStrategyFails bool
	// RootsReplaceFileRoots shows a pillar file the pillar roots as opts.file_roots.
	RootsReplaceFileRoots bool
	// NamesMinion gives a pillar file opts.minion_id.
	NamesMinion bool
	// OptionLeftOut is the option that pillar_opts does not copy into pillar.
	OptionLeftOut string
	// MalformedTop is the entry of _errors for a top file of the wrong shape.
	MalformedTop string
}

func pillarOf(salt version) Pillar {
	// A missing comma in Salt's list once ran the last four marks together.
	lastMarks := choose(salt.before(2019, 2), []string{"?}])"}, []string{"?", "}", "]", ")"})
	return Pillar{
		MatcherPlugins:     salt.since(2019, 2),
		EmptyStanzaMatches: salt.since(3004),
		StartsEmpty:        salt.since(3008),
		ResourceTargets:    salt.since(3008),
		InlineNodegroups:   salt.since(2019, 2),
		NestedNameLists:    salt.since(2019, 2),
		RegexMarks:         append([]string{"(", "[", "{", `\`}, lastMarks...),

		TopGlobs:              salt.since(2018, 3),
		IncludeGlobs:          salt.since(2019, 2),
		RelativeIncludes:      salt.since(3004),
		RepeatedIncludes:      salt.since(3004),
		FollowsEnvOrder:       salt.sincePatch(patches{3006: 26, 3007: never, 3008: 2}),
		NoneStrategyFails:     salt.since(3004) && salt.before(3006),
		RootsReplaceFileRoots: salt.before(2018, 3),
		NamesMinion:           salt.since(2019, 2),
		OptionLeftOut:         choose(salt.before(3008), "grains", "pillar"),
		MalformedTop:          "Error encountered while " + choose(salt.since(2018, 3), "rendering", "render") + " pillar top file.",
	}
}

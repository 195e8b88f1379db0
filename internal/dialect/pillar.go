package dialect

// Pillar is how top files are matched and pillar is compiled.
type Pillar struct {
	// MatcherPlugins makes matchers loaded modules: an unknown one is an error, an empty stanza
	// still matches, and the match functions see the minion's options instead of only its grains.
	MatcherPlugins bool
	// InlineNodegroups lets a compound target name a nodegroup with N@.
	InlineNodegroups bool
	// NestedNameLists reads a nodegroup of bare names as a list even when another nodegroup names it.
	NestedNameLists bool
	// RegexMarks are the substrings that make a nodegroup of bare names a regular expression.
	RegexMarks []string

	// TopGlobs lets a top file name SLS files by glob.
	TopGlobs bool
	// FlexibleIncludes lets an include be relative or a glob, and makes a repeated one count again.
	FlexibleIncludes bool
	// RootsReplaceFileRoots shows a pillar file the pillar roots as opts.file_roots.
	RootsReplaceFileRoots bool
	// NamesMinion gives a pillar file opts.minion_id.
	NamesMinion bool
	// MalformedTop is the entry of _errors for a top file of the wrong shape.
	MalformedTop string
}

func pillarOf(salt version) Pillar {
	// A missing comma in Salt's list once ran the last four marks together.
	lastMarks := choose(salt.before(3000), []string{"?}])"}, []string{"?", "}", "]", ")"})
	return Pillar{
		MatcherPlugins:   salt.since(3000),
		InlineNodegroups: salt.since(3000),
		NestedNameLists:  salt.since(3000),
		RegexMarks:       append([]string{"(", "[", "{", `\`}, lastMarks...),

		TopGlobs:              salt.since(2018, 3),
		FlexibleIncludes:      salt.since(3000),
		RootsReplaceFileRoots: salt.before(2018, 3),
		NamesMinion:           salt.since(3000),
		MalformedTop:          "Error encountered while " + choose(salt.since(2018, 3), "rendering", "render") + " pillar top file.",
	}
}

package dialect

// Builtins is Jinja's own filters, tests and globals.
type Builtins struct {
	// ExtendedNames adds the items filter, the namespace global, and the tests of comparison,
	// of exact type and of whether a filter or a test exists.
	ExtendedNames bool
	// ExtendedArguments adds the later arguments of dictsort, map and trim, and drops pprint's verbose.
	ExtendedArguments bool
	// MaxRange is the most items that the sandbox lets range make, or 0 if there is no sandbox.
	MaxRange int

	// NoneAttributeIsItem reads attribute=None as the item itself, not as the key None.
	NoneAttributeIsItem bool
	// AttrNeedsString makes attr refuse a name that is not a string.
	AttrNeedsString bool
	// SortByLists sorts by a list of comma-separated attributes, so equal keys need not have an order.
	SortByLists bool
	// GroupsIgnoreCase makes groupby ignore case unless told otherwise, and take a default.
	GroupsIgnoreCase bool
	// GroupsArePrintable lets Salt rebuild groupby's tuples, as it does before it prints them.
	GroupsArePrintable bool
	// EmptyInputSkipsChecks lets map and select pass over bad arguments when they have no items.
	EmptyInputSkipsChecks bool
	// ReversibleDicts lets last and reverse walk a plain dict, and a view of one, backwards.
	ReversibleDicts bool
	// NeverFolded lists the filters that always fail while compiling, where Jinja mixes up their arguments,
	// and that are therefore left for the render.
	NeverFolded string

	// IntThroughFloat makes int pass every number through a float.
	IntThroughFloat bool
	// CeilGivesFloat rounds up or down to a float, which can be negative zero or infinite.
	CeilGivesFloat bool

	// SoftTextInput lets center keep Markup, and wordcount take what is not a string.
	SoftTextInput bool
	// IndentKeepsLines makes indent leave blank lines and the last newline alone, and keep Markup.
	IndentKeepsLines bool
	// TitleAfterBrackets makes title start a word after an opening bracket.
	TitleAfterBrackets bool
	// TruncateHasLeeway lets text overrun a little before it is cut, and puts no space before the ellipsis.
	TruncateHasLeeway bool
	// WrapsEachLine makes wordwrap keep the input's lines, and break only between hyphenated letters.
	WrapsEachLine bool

	// StripsCommentsFirst makes striptags remove all comments, of any number of lines, before the tags.
	StripsCommentsFirst bool
	// HTML5Entities makes striptags read character references as HTML5 does, not as HTML 4.
	HTML5Entities bool
	// ChecksAttributeNames makes xmlattr refuse a name that would end the attribute.
	ChecksAttributeNames bool
	// ChecksLinks makes urlize link only well-formed addresses, with https and rel="noopener".
	ChecksLinks bool
	// QuotesQueries makes urlencode treat keys and values alike, escape their slashes, and leave a tilde alone.
	QuotesQueries bool
}

func builtinsOf(jinja version) Builtins {
	return Builtins{
		ExtendedNames:     jinja.since(2, 10),
		ExtendedArguments: jinja.since(2, 11),
		MaxRange:          choose(jinja.since(2, 11), 100_000, 0),

		NoneAttributeIsItem:   jinja.since(2, 10),
		AttrNeedsString:       jinja.since(3),
		SortByLists:           jinja.since(2, 11),
		GroupsIgnoreCase:      jinja.since(3, 1),
		GroupsArePrintable:    jinja.before(2, 9),
		EmptyInputSkipsChecks: jinja.since(3),
		ReversibleDicts:       jinja.since(2, 11),
		NeverFolded:           choose(jinja.before(2, 9), "attr first groupby join last replace sort sum urlize wordwrap xmlattr", ""),

		IntThroughFloat: jinja.before(2, 9),
		CeilGivesFloat:  jinja.before(2, 11),

		SoftTextInput:      jinja.since(3),
		IndentKeepsLines:   jinja.since(2, 10),
		TitleAfterBrackets: jinja.since(2, 9),
		TruncateHasLeeway:  jinja.since(2, 9),
		WrapsEachLine:      jinja.since(2, 11),

		StripsCommentsFirst:  jinja.since(3),
		HTML5Entities:        jinja.since(2, 11),
		ChecksAttributeNames: jinja.since(3, 1, 3),
		ChecksLinks:          jinja.since(3),
		QuotesQueries:        jinja.since(2, 9),
	}
}

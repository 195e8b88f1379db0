package dialect

// Builtins is Jinja's own filters, tests and globals, and the MarkupSafe that came with that Jinja.
type Builtins struct {
	// Lacks lists the filters and globals that a later Jinja added.
	Lacks Names
	// LacksTests lists the tests that a later Jinja added.
	LacksTests Names
	// NeverFolded lists the filters that always fail while compiling, where Jinja mixes up their arguments.
	NeverFolded string

	// NoneAttributeIsItem reads attribute=None as the item itself, not as the key None.
	NoneAttributeIsItem bool
	// AttrNeedsString makes attr refuse a name that is not a string.
	AttrNeedsString bool
	// MapTakesDefault gives map its default.
	MapTakesDefault bool
	// FalseDefaultCounts makes map use a default such as 0 or ''.
	FalseDefaultCounts bool
	// EmptyInputSkipsChecks lets map and select pass over bad arguments when they have no items.
	EmptyInputSkipsChecks bool
	// DictsortReverses gives dictsort its reverse.
	DictsortReverses bool
	// SortByLists sorts by a list of comma-separated attributes, so equal keys need not have an order.
	SortByLists bool
	// GroupsIgnoreCase makes groupby ignore case unless told otherwise, and take a default.
	GroupsIgnoreCase bool
	// GroupsArePrintable lets Salt rebuild groupby's tuples, as it does before it prints them.
	GroupsArePrintable bool
	// GroupsHaveOwnRepr keeps pprint from breaking groupby's tuples into lines.
	GroupsHaveOwnRepr bool

	// IntThroughFloat makes int pass every number through a float.
	IntThroughFloat bool
	// InfinityIsNoInt makes int give its default for "inf", instead of failing.
	InfinityIsNoInt bool

	// CenterKeepsMarkup makes center give Markup for Markup.
	CenterKeepsMarkup bool
	// CountsAnyWords lets wordcount take what is not a string.
	CountsAnyWords bool
	// TrimTakesCharacters gives trim its chars.
	TrimTakesCharacters bool
	// PprintTakesVerbose gives pprint its verbose.
	PprintTakesVerbose bool
	// TitleAfterBrackets makes title start a word after an opening bracket.
	TitleAfterBrackets bool
	// TruncateHasLeeway lets text overrun a little before it is cut, and puts no space before the ellipsis.
	TruncateHasLeeway bool
	// WrapsEachLine makes wordwrap keep the input's lines, and take break_on_hyphens.
	WrapsEachLine bool
	// EmptyWrapstringCounts lets wordwrap join lines with nothing.
	EmptyWrapstringCounts bool

	// IndentKeepsLines makes indent leave blank lines and the last newline alone.
	IndentKeepsLines bool
	// IndentEscapesMarkup makes indent escape all but the first line of Markup, such as the output of |yaml.
	IndentEscapesMarkup bool
	// IndentfirstKeyword keeps indentfirst as a name for indent's first.
	IndentfirstKeyword bool
	// IndentByText lets the width of indent be a string.
	IndentByText bool

	// MarkupEscapesArguments makes Markup's methods escape every string that they are given.
	MarkupEscapesArguments bool
	// StripsCommentsFirst makes striptags remove all comments, of any number of lines, before the tags.
	StripsCommentsFirst bool
	// HTML5Entities makes striptags read character references as HTML5 does, not as HTML 4.
	HTML5Entities bool
	// ChecksAttributeNames makes xmlattr refuse a name that would end the attribute.
	ChecksAttributeNames bool
	// LinkRelations gives urlize its rel, to which it adds noopener.
	LinkRelations bool
	// ChecksEmails makes urlize link only an email address whose domain is well formed.
	ChecksEmails bool
	// ChecksLinks makes urlize link only well-formed addresses, with https.
	ChecksLinks bool
	// QueryEscapesSlashes makes urlencode escape the slashes of a query's values.
	QueryEscapesSlashes bool
	// QueryNamesAsValues makes urlencode treat a query's names as it does the values.
	QueryNamesAsValues bool
	// HasToJSON provides Jinja's own tojson, which sorts keys and gives Markup.
	HasToJSON bool
	// NumbersPathsApart makes the sandbox's format number fields such as {.a} apart from those such as {}.
	NumbersPathsApart bool
}

func builtinsOf(jinja version) Builtins {
	return Builtins{
		Lacks: namesIf(jinja.before(2, 10), "namespace") +
			namesIf(jinja.before(3, 1), "items"),
		LacksTests: namesIf(jinja.before(2, 10), "== != < <= > >= eq ne lt le gt ge lessthan greaterthan in") +
			namesIf(jinja.before(2, 11), "boolean false float integer true") +
			namesIf(jinja.before(3), "filter test"),
		NeverFolded: choose(jinja.before(2, 9), "attr first groupby join last replace sort sum urlize wordwrap xmlattr", ""),

		NoneAttributeIsItem:   jinja.since(2, 10),
		AttrNeedsString:       jinja.since(3, 1, 6),
		MapTakesDefault:       jinja.since(2, 11),
		FalseDefaultCounts:    jinja.since(3),
		EmptyInputSkipsChecks: jinja.since(3),
		DictsortReverses:      jinja.since(2, 10),
		SortByLists:           jinja.since(2, 11),
		GroupsIgnoreCase:      jinja.since(3, 1),
		GroupsArePrintable:    jinja.before(2, 9),
		GroupsHaveOwnRepr:     jinja.since(3),

		IntThroughFloat: jinja.before(2, 9),
		InfinityIsNoInt: jinja.since(3, 1, 5),

		CenterKeepsMarkup:     jinja.since(3),
		CountsAnyWords:        jinja.since(2, 11),
		TrimTakesCharacters:   jinja.since(2, 11),
		PprintTakesVerbose:    jinja.before(3),
		TitleAfterBrackets:    jinja.since(2, 9),
		TruncateHasLeeway:     jinja.since(2, 9),
		WrapsEachLine:         jinja.since(2, 11),
		EmptyWrapstringCounts: jinja.since(3),

		IndentKeepsLines:    jinja.since(2, 10),
		IndentEscapesMarkup: jinja.since(2, 10) && jinja.before(2, 11),
		IndentfirstKeyword:  jinja.before(3),
		IndentByText:        jinja.since(3),

		MarkupEscapesArguments: jinja.before(3, 1),
		StripsCommentsFirst:    jinja.since(3, 1),
		HTML5Entities:          jinja.since(2, 11),
		ChecksAttributeNames:   jinja.since(3, 1, 3),
		LinkRelations:          jinja.since(2, 9),
		ChecksEmails:           jinja.since(2, 11),
		ChecksLinks:            jinja.since(3),
		QueryEscapesSlashes:    jinja.since(2, 9),
		QueryNamesAsValues:     jinja.since(2, 11),
		HasToJSON:              jinja.since(2, 9),
		NumbersPathsApart:      jinja.before(3),
	}
}

package dialect

// TestArgument is how much of what follows a test, as in "x is eq a.b + c", is its argument.
type TestArgument uint8

// The extents that an argument has had.
const (
	WholeExpression TestArgument = iota // a.b + c
	OneOperand                          // a
	WithLookups                         // a.b
)

// Jinja is the template language: its syntax, scoping and imports.
type Jinja struct {
	// AnyLineBoundary turns form feeds and Unicode's other line boundaries into newlines.
	AnyLineBoundary bool
	// UnicodeSource allows names outside ASCII, and lets whitespace control strip Unicode's spaces.
	UnicodeSource bool
	// AnySpaceIndents makes lstrip_blocks strip any whitespace, not only spaces and tabs.
	AnySpaceIndents bool
	// PlusOpens allows a + after the opening delimiter of any tag, whatever the options.
	PlusOpens bool
	// PlusCloses allows a + before the closing delimiter of a block or a comment.
	PlusCloses bool
	// NamesStandApart refuses a name that touches a number, as in "1if".
	NamesStandApart bool
	// LongNumbers reads exponents, and underscores between digits.
	LongNumbers bool
	// RadixPrefixes reads 0b, 0o and 0x, and refuses any other leading zero.
	RadixPrefixes bool
	// OperatorLadder gives each arithmetic operator its own precedence: + < - < ~ < * < / < // < %.
	OperatorLadder bool
	// TestArgument applies where the argument has no parentheses.
	TestArgument TestArgument
	// KeywordAfterStar allows f(*args, name=value).
	KeywordAfterStar bool
	// LooseImportList allows a from tag to end in a comma, or to name nothing.
	LooseImportList bool
	// Namespaces allows "set ns.name = ...".
	Namespaces bool
	// NamespacesInTuples allows "set ns.a, ns.b = ...".
	NamespacesInTuples bool
	// SetBlockFilters allows filters on a set block.
	SetBlockFilters bool
	// RequiredBlocks allows "block name required".
	RequiredBlocks bool
	// Autoescape provides the tag of that name.
	Autoescape bool

	// EarlyOptimizer folds constants, and drops constant branches, before names are resolved. It folds calls but not tests.
	EarlyOptimizer bool
	// FoldsConcatenation makes a constant of operands that are joined by ~.
	FoldsConcatenation bool
	// FoldsToByteStrings makes a str of each folded constant that is ASCII.
	FoldsToByteStrings bool
	// LastComparisonDecides keeps only the last result of a chain of constant comparisons.
	LastComparisonDecides bool
	// BareComparisons forgets the parentheses around a comparison that is an operand.
	BareComparisons bool

	// FunctionScope keeps variables as the locals of one Python function, which a block saves and restores.
	FunctionScope bool
	// EveryBranchHides hides the context's value of a name that an if, its elif and its else all assign.
	EveryBranchHides bool
	// LooksUpEveryFilter fails on an unknown filter or test even in an operand that folding drops.
	LooksUpEveryFilter bool
	// LateUnknownFilters lets a condition hold an unknown filter or test, until it is reached.
	LateUnknownFilters bool
	// LenientInlineIf makes an inline if without an else print as nothing.
	LenientInlineIf bool
	// EarlyDefaults evaluates a macro's defaults once, where it is defined.
	EarlyDefaults bool
	// EagerLoop reads one item ahead.
	EagerLoop bool
	// LoopNeighbours provides previtem, nextitem and changed.
	LoopNeighbours bool
	// ScopedBlocksSeeLoop gives a scoped block the variable loop, even if nothing outside the block reads it.
	ScopedBlocksSeeLoop bool
	// SetBlockAfterExtends lets a set block capture text in a template that extends another.
	SetBlockAfterExtends bool
	// BareIncludeSkipsCapture makes an include without context write past the blocks that capture text.
	BareIncludeSkipsCapture bool
	// ReloadsTemplates asks the loader, which sets tpldir, at every import and not only at the first.
	ReloadsTemplates bool
	// SkipsUndefinedNames passes over an undefined name in a list of templates to include.
	SkipsUndefinedNames bool
}

func jinjaOf(jinja, python version) Jinja {
	return Jinja{
		AnyLineBoundary:    jinja.before(3),
		UnicodeSource:      python.since(3),
		AnySpaceIndents:    jinja.since(3, 1),
		PlusOpens:          jinja.since(2, 11),
		PlusCloses:         jinja.since(3),
		NamesStandApart:    jinja.before(2, 10),
		LongNumbers:        jinja.since(2, 11),
		RadixPrefixes:      jinja.since(3),
		OperatorLadder:     jinja.before(2, 9),
		TestArgument:       choose(jinja.before(2, 9), WholeExpression, choose(jinja.before(2, 11), OneOperand, WithLookups)),
		KeywordAfterStar:   jinja.since(2, 11),
		LooseImportList:    jinja.before(2, 10),
		Namespaces:         jinja.since(2, 10),
		NamespacesInTuples: jinja.since(3, 1, 5),
		SetBlockFilters:    jinja.since(2, 10),
		RequiredBlocks:     jinja.since(3),
		Autoescape:         jinja.since(2, 9),

		EarlyOptimizer:        jinja.before(2, 9),
		FoldsConcatenation:    jinja.since(2, 11),
		FoldsToByteStrings:    jinja.since(2, 9) && python.before(3),
		LastComparisonDecides: jinja.before(2, 11),
		BareComparisons:       jinja.before(2, 11),

		FunctionScope:           jinja.before(2, 9),
		EveryBranchHides:        jinja.since(2, 9) && jinja.before(3, 1, 5),
		LooksUpEveryFilter:      jinja.since(2, 9) && jinja.before(3),
		LateUnknownFilters:      jinja.since(3),
		LenientInlineIf:         jinja.since(2, 11),
		EarlyDefaults:           jinja.before(2, 9),
		EagerLoop:               jinja.before(2, 11),
		LoopNeighbours:          jinja.since(2, 10),
		ScopedBlocksSeeLoop:     jinja.since(3),
		SetBlockAfterExtends:    jinja.since(2, 9),
		BareIncludeSkipsCapture: jinja.since(2, 9) && python.since(3, 3),
		ReloadsTemplates:        jinja.before(2, 8, 1),
		SkipsUndefinedNames:     jinja.since(2, 11),
	}
}

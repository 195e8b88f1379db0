package dialect

// Jinja is the template language: its syntax, scoping and imports.
type Jinja struct {
	// AnyLineBoundary turns form feeds and Unicode's other line boundaries into newlines.
	AnyLineBoundary bool
	// UnicodeSource allows names outside ASCII, and lets whitespace control strip Unicode's spaces.
	UnicodeSource bool
	// PlusMarkers allows a + on either delimiter of a tag, whatever the options.
	PlusMarkers bool
	// PythonNumbers reads exponents, underscores and radix prefixes, and refuses a leading zero.
	PythonNumbers bool
	// OperatorLadder gives each arithmetic operator its own precedence: + < - < ~ < * < / < // < %.
	OperatorLadder bool
	// GreedyTestArgument makes "x is eq a + b" take all that follows as the test's argument.
	GreedyTestArgument bool
	// KeywordAfterStar allows f(*args, name=value).
	KeywordAfterStar bool
	// LooseImportList allows a from tag to end in a comma, or to name nothing.
	LooseImportList bool
	// RichSet allows "set ns.name = ..." and filters on a set block.
	RichSet bool
	// RequiredBlocks allows "block name required".
	RequiredBlocks bool
	// Autoescape provides the tag of that name.
	Autoescape bool

	// FunctionScope keeps variables as the locals of one Python function, which a block saves and restores.
	FunctionScope bool
	// EarlyOptimizer folds constants, and drops constant branches, before names are resolved.
	// It folds calls but not tests, and keeps only the last result of a chain of comparisons.
	EarlyOptimizer bool
	// ShortFloatConstants cuts a float constant in an expression to 12 digits.
	ShortFloatConstants bool
	// BareComparisons forgets the parentheses around a comparison that is an operand.
	BareComparisons bool
	// LateUnknownFilters lets a condition hold an unknown filter or test, until it is reached.
	LateUnknownFilters bool
	// LenientInlineIf makes an inline if without an else print as nothing.
	LenientInlineIf bool
	// EarlyDefaults evaluates a macro's defaults once, where it is defined.
	EarlyDefaults bool
	// EagerLoop reads one item ahead, and lacks previtem, nextitem and changed.
	EagerLoop bool
	// SetBlockAfterExtends lets a set block capture text in a template that extends another.
	SetBlockAfterExtends bool
	// BareIncludeSkipsCapture makes an include without context write past the blocks that capture text.
	BareIncludeSkipsCapture bool
}

func jinjaOf(jinja version) Jinja {
	return Jinja{
		AnyLineBoundary:    jinja.before(3),
		UnicodeSource:      jinja.since(2, 11),
		PlusMarkers:        jinja.since(3),
		PythonNumbers:      jinja.since(2, 11),
		OperatorLadder:     jinja.before(2, 9),
		GreedyTestArgument: jinja.before(2, 9),
		KeywordAfterStar:   jinja.since(2, 11),
		LooseImportList:    jinja.before(2, 10),
		RichSet:            jinja.since(2, 10),
		RequiredBlocks:     jinja.since(3),
		Autoescape:         jinja.since(2, 9),

		FunctionScope:           jinja.before(2, 9),
		EarlyOptimizer:          jinja.before(2, 9),
		ShortFloatConstants:     jinja.before(2, 9),
		BareComparisons:         jinja.before(2, 11),
		LateUnknownFilters:      jinja.since(3),
		LenientInlineIf:         jinja.since(2, 11),
		EarlyDefaults:           jinja.before(2, 9),
		EagerLoop:               jinja.before(2, 10),
		SetBlockAfterExtends:    jinja.since(2, 9),
		BareIncludeSkipsCapture: jinja.since(2, 9),
	}
}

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
	// Autoescape and Profile each enable the tag of that name.
	Autoescape, Profile bool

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

	// RelativeImports resolves ./ and ../ against tpldir. Without it, no name may contain two dots in a row.
	RelativeImports bool
	// ReloadsTemplates asks the loader, which sets tpldir, at every import and not only at the first.
	ReloadsTemplates bool
	// UnicodeTemplateDir makes tpldir unicode even where the imported name is a byte string.
	UnicodeTemplateDir bool
	// SimpleFullContext makes show_full_context replace all but plain data by its repr.
	SimpleFullContext bool
}

var (
	jinja2017 = Jinja{
		AnyLineBoundary: true, OperatorLadder: true, GreedyTestArgument: true, LooseImportList: true,
		FunctionScope: true, EarlyOptimizer: true, ShortFloatConstants: true, BareComparisons: true,
		EarlyDefaults: true, EagerLoop: true, ReloadsTemplates: true,
	}
	jinja2018 = func() Jinja {
		jinja := jinja2017
		jinja.UnicodeTemplateDir, jinja.SimpleFullContext = true, true
		return jinja
	}()
	jinja3007 = Jinja{
		UnicodeSource: true, PlusMarkers: true, PythonNumbers: true, KeywordAfterStar: true,
		RichSet: true, RequiredBlocks: true, Autoescape: true, Profile: true,
		LateUnknownFilters: true, LenientInlineIf: true, SetBlockAfterExtends: true, BareIncludeSkipsCapture: true,
		RelativeImports: true, SimpleFullContext: true,
	}
)

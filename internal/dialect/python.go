package dialect

// Python is the behaviour of the values that templates work with.
type Python struct {
	// ByteStrings makes the native str a byte string, distinct from unicode, whose repr has a u prefix.
	ByteStrings bool
	// HashOrder makes a plain dict iterate in the order of its hash table.
	HashOrder bool
	// Longs keeps an integer that once overflowed a long, whose repr ends in L.
	Longs bool
	// MaxIntDigits is the most decimal digits that an integer may be read from or written as, unless zero.
	MaxIntDigits int
	// ShortFloats makes str keep 12 digits of a float.
	ShortFloats bool
	// RoundsHalfAway makes round take halves away from zero, and always give a float.
	RoundsHalfAway bool
	// ComplexPowers makes a fractional power of a negative number complex, instead of an error.
	ComplexPowers bool
	// DigitSeparators allows underscores between digits, in text read as a number and in format specs.
	DigitSeparators bool
	// OrdersUnlikeTypes lets < compare any two values, by the names of their types if need be.
	OrdersUnlikeTypes bool
	// DictLists makes keys, values and items give lists, and adds has_key and the iter and view methods.
	DictLists bool
	// OpaqueRanges makes range an xrange, which has no slices or methods and equals only itself.
	OpaqueRanges bool
	// BareSetRepr shows a set as {1}, instead of set([1]).
	BareSetRepr bool
	// SimpleCasing maps each character to exactly one other when changing case.
	SimpleCasing bool
	// OlderMethods leaves out the methods and keyword arguments that Python 3 added.
	OlderMethods bool
	// LooseFormats keeps the rules for % and format that Python 3 tightened, such as %x of a float.
	LooseFormats bool
	// MarkupEscapesArguments makes Markup's methods escape every string that they are given.
	MarkupEscapesArguments bool
	// Sandboxed refuses attributes that begin with an underscore, and formats with Jinja's own formatter.
	Sandboxed bool
	// ASCIIPatterns keeps \w, \d, \s, \b and case folding to ASCII unless a pattern asks for Unicode.
	ASCIIPatterns bool
	// LoosePatterns keeps the rules of re that Python 3 tightened: unknown escapes, and empty matches.
	LoosePatterns bool
}

var (
	python2 = Python{
		ByteStrings: true, HashOrder: true, Longs: true, ShortFloats: true, RoundsHalfAway: true,
		OrdersUnlikeTypes: true, DictLists: true, OpaqueRanges: true, SimpleCasing: true, OlderMethods: true,
		LooseFormats: true, MarkupEscapesArguments: true, ASCIIPatterns: true, LoosePatterns: true,
	}
	python3 = Python{MaxIntDigits: 4300, ComplexPowers: true, DigitSeparators: true, BareSetRepr: true, Sandboxed: true}
)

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
	// ASCIIPatterns keeps \w, \d, \s, \b and case folding to ASCII unless a pattern asks for Unicode.
	ASCIIPatterns bool
	// LoosePatterns keeps the rules of re that Python 3 tightened: unknown escapes, and empty matches.
	LoosePatterns bool
}

func pythonOf(python version) Python {
	return Python{
		ByteStrings:            python.before(3),
		HashOrder:              python.before(3),
		Longs:                  python.before(3),
		ShortFloats:            python.before(3),
		RoundsHalfAway:         python.before(3),
		OrdersUnlikeTypes:      python.before(3),
		DictLists:              python.before(3),
		OpaqueRanges:           python.before(3),
		SimpleCasing:           python.before(3),
		OlderMethods:           python.before(3),
		LooseFormats:           python.before(3),
		MarkupEscapesArguments: python.before(3),
		ASCIIPatterns:          python.before(3),
		LoosePatterns:          python.before(3),
		MaxIntDigits:           choose(python.since(3, 7, 14), 4300, 0),
		ComplexPowers:          python.since(3),
		DigitSeparators:        python.since(3, 6),
		BareSetRepr:            python.since(3),
	}
}

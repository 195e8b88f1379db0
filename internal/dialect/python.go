package dialect

// Python is the behaviour of the values that templates work with.
type Python struct {
	// ByteStrings makes the native str a byte string, distinct from unicode, whose repr has a u prefix.
	ByteStrings bool
	// UnicodeVersion is the major version of the characters that Python knows.
	UnicodeVersion int
	// SimpleCasing maps each character to exactly one other when changing case.
	SimpleCasing bool
	// EmptyAffixAnywhere lets unicode text start with the empty string even beyond its end.
	EmptyAffixAnywhere bool
	// CountSkipsEmptyText makes replace leave the empty string alone if it is given a count.
	CountSkipsEmptyText bool
	// SplitKeywords lets split, its kin and expandtabs take their arguments by name.
	SplitKeywords bool
	// CountKeyword lets replace take its count by name.
	CountKeyword bool

	// Longs keeps an integer that once overflowed a long, whose repr ends in L.
	Longs bool
	// MaxIntDigits is the most decimal digits that an integer may be read from or written as, unless zero.
	MaxIntDigits int
	// ShortFloats makes str keep 12 digits of a float.
	ShortFloats bool
	// RoundsHalfAway makes round take halves away from zero, and always give a float.
	RoundsHalfAway bool
	// CeilGivesFloat rounds up or down to a float, which can be negative zero or infinite.
	CeilGivesFloat bool
	// ComplexPowers makes a fractional power of a negative number complex, instead of an error.
	ComplexPowers bool
	// DigitSeparators allows underscores between digits, in text read as a number and in format specs.
	DigitSeparators bool
	// CompensatedSums makes sum correct the rounding errors of floats, so that ten times 0.1 is 1.0.
	CompensatedSums bool

	// HashOrder makes a plain dict iterate in the order of its hash table.
	HashOrder bool
	// DictLists makes keys, values and items give lists, and adds has_key and the iter and view methods.
	DictLists bool
	// ReversibleDicts lets a plain dict, and a view of one, be walked backwards.
	ReversibleDicts bool
	// OrderedDictBraces shows an ordered dict as OrderedDict({'a': 1}), not as a list of pairs.
	OrderedDictBraces bool
	// OpaqueRanges makes range an xrange, which has no slices or methods and equals only itself.
	OpaqueRanges bool
	// BareSetRepr shows a set as {1}, instead of set([1]).
	BareSetRepr bool
	// SetsLeaveGaps keeps a new member of a set out of the slot of a removed one.
	SetsLeaveGaps bool
	// OrdersUnlikeTypes lets < compare any two values, by the names of their types if need be.
	OrdersUnlikeTypes bool
	// SortTakesCmp gives the sort method of a list its cmp parameter, and lets arguments go by position.
	SortTakesCmp bool
	// ClassicObjects is the first object model: a built-in class shows as <type>, and some lack special methods.
	ClassicObjects bool
	// Lacks lists, as type.method, the methods that some other Python has and this one does not.
	Lacks Names

	// LoosePercent lets % write a float in hexadecimal, and keeps its first rules for flags and precision.
	LoosePercent bool
	// LooseFormats lets format apply a spec to any value, and keeps its first rules for # and brackets.
	LooseFormats bool
	// ASCIIConversion provides %a and !a.
	ASCIIConversion bool
	// ZeroPadsText lets a spec such as 05 apply to a string.
	ZeroPadsText bool
	// CoercesNegativeZero provides the z of a format spec.
	CoercesNegativeZero bool

	// StrftimeFrom1900 makes strftime refuse an earlier year.
	StrftimeFrom1900 bool
	// MicrosRoundAway rounds half a microsecond of a timestamp away from zero, not to even.
	MicrosRoundAway bool
	// TimedeltaRatios lets a timedelta be scaled by a float, or divided by another.
	TimedeltaRatios bool
	// Timespec gives isoformat the parameter of that name.
	Timespec bool
	// NamedTimedeltaFields shows a timedelta as timedelta(days=1).
	NamedTimedeltaFields bool
	// NamedCalendarFields makes isocalendar give a named tuple.
	NamedCalendarFields bool

	// Patterns is the re module.
	Patterns Patterns
	// Library is the other modules that filters are built on.
	Library Library
}

func pythonOf(python version) Python {
	return Python{
		ByteStrings:         python.before(3),
		UnicodeVersion:      unicodeOf(python),
		SimpleCasing:        python.before(3, 3),
		EmptyAffixAnywhere:  python.before(3, 5),
		CountSkipsEmptyText: python.before(3, 9),
		SplitKeywords:       python.since(3, 3),
		CountKeyword:        python.since(3, 13),

		Longs:           python.before(3),
		MaxIntDigits:    choose(python.since(3, 7, 14), 4300, 0),
		ShortFloats:     python.before(3, 2),
		RoundsHalfAway:  python.before(3),
		CeilGivesFloat:  python.before(3),
		ComplexPowers:   python.since(3),
		DigitSeparators: python.since(3, 6),
		CompensatedSums: python.since(3, 12),

		HashOrder:         python.before(3, 6),
		DictLists:         python.before(3),
		ReversibleDicts:   python.since(3, 8),
		OrderedDictBraces: python.since(3, 12),
		OpaqueRanges:      python.before(3),
		BareSetRepr:       python.since(3),
		SetsLeaveGaps:     python.since(3, 9) && python.before(3, 10),
		OrdersUnlikeTypes: python.before(3),
		SortTakesCmp:      python.before(3),
		ClassicObjects:    python.before(3),
		Lacks:             lackedMethods(python),

		LoosePercent:        python.before(3),
		LooseFormats:        python.before(3),
		ASCIIConversion:     python.since(3),
		ZeroPadsText:        python.since(3, 10),
		CoercesNegativeZero: python.since(3, 11),

		StrftimeFrom1900:     python.before(3, 2),
		MicrosRoundAway:      python.before(3),
		TimedeltaRatios:      python.since(3, 2),
		Timespec:             python.since(3, 6),
		NamedTimedeltaFields: python.since(3, 7),
		NamedCalendarFields:  python.since(3, 9),

		Patterns: patternsOf(python),
		Library:  libraryOf(python),
	}
}

func unicodeOf(python version) int {
	switch {
	case python.since(3, 14):
		return 16
	case python.since(3, 11):
		return 14
	case python.since(3, 9):
		return 13
	}
	return 5
}

func lackedMethods(python version) Names {
	return namesIf(python.since(3), "generator.next") +
		namesIf(python.before(3), "str.isidentifier str.isprintable str.maketrans view.isdisjoint") +
		namesIf(python.before(3, 2), "str.format_map int.to_bytes int.from_bytes dict.move_to_end range.count range.index") +
		namesIf(python.before(3, 3), "str.casefold list.clear list.copy datetime.timestamp") +
		namesIf(python.before(3, 7), "str.isascii") +
		namesIf(python.before(3, 8), "int.as_integer_ratio") +
		namesIf(python.before(3, 9), "str.removeprefix str.removesuffix") +
		namesIf(python.before(3, 10), "int.bit_count") +
		namesIf(python.before(3, 12), "int.is_integer")
}

package dialect

// Patterns is the behaviour of Python's regular expressions.
type Patterns struct {
	// ASCII keeps \w, \d, \s, \b and case folding to ASCII unless a pattern asks for Unicode.
	ASCII bool
	// LooseSyntax passes over unknown escapes and groups, and lacks \u and flags for part of a pattern.
	LooseSyntax bool
	// UnmatchedGroupFails makes a replacement fail if it names a group that took no part in the match.
	UnmatchedGroupFails bool
	// SkipsEmptyMatches passes over an empty match that touches the match before it.
	SkipsEmptyMatches bool
	// EscapesAllPunctuation makes re.escape escape all but letters and digits.
	EscapesAllPunctuation bool
	// FlagsComeFirst refuses (?i) and its kin anywhere but at the start.
	FlagsComeFirst bool
	// Atomic provides (?>...) and the possessive quantifiers, such as ++.
	Atomic bool
	// LowercaseEnd makes \z the same as \Z.
	LowercaseEnd bool
	// EmptyTextIsInsideWord lets \B match the empty string.
	EmptyTextIsInsideWord bool
}

func patternsOf(python version) Patterns {
	return Patterns{
		ASCII:                 python.before(3),
		LooseSyntax:           python.before(3, 6),
		UnmatchedGroupFails:   python.before(3, 5),
		SkipsEmptyMatches:     python.before(3, 7),
		EscapesAllPunctuation: python.before(3, 7),
		FlagsComeFirst:        python.since(3, 11),
		Atomic:                python.since(3, 11),
		LowercaseEnd:          python.since(3, 14),
		EmptyTextIsInsideWord: python.since(3, 14),
	}
}

// Library is the behaviour of the other modules of Python.
type Library struct {
	// QuoteIterates makes shell quoting loop over its input, where it later asks first whether it is empty.
	QuoteIterates bool
	// FormatterNumbersPaths lets a formatter written in Python, as the sandbox has, number fields such as {.a}.
	FormatterNumbersPaths bool
	// URLsKeepTilde leaves a tilde as it is in a URL.
	URLsKeepTilde bool
	// SamplesSets lets a random sample be taken from a set.
	SamplesSets bool
	// WrapsBetweenLetters breaks a line only at a hyphen that stands between letters.
	WrapsBetweenLetters bool
	// CutsAtHyphens cuts a word that is longer than a line at a hyphen, if it has one.
	CutsAtHyphens bool
	// TrimsBeforeLongWord drops the space that fills a line ahead of a word that has to be cut.
	TrimsBeforeLongWord bool
}

func libraryOf(python version) Library {
	return Library{
		QuoteIterates:         python.before(3),
		FormatterNumbersPaths: python.since(3, 14),
		URLsKeepTilde:         python.since(3, 7),
		SamplesSets:           python.before(3, 11),
		WrapsBetweenLetters:   python.since(3, 5),
		CutsAtHyphens:         python.since(3, 10),
		TrimsBeforeLongWord:   python.since(3, 14),
	}
}

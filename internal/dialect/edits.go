package dialect

// LineEdits is how file.line finds its place.
type LineEdits uint8

// The rules of file.line.
const (
	LinesByText       LineEdits = iota // patterns match the whole file, which we do not reproduce
	LinesByFirstWords                  // a neighbour that begins with the same words counts as the line
	LinesWhole                         // only an equal neighbour counts as the line
)

// Commenting is how file.comment decides that there is work to do.
type Commenting uint8

// The rules of file.comment.
const (
	UnlessAnyIsCommented Commenting = iota
	IfRegexMatches
	IfFoundInUncommentedLine
	IfUncommentedLineBegins
)

// Edits is the states that change a file which is already there.
type Edits struct {
	Line    LineEdits
	Comment Commenting
	// UncommentsFirst has file.uncomment look for a commented line before it settles for one that is not.
	UncommentsFirst bool
	// EscapedQuoteEndsQuoting makes file.append split a line that holds '\" at every space.
	EscapedQuoteEndsQuoting bool
	// FindsContentBeforeCR lets file.replace see that a line which ends in CRLF is the one to add.
	FindsContentBeforeCR bool
	// BackslashLiteralFails makes file.replace mix text and bytes.
	BackslashLiteralFails bool
	// INIHasOnlySections has rules for strict and for options outside a section that we do not reproduce.
	INIHasOnlySections bool
	// TidiesINI creates a missing INI file, takes any line ends, and writes no blank line before the first section.
	TidiesINI bool
	// StrictRemovesSections makes strict remove the sections that are not listed.
	StrictRemovesSections bool
}

func editsOf(salt version) Edits {
	return Edits{
		Line: choose(salt.before(2018, 3), LinesByText, choose(salt.before(3000), LinesByFirstWords, LinesWhole)),
		Comment: choose(salt.before(3006),
			choose(salt.before(3000), UnlessAnyIsCommented, IfRegexMatches),
			choose(salt.before(3006, 5), IfFoundInUncommentedLine, IfUncommentedLineBegins)),
		UncommentsFirst:         salt.since(3000),
		EscapedQuoteEndsQuoting: salt.since(2019, 2),
		FindsContentBeforeCR:    salt.since(2018, 3),
		BackslashLiteralFails:   salt.since(3000) && salt.before(3006),
		INIHasOnlySections:      salt.before(2018, 3),
		TidiesINI:               salt.since(3000),
		StrictRemovesSections:   salt.sincePatch(patches{3006: 26, 3007: never, 3008: 2}),
	}
}

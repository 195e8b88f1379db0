package dialect

// Templates is how Salt sets Jinja up: its environment, its loader, its tags and its printing.
type Templates struct {
	// Sandboxed refuses attributes that begin with an underscore, bounds range, and formats with Jinja's own formatter.
	Sandboxed bool
	// Profile provides the tag of that name.
	Profile bool
	// RelativeImports resolves ./ and ../ against tpldir. Without it, no name may contain two dots in a row.
	RelativeImports bool
	// UnicodeTemplateDir makes tpldir unicode even where the imported name is a byte string.
	UnicodeTemplateDir bool
	// SimpleFullContext makes show_full_context replace all but plain data by its repr.
	SimpleFullContext bool
	// YAMLQuotesInMaps prints a map's value that has a tab or a line end in YAML's double quotes, not as its repr.
	YAMLQuotesInMaps bool
	// FoldsYAMLQuotes breaks such a value into lines of 80 columns, which spoils a block scalar around it.
	FoldsYAMLQuotes bool
}

func templatesOf(salt version) Templates {
	return Templates{
		Sandboxed:          salt.since(3002, 5),
		Profile:            salt.since(3002),
		RelativeImports:    salt.since(2019, 2),
		UnicodeTemplateDir: salt.since(2018, 3),
		SimpleFullContext:  salt.since(2018, 3),
		YAMLQuotesInMaps:   salt.sincePatch(patches{3006: 26, 3007: 15, 3008: 2}),
		FoldsYAMLQuotes:    !salt.sincePatch(patches{3006: 28, 3007: 15, 3008: 3}),
	}
}

package dialect

// Templates is how Salt sets Jinja up: its environment, its loader and its tags.
type Templates struct {
	// Sandboxed refuses attributes that begin with an underscore, bounds range, and formats with Jinja's own formatter.
	Sandboxed bool
	// Profile provides the tag of that name.
	Profile bool
	// RelativeImports resolves ./ and ../ against tpldir. Without it, no name may contain two dots in a row.
	RelativeImports bool
	// ReloadsTemplates asks the loader, which sets tpldir, at every import and not only at the first.
	ReloadsTemplates bool
	// UnicodeTemplateDir makes tpldir unicode even where the imported name is a byte string.
	UnicodeTemplateDir bool
	// SimpleFullContext makes show_full_context replace all but plain data by its repr.
	SimpleFullContext bool
}

func templatesOf(salt version) Templates {
	return Templates{
		Sandboxed:          salt.since(3002, 5),
		Profile:            salt.since(3002),
		RelativeImports:    salt.since(3000),
		ReloadsTemplates:   salt.before(3000),
		UnicodeTemplateDir: salt.since(2018, 3),
		SimpleFullContext:  salt.since(2018, 3),
	}
}

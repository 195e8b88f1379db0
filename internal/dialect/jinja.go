package dialect

// Jinja is the template language: its syntax, scoping and imports.
type Jinja struct{}

var (
	jinja2017 = Jinja{}
	jinja2018 = Jinja{}
	jinja3007 = Jinja{}
)

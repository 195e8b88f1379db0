package dialect

// SaltFilters is the filters, tests and globals that Salt adds to Jinja.
type SaltFilters struct{}

var (
	saltFilters2017 = SaltFilters{}
	saltFilters2018 = SaltFilters{}
	saltFilters3007 = SaltFilters{}
)

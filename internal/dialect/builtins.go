package dialect

// Builtins is Jinja's own filters, tests and globals.
type Builtins struct{}

var (
	builtins2017 = Builtins{}
	builtins2018 = Builtins{}
	builtins3007 = Builtins{}
)

package dialect

// Loader is how YAML text becomes values.
type Loader struct{}

var (
	loader2017 = Loader{}
	loader2018 = Loader{}
	loader3007 = Loader{}
)

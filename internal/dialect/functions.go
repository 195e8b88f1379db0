package dialect

// Functions is the functions of the salt object.
type Functions struct{}

var (
	functions2017 = Functions{}
	functions2018 = Functions{}
	functions3007 = Functions{}
)

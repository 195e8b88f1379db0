package dialect

// States is the state compiler and the file states.
type States struct{}

var (
	states2017 = States{}
	states2018 = States{}
	states3007 = States{}
)

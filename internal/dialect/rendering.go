package dialect

// Rendering is render pipes and the variables that a template is given.
type Rendering struct{}

var (
	rendering2017 = Rendering{}
	rendering2018 = Rendering{}
	rendering3007 = Rendering{}
)

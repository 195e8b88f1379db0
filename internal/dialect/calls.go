package dialect

// Calls is how Salt finds a function and binds its arguments. Package catalogue has the functions themselves.
type Calls struct {
	// StatesIgnoreUnknownArguments only warns of an argument that a state's function does not take.
	StatesIgnoreUnknownArguments bool
	// OldModuleRun takes module.run in its newer form only with the option use_superseded.
	OldModuleRun bool
}

func callsOf(salt version) Calls {
	return Calls{
		StatesIgnoreUnknownArguments: salt.before(2019, 2),
		OldModuleRun:                 salt.before(3005),
	}
}

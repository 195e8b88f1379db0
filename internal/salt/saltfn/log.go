package saltfn

import "github.com/saltrender/saltrender/internal/python/value"

func logFunctions() []function {
	message := value.Params{"message"}
	functions := []function{
		{name: "log.debug", params: message, run: constant(value.Bool(true))},
		{name: "log.info", params: message, run: constant(value.Bool(true))},
	}
	// These are the levels that salt-call shows.
	for _, name := range []string{"log.warning", "log.error", "log.critical", "log.exception"} {
		functions = append(functions, function{name: name, params: message, run: func(m *Minion, args value.Args) (value.Value, error) {
			text, err := m.Runtime.PyStr(args.At(0))
			if err == nil {
				m.Runtime.Host.Warn(name + ": " + text)
			} else if !value.Caught(err) {
				return nil, err
			}
			return value.Bool(true), nil
		}})
	}
	return functions
}

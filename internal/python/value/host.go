package value

import "time"

// Host is what a run has in place of the machine: a clock, chance, and answers to calls that would leave the process.
type Host struct {
	Now  time.Time // the fixed clock
	Seed int64     // the seed of what Salt leaves to chance
	// Chance is the generator that package pyrandom starts from Seed when it is first needed.
	Chance interface{ Uint32() uint32 }
	// Call answers a call that would reach the host or the network, from the mocks.
	Call func(name string, args Args) (Value, error)
	// Warn reports something that does not change the result.
	Warn func(message string)
	// LeftEncrypted says that Salt would have decrypted something by now.
	LeftEncrypted bool
}

// SkipDecryption notes that a renderer or an option that needs the host's keys is not run.
func (h *Host) SkipDecryption(name string) {
	h.LeftEncrypted = true
	h.Warn(name + " is never run, so encrypted values stay as ciphertext")
}

// noHost stands at the start of 2025, and answers nothing.
var noHost = Host{
	Now: time.Date(2025, time.January, 1, 0, 0, 0, 0, time.UTC),
	Call: func(name string, _ Args) (Value, error) {
		return nil, Unsupported.New("%s needs the host, and there are no mocks", name)
	},
	Warn: func(string) {},
}

package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// The race detector would otherwise wait a second as each process ends.
const noRaceDelay = "atexit_sleep_ms=0"

// TestMain puts the program on PATH under both its names.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"saltrender": main, "salt-call": main})
}

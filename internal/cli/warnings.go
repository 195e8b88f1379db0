package cli

import (
	"slices"
	"sync"
)

// heldWarnings keeps those of minions that render in parallel, so that their order is the same in every run.
type heldWarnings struct {
	sync.Mutex
	holding  bool
	messages []string
}

// warnOfRender is warn for what a render says.
func (a *app) warnOfRender(message string) {
	if !a.held.holding {
		a.warn(message)
		return
	}
	a.held.Lock()
	defer a.held.Unlock()
	a.held.messages = append(a.held.messages, message)
}

func (a *app) releaseWarnings() {
	slices.Sort(a.held.messages)
	for _, message := range slices.Compact(a.held.messages) {
		a.warn(message)
	}
}

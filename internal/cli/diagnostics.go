package cli

import (
	"io"
	"sync"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
)

// warningsShown keeps a fleet, with a warning for each minion, from flooding stderr.
const warningsShown = 20

// diagnostics is the state of stderr, to which any goroutine may write.
type diagnostics struct {
	lock     sync.Mutex
	warnings int
	masker   *secrets.Masker
	// teach gives the masker what a session has read so far. It runs when there is something to mask, which is seldom.
	teach func(*secrets.Masker)
}

// secretsOf keeps the secrets of a session that has not yet run out of all later diagnostics.
func (a *app) secretsOf(s *session.Session) {
	inputs := fleet.WatchInputs(s)
	a.teach = func(m *secrets.Masker) { fleet.TeachSession(m, s, inputs) }
}

// secretsIn keeps what looks secret in the files that err quotes out of all later diagnostics.
func (a *app) secretsIn(err error) {
	if err != nil {
		a.learnt().LearnPillarFailure(err)
	}
}

func (a *app) learnt() *secrets.Masker {
	if a.masker == nil && !a.tree.showSecrets {
		a.masker = secrets.New()
	}
	if a.teach != nil {
		a.teach(a.masker)
	}
	return a.masker
}

// mask hides the secrets in a diagnostic.
func (a *app) mask(text string) string { return a.learnt().Mask(text) }

// report writes a failure's diagnostics.
func (a *app) report(err error) {
	m := a.learnt()
	m.LearnFailure(err)
	m.LearnHidden(err)
	a.notify(source.Report(err, m.Mask))
}

func (a *app) warn(message string) {
	a.lock.Lock()
	defer a.lock.Unlock()
	a.warnings++
	if a.warnings <= warningsShown {
		a.notify("warning: " + source.Printable(a.mask(message)) + "\n")
	} else if a.warnings == warningsShown+1 {
		a.notify("warning: further warnings are left out\n")
	}
}

// notify writes to stderr, whose own failure there is nowhere to report.
func (a *app) notify(text string) { _, _ = io.WriteString(a.Err, text) }

package cli

import (
	"github.com/saltrender/saltrender/internal/lint/observe"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/highstate"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
)

// watchSafePrinting has the default dialect say, once, where its result is not what Salt would give.
func (a *app) watchSafePrinting(session *session.Session) {
	a.divergence = observe.WatchSafePrinting(session.Runtime(), func(pos source.Pos) {
		a.notify(source.Printable("note: " + pos.String() + ": real Salt would give other data here than this YAML-safe printing; run saltrender lint\n"))
	})
}

func (a *app) checkSafePrinting(file highstate.File) {
	if _, isMap := file.Chunk.Data.Get("contents").(*value.Dict); isMap && file.Chunk.Function == "managed" && file.Text != nil {
		a.divergence.At(file.Chunk.PosOf("contents"))
	}
	a.divergence.Managed(file.Text)
}

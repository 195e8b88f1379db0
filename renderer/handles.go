package renderer

import (
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/opaque"
)

// Each handle has a plain name, since go doc would show an embedded generic type with its argument.
type (
	dictHandle    = opaque.Handle[*value.Dict]
	posHandle     = opaque.Handle[source.Pos]
	sessionHandle = opaque.Handle[*session.Session]
	textHandle    = opaque.Handle[*source.Text]
)

package lint

import (
	"errors"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/jinja/engine"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/source/account"
)

// isCertain reports whether an SLS that no top file reaches would fail like this for any minion, with any pillar.
func (s *search) isCertain(r *run, failure *fleet.Failure) bool {
	if failure.Stage != fleet.SLSStage || !failure.Err.Pos.Known() {
		return false
	}
	if missing, is := errors.AsType[*engine.NotFoundError](failure.Err); is {
		// Another formula may have it, and pillar may have named it.
		folder, _, _ := strings.Cut(missing.Names, "/")
		return (folder == "." || s.hasTop(folder)) && strings.Contains(failure.Err.Pos.File.Line(failure.Err.Pos.Line()), missing.Names)
	}
	exception, _ := errors.AsType[*value.Exception](failure.Err)
	if exception != nil && exception.Undefined != nil && exception.Undefined.Owner == nil {
		return false // a reactor, or whatever includes the file, may give it that variable
	}
	return source.KindOf(failure.Err) == source.UnknownExport || slices.ContainsFunc(r.after.Account.Renders, func(render *account.Render) bool {
		return render.SLS == failure.SLS && render.Err != nil && len(render.Keys)+len(render.Calls) == 0
	})
}

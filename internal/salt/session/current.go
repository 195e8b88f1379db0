package session

import "github.com/saltrender/saltrender/internal/dialect"

// Current, as a dialect, is the Release of each minion.
const Current = "current"

type openedRenderer struct {
	*Renderer
	err error
}

// forMinion is the renderer of a minion's dialect.
func (r *Renderer) forMinion(minion Minion) (*Renderer, error) {
	if !r.IsCurrent() || minion.Release == "" {
		return r, nil
	}
	opened := r.releases.Get(minion.Release, func(release string) openedRenderer {
		options := r.options
		options.Dialect = release
		own, err := NewRenderer(options)
		if err == nil {
			own.mixed = r
		}
		if err == nil && r.twin != nil {
			r.twin.pairRelease(own, minion)
		}
		return openedRenderer{own, err}
	})
	return opened.Renderer, opened.err
}

// IsCurrent reports whether each minion is rendered in its own release.
func (r *Renderer) IsCurrent() bool { return r.options.Dialect == Current }

// Dialects are those of the minions and of their master, which is nil if there is none.
// Where IsCurrent, one that is each minion's own is nil too.
func (r *Renderer) Dialects() (minions, master *dialect.Dialect) {
	if !r.IsCurrent() {
		minions = r.dialect
	}
	if r.master != nil && (!r.IsCurrent() || r.options.MasterDialect != "") {
		master = r.master.dialect
	}
	return minions, master
}

package fleet

import (
	"cmp"
	"context"
	"slices"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
)

// releaseIn is the Salt that a minion runs, as its saltversion grain gives it. It is empty if there is no such grain.
func releaseIn(grains *value.Dict) string {
	if version := grains.Get("saltversion"); !value.IsNone(version) {
		return value.Show(version)
	}
	return ""
}

// OnOwnReleases sets aside, as Unanswered, the members whose own release we cannot render. It also lists the releases of the rest.
func (f Fleet) OnOwnReleases(ctx context.Context) (known Fleet, releases []string, err error) {
	known.Unanswered = slices.Clone(f.Unanswered)
	err = Each(ctx, f.Members, func(m Member) (string, error) {
		grains, err := m.grains.load()
		return releaseIn(grains), err
	}, func(m Member, release string) error {
		d, err := dialect.Named(release)
		switch {
		case release == "":
			known.Unanswered = append(known.Unanswered, Unanswered{Minion: m.Name, Reason: "the dump has no saltversion grain for it", LacksRelease: true})
		case err != nil:
			known.Unanswered = append(known.Unanswered, Unanswered{Minion: m.Name, Reason: "it runs Salt " + release + ", which saltrender lacks", LacksRelease: true})
		default:
			known.Members = append(known.Members, m)
			if !slices.Contains(releases, d.Release.Salt) {
				releases = append(releases, d.Release.Salt)
			}
		}
		return nil
	})
	if err == nil && len(known.Members) == 0 {
		first := known.Unanswered[len(f.Unanswered)]
		err = source.Errorf(source.Pos{}, "no minion can be rendered in its current release: of '%s', %s", first.Minion, first.Reason).
			WithHint("name a release instead, or make the dump with salt '*' grains.items")
	}
	// A longer patch number is a later one.
	slices.SortFunc(releases, func(a, b string) int { return cmp.Or(cmp.Compare(a[:4], b[:4]), len(a)-len(b), cmp.Compare(a, b)) })
	return known, releases, err
}

// Salt is exactly what renders a side.
type Salt struct {
	Topology session.Topology `json:"topology"`
	Releases []string         `json:"releases"`         // of the minions
	Master   string           `json:"master,omitempty"` // its release, unless that is each minion's own
}

// SaltOf is the Salt of these dialects. The master's may be nil.
func SaltOf(topology session.Topology, minions, master *dialect.Dialect) Salt {
	salt := Salt{Topology: topology}
	if minions != nil {
		salt.Releases = []string{minions.Release.Salt}
	}
	if master != nil && master != minions {
		salt.Master = master.Release.Salt
	}
	return salt
}

// Salt is what renders the side for a fleet.
func (s Side) Salt(f Fleet) Salt {
	minions, master := s.Renderer.Dialects()
	salt := SaltOf(s.Renderer.Topology(), minions, master)
	if minions == nil {
		salt.Releases = f.Releases
	}
	return salt
}

// Equal reports whether two sides run the same Salt.
func (s Salt) Equal(other Salt) bool {
	return s.Topology == other.Topology && s.Master == other.Master && slices.Equal(s.Releases, other.Releases)
}

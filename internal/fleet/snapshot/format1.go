package snapshot

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/python/value"
)

// remask is for the parts of format 1, which was masked by other rules. Each that could have been made from the current
// outcome is given the identity of the fresh part that now stands for it, so that the new rules are no finding.
func (s *Snapshot) remask(stored map[string]identity, current *fleet.Outcome, fresh []part) error {
	plain, err := storable(current, nil)
	if err != nil {
		return err
	}
	unmasked, err := split(plain, nil)
	if err != nil || len(unmasked) != len(fresh) {
		return err
	}
	fitting, allFit, sameIDs := map[string]identity{}, true, false
	for name, id := range stored {
		if slices.ContainsFunc(fresh, func(p part) bool { return p.identity == id }) {
			sameIDs = sameIDs || path.Dir(name) == orderFolder
			continue
		}
		document, err := s.document(name)
		if err != nil {
			return err
		}
		at := slices.IndexFunc(unmasked, func(p part) bool { return path.Dir(p.stem) == path.Dir(name) && partFits(document, p.document) })
		if at >= 0 {
			fitting[name] = fresh[at].identity
		}
		allFit = allFit && (at >= 0 || !namesStates(name))
	}
	// Parts must agree on the states' IDs, which may be masked too.
	if !allFit && !sameIDs {
		maps.DeleteFunc(fitting, func(name string, _ identity) bool { return namesStates(name) })
	}
	maps.Copy(stored, fitting)
	return nil
}

func namesStates(name string) bool {
	return path.Dir(name) != pillarFolder && path.Dir(name) != failuresFolder
}

func partFits(stored, unmasked *value.Dict) bool {
	if stored.Get("path") == nil || stored.Get("state") == nil {
		return fits(stored, unmasked)
	}
	var r reader
	old, now := r.contents(stored), r.contents(unmasked)
	return fits(stored.Get("path"), unmasked.Get("path")) && fits(stored.Get("state"), unmasked.Get("state")) && (textFits(old, now) || summary(old) == now)
}

// fits reports whether masking could have made the stored data.
func fits(stored, unmasked value.Value) bool {
	if masked, isText := asText(stored); isText && len(secrets.AroundLabels(masked)) > 1 {
		return textFits(masked, textOf(unmasked))
	}
	switch stored := stored.(type) {
	case *value.List:
		items, isList := value.AsSequence(unmasked)
		return isList && slices.EqualFunc(stored.Items, items, fits)
	case *value.Dict:
		other, isMap := unmasked.(*value.Dict)
		return isMap && stored.Len() == other.Len() && !slices.ContainsFunc(stored.Keys(), func(key value.Value) bool { return !entryFits(key, stored.Find(key), other) })
	}
	return value.Alike(stored, unmasked)
}

func entryFits(key, stored value.Value, unmasked *value.Dict) bool {
	if own := value.FindAlike(unmasked, key); own != nil {
		return fits(stored, own)
	}
	return slices.ContainsFunc(unmasked.Keys(), func(other value.Value) bool { return fits(key, other) && fits(stored, unmasked.Find(other)) })
}

// textFits takes a label for any text within a line, or for all of the text if nothing else is stored.
func textFits(masked, unmasked string) bool {
	if strings.Join(secrets.AroundLabels(masked), "") == "" && masked != "" {
		return true
	}
	return slices.EqualFunc(strings.Split(masked, "\n"), strings.Split(unmasked, "\n"), lineFits)
}

func lineFits(masked, unmasked string) bool {
	literals := secrets.AroundLabels(masked)
	rest, fitted := strings.CutPrefix(unmasked, literals[0])
	if len(literals) == 1 {
		return fitted && rest == ""
	}
	for i := 1; fitted && i < len(literals)-1; i++ {
		_, rest, fitted = strings.Cut(rest, literals[i])
	}
	return fitted && strings.HasSuffix(rest, literals[len(literals)-1])
}

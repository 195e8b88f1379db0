// Package match decides whether a target, as in a top file, selects a minion.
package match

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/pyre"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/source/account"
)

// Minion is what targets are matched against.
type Minion struct {
	ID     string
	Grains *value.Dict
	Pillar *value.Dict // nil until pillar has been compiled; matching on it is then an error
	Opts   *value.Dict // for its nodegroups
	// ExactPillar allows no globs or patterns on pillar, as the mine does.
	ExactPillar bool
}

// Kinds names the matchers.
var Kinds = []string{
	"compound", "data", "glob", "grain", "grain_pcre", "ipcidr", "list", "nodegroup", "pcre",
	"pillar", "pillar_exact", "pillar_pcre", "range",
}

// Confirm reports whether one of a top file's stanzas applies. Its entries may choose the matcher.
func Confirm(rt *value.Runtime, m Minion, stanzas *value.Dict, target value.Value, entries []value.Value) (bool, error) {
	if rt.Account != nil && stanzas != nil {
		rt.Account.At(stanzas.PosOf(target))
	}
	matched, err := confirm(rt, m, target, entries)
	rt.Account.Match(matched)
	return matched, err
}

func confirm(rt *value.Runtime, m Minion, target value.Value, entries []value.Value) (bool, error) {
	if len(entries) == 0 && !rt.Pillar.EmptyStanzaMatches {
		return false, nil
	}
	var chosen value.Value = value.Str("compound")
	for _, entry := range entries {
		if options, ok := entry.(*value.Dict); ok && options.Get("match") != nil {
			chosen = options.Get("match")
		}
	}
	if _, quoted := chosen.(*value.SLSString); quoted && !rt.Pillar.MatcherPlugins {
		return false, value.AttributeError.New("Salt %s cannot find a matcher that a #!yamlex file names, since it keeps the quotes", rt.Name)
	}
	kind, err := convert.Text(chosen, "the name of a matcher")
	if err != nil {
		return false, err
	}
	if !rt.Pillar.MatcherPlugins && !slices.Contains(Kinds, kind) {
		rt.Host.Warn(unknownKind(kind).Error() + ", so its target matches nothing")
		return false, nil
	}
	return Target(rt, m, kind, target)
}

// Target reports whether a target of one of the Kinds selects the minion.
func Target(rt *value.Runtime, m Minion, kind string, target value.Value) (bool, error) {
	verdict, err := Verdict(rt, m, kind, target, saltdata.Delimiter)
	return err == nil && value.Truthy(verdict), err
}

// Verdict is Target as the value that Salt returns, which for some malformed targets is an
// empty list instead of False. The delimiter is for grains and pillar.
func Verdict(rt *value.Runtime, m Minion, kind string, target value.Value, delimiter string) (value.Value, error) {
	if err := rt.Budget.Step(); err != nil {
		return nil, err
	}
	isLogged := kind == "compound" || strings.HasPrefix(kind, "grain") || strings.HasPrefix(kind, "pillar")
	if _, isUnicode := target.(value.Str); isUnicode && isLogged {
		if _, err := convert.Stringify(rt, target); err != nil {
			return nil, err
		}
	}
	noteQuestion(rt.Watch, kind, target)
	switch kind {
	case "compound":
		return m.compound(rt, target)
	case "nodegroup":
		return m.nodegroup(rt, target)
	case "ipcidr":
		return m.address(rt, target)
	case "glob":
		pattern, ok := value.AsString(target)
		return value.Bool(ok && pyre.Fnmatch(m.ID, pattern)), nil
	case "list":
		return verdict(m.listed(rt, target))
	case "managing_minion", "resource":
		if rt.Pillar.ResourceTargets {
			// A minion has resources only where its pillar or its configuration declares some.
			name, _ := value.AsString(target)
			return value.Bool(kind == "managing_minion" && name == m.ID), nil
		}
	case "range":
		// Without the seco.range library, which Salt does not ship, it matches nothing.
		return value.Bool(false), nil
	}
	if !slices.Contains(Kinds, kind) {
		return nil, unknownKind(kind)
	}
	text, err := convert.Text(target, "a "+kind+" target")
	if err != nil {
		return nil, err
	}
	return verdict(m.byText(rt, kind, text, delimiter))
}

// noteQuestion tells a watch of a target that is matched against the ID. The others read dicts, which tell it themselves.
func noteQuestion(w *value.Watch, kind string, target value.Value) {
	if w == nil || kind == "compound" || kind == "nodegroup" || kind == "ipcidr" || strings.HasPrefix(kind, "grain") || strings.HasPrefix(kind, "pillar") {
		return
	}
	if text, isText := value.AsString(target); isText && (kind == "glob" || kind == "list" || kind == "pcre") {
		w.Ask(value.Question{Kind: kind, Argument: text})
	} else {
		w.Read("id")
	}
}

func verdict(matched bool, err error) (value.Value, error) { return value.Bool(matched), err }

func unknownKind(kind string) error {
	return value.KeyError.New("there is no matcher named %q", kind).WithAdvice(source.DidYouMean(kind, slices.Values(Kinds)))
}

func (m Minion) byText(rt *value.Runtime, kind, target, delimiter string) (bool, error) {
	if kind == "pcre" {
		return saltdata.MatchesRegex(rt, target, m.ID)
	}
	if !strings.Contains(target, delimiter) {
		return false, nil
	}
	subject, variant, _ := strings.Cut(kind, "_")
	data, read := m.Grains, account.Grains
	switch {
	case subject == "data":
		return false, value.KeyError.New("the data matcher calls data.getval, which Salt does not have")
	case subject == "pillar" && m.Pillar == nil && !rt.Pillar.StartsEmpty:
		return false, value.KeyError.New("cannot match on pillar before pillar has been compiled").
			WithAdvice("in a pillar top file, match on grains or on the minion's id")
	case subject == "pillar":
		data, read = m.Pillar, account.Pillar
		if m.ExactPillar {
			variant = "exact"
		}
	}
	// Any later delimiter may belong to the pattern, and a leading * stands for every key.
	key, _, _ := strings.Cut(target, delimiter)
	rt.Account.ReadKey(read, strings.TrimPrefix(key, "*"))
	how := saltdata.Glob
	switch variant {
	case "pcre":
		how = saltdata.Regex
	case "exact":
		how = saltdata.Exact
	}
	return saltdata.SubdictMatch(rt, data, target, delimiter, how)
}

func (m Minion) listed(rt *value.Runtime, target value.Value) (bool, error) {
	if names, ok := value.AsString(target); ok {
		return strings.Contains(","+names+",", ","+m.ID+","), nil
	}
	listed, err := rt.Contains(target, value.Str(m.ID))
	if rt.Pillar.MatcherPlugins && value.Caught(err) {
		return false, nil
	}
	return listed, err
}

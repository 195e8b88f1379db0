package mine

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/config"
	"github.com/saltrender/saltrender/internal/salt/match"
)

// target is one as a key: its words, where it was a list, are joined by line ends.
type target struct {
	kind, text string
	isList     bool
}

type targeted struct {
	ids   []string
	known bool
}

type subjectKey struct {
	id         string
	withPillar bool
}

// subject is the data of a minion that the master matches targets against.
type subject struct {
	grains, pillar *value.Dict
	err            error
}

// matching lists the minions that the master finds for a target. It is not known if it reads data that we lack.
func (m *Mine) matching(kind string, expression value.Value) (ids []string, known bool) {
	_, isList := value.AsSequence(expression)
	words := config.Strings(expression)
	if kind == "list" {
		if !isList {
			words = strings.Split(strings.Join(words, ""), ",")
		}
		return slices.DeleteFunc(words, func(id string) bool { return !slices.Contains(m.ids, id) }), true
	}
	found := m.targets.Get(target{kind, strings.Join(words, "\n"), isList}, func(t target) targeted { return m.find(t, expression) })
	return found.ids, found.known
}

func (m *Mine) find(t target, expression value.Value) (found targeted) {
	rt := m.runtime()
	readsData := t.kind != "glob" && t.kind != "pcre"
	readsPillar := strings.HasPrefix(t.kind, "pillar") || t.kind == "nodegroup" || match.MayReadPillar(rt, t.text)
	for _, id := range m.ids {
		minion := match.Minion{ID: id, Opts: m.options, ExactPillar: t.kind != "pillar_pcre" && t.kind != "nodegroup"}
		if readsData {
			data := m.subjects.Get(subjectKey{id, readsPillar}, m.subject)
			if data.err != nil {
				return targeted{}
			}
			minion.Grains, minion.Pillar = data.grains, data.pillar
		}
		matched, err := match.Target(rt, minion, t.kind, expression)
		if err != nil {
			// The master takes any failure for a target that matches nothing.
			return targeted{known: value.Caught(err)}
		}
		if matched {
			found.ids = append(found.ids, id)
		}
	}
	found.known = true
	return found
}

func (m *Mine) subject(key subjectKey) subject {
	minion, err := m.fleet.Start(key.id, key.withPillar)
	if err != nil {
		return subject{err: err}
	}
	return subject{grains: minion.Grains, pillar: minion.Pillar}
}

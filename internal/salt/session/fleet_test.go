package session_test

import (
	"cmp"
	"errors"
	"slices"
	"testing"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/mocks"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/treetest"
)

// dump is a fleet, by the grains of its minions.
type dump struct{ grains *value.Dict }

func (d *dump) IDs() []string { return slices.Collect(d.grains.Names()) }

func (d *dump) Minion(id string) (session.Minion, error) {
	return session.Minion{ID: id, Grains: d.grains.Get(id).(*value.Dict), Fleet: d}, nil
}

const minePillar = `
tier: {{ grains.role }}-tier
mine_functions:
  grains.item: [role]
  rack: [mine_function: grains.get, rack]
  tier: {mine_function: pillar.get, key: tier}
  empty: {mine_function: grains.get, key: absent}
  broken: {mine_function: grains.get}
  private: [mine_function: grains.get, role, allow_tgt: 'Db*']
  network.ip_addrs: [eth0]
  network.interfaces: []
`

// askMine renders an expression on web1, in which mine is mine.get.
func askMine(t *testing.T, options session.Options, expression string) (string, error) {
	t.Helper()
	fleet := &dump{treetest.Map(t, `
web1: {role: web, rack: 1, ipv4: [192.0.2.10, 127.0.0.1, 8.8.8.8], ip4_interfaces: {lo: [127.0.0.1], eth0: [192.0.2.10], eth1: [8.8.8.8]}}
web2: {role: web, rack: 2, ipv4: [192.0.2.20], ip4_interfaces: {eth0: [192.0.2.20]}}
Db1: {role: db, rack: 3, ipv4: [192.0.2.5], ip4_interfaces: {eth0: [192.0.2.5]}}`)}
	options.PillarRoots = treetest.Tree{"top.sls": "base: {'*': [p]}", "p.sls": minePillar}.Roots()
	options.Topology = cmp.Or(options.Topology, session.Master)
	options.Config = cmp.Or(options.Config, treetest.Map(t, "nodegroups: {webs: 'G@role:web'}"))
	minion, _ := fleet.Minion("web1")
	return treetest.Session(t, options, minion).RenderFile(&source.File{Text: "{% set mine = salt['mine.get'] %}{{ " + expression + " }}"})
}

func TestMineAnswersFromTheFleet(t *testing.T) {
	for _, test := range []struct{ dialect, call, want string }{
		{"3006", "mine('*', 'rack')", "{'Db1': 3, 'web1': 1, 'web2': 2}"},
		{"2018.3", "mine('*', 'rack')", "{'Db1': 3, 'web2': 2, 'web1': 1}"},
		{"3006", "mine('web2,Db1,nobody', 'rack', 'list')", "{'web2': 2, 'Db1': 3}"},
		{"3006", "mine('web*', 'grains.item', exclude_minion=true)", "{'web2': {'role': 'web'}}"},
		{"3006", "mine('G@role:web and not web1', 'rack', 'compound')", "{'web2': 2}"},
		{"2018.3", "mine('role:d*', 'rack', expr_form='grain')", "{'Db1': 3}"},
		{"3006", "mine('192.0.2.0/28', 'rack', 'ipcidr')", "{'Db1': 3, 'web1': 1}"},
		{"3006", "[mine('tier:db-tier', 'rack', 'pillar'), mine('I@tier:db*', 'rack', 'compound')]", "[{'Db1': 3}, {}]"},
		{"3006", "mine('N@webs', 'rack', 'compound')", "{'web1': 1, 'web2': 2}"},
		{"2018.3", "mine('N@webs', 'rack', 'compound')", "{}"},
		{"3006", "[mine('*', 'rack', 'nosuch'), mine('*', 'broken'), mine('*', 'private')]", "[{}, {}, {}]"},
		{"3006", "mine('Db1', 'empty')", "{'Db1': ''}"},
		{"2018.3", "mine('Db1', 'empty')", "{}"},
		{"3006", "mine('Db1', ['rack', 'tier'])", "{'rack': {'Db1': 3}, 'tier': {'Db1': 'db-tier'}}"},
		{"3008", "mine('Db1', 'tier')", "{'Db1': '**********'}"},
		{"3006", "mine('web*', 'network.ip_addrs')", "{'web1': ['192.0.2.10'], 'web2': ['192.0.2.20']}"},
		{"3006", "salt['network.ip_addrs']()", "['8.8.8.8', '192.0.2.10']"},
		{"3006", "salt['network.ip_addrs']('e*,lo', true, type='private')", "['127.0.0.1', '192.0.2.10']"},
		{"2018.3", "[salt['network.ip_addrs']('e*'), salt['network.ip_addrs'](cidr='8.0.0.0/8')]", "[[], [u'8.8.8.8']]"},
	} {
		if got, err := askMine(t, session.Options{Dialect: test.dialect}, test.call); got != test.want || err != nil {
			t.Errorf("%s on %s gave %s, %v; want %s", test.call, test.dialect, got, err, test.want)
		}
	}
}

func TestMineLeavesToTheMocksWhatTheFleetDoesNotTell(t *testing.T) {
	for call, topology := range map[string]session.Topology{
		"mine('*', 'sent.by.hand')": session.Master, "mine('*', 'network.interfaces')": session.Master, "mine('*', 'rack')": session.Masterless,
	} {
		_, err := askMine(t, session.Options{Topology: topology}, call)
		if unanswered, ok := errors.AsType[*mocks.Unanswered](err); !ok || unanswered.Function != "mine.get" {
			t.Errorf("%s gave %v; want it unanswered", call, err)
		}
	}
}

func TestMockThatFitsWinsOverTheMine(t *testing.T) {
	options := session.Options{Dialect: "3006", Mocks: treetest.Map(t, "mine.get: [{args: [Db1, rack], return: mocked}]")}
	if got, err := askMine(t, options, "[mine('Db1', 'rack'), mine('web2', 'rack')]"); got != "['mocked', {'web2': 2}]" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestMasterLimitsWhoReadsTheMine(t *testing.T) {
	options := session.Options{Dialect: "3006", Config: treetest.Map(t, "mine_get: {'web.*': [ra.*], 'Db1': [tier]}")}
	if got, err := askMine(t, options, "[mine('Db1', 'rack'), mine('Db1', 'tier')]"); got != "[{'Db1': 3}, {}]" {
		t.Errorf("got %s, %v", got, err)
	}
}

package worker_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/support/treetest"
)

// inventoryTree has a module that looks a minion up among 500 in its pillar, 50 times a highstate.
func inventoryTree() session.Options {
	var nodes strings.Builder
	for n := range 500 {
		fmt.Fprintf(&nodes, "  web%d: {roles: [web, cache], network: {eth0: {address: 10.0.%d.%d}}}\n", n, n/250, n%250)
	}
	return session.Options{
		PillarRoots: treetest.Tree{"top.sls": "base: {'*': [nodes]}", "nodes.sls": "nodes:\n" + nodes.String()}.Roots(),
		FileRoots: treetest.Tree{
			"top.sls":          "base: {'*': [app]}",
			"app.sls":          "{% for n in range(50) %}\nstate{{ n }}: {test.nop: [name: {{ salt['node.has_role']('web') }}]}\n{% endfor %}",
			"_modules/node.py": "def has_role(role):\n    return role in __pillar__['nodes'][__grains__['id']]['roles']\n",
		}.Roots(),
	}
}

func BenchmarkMinion(b *testing.B) {
	start := func() fleet.Side {
		options := inventoryTree()
		options.Python = treetest.Python(b)
		return fleet.Side{Renderer: treetest.Renderer(b, options)}
	}
	for name, side := range map[string]func() fleet.Side{"first": start, "later": sync.OnceValue(start)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if outcome, err := side().Run(b.Context(), session.Minion{ID: "web7"}); err != nil || len(outcome.States) != 50 {
					b.Fatal(outcome, err)
				}
			}
		})
	}
}

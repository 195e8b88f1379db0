package lint_test

import (
	"fmt"
	"strings"
	"testing"
)

// largeTree has SLS files, of which the first few have three hazards each. One needs a second candidate.
func largeTree(files, hazardous, minions int, top string) map[string]string {
	const clean = `{% for site, port in pillar.sites.items() %}
/etc/{{ sls }}/{{ site }}:
  file.managed:
    - source: salt://site.conf
    - template: jinja
    - context:
        port: {{ port }}
        options: {{ pillar.options|json }}
        codes: {{ pillar.codes|yaml }}
{% endfor %}
`
	broken := strings.NewReplacer("items", "iteritems", "|json", "", "|yaml", "").Replace(clean)
	tree := map[string]string{
		"salt/top.sls":    "base: {'*': ['" + top + "']}",
		"salt/site.conf":  "listen {{ port }}\nname {{ grains.id }}\n",
		"pillar/data.sls": "sites: {www: 80, api: 8080}\noptions: {host: {{ grains.id }}, proxy: null}\ncodes: {404: null}\n",
	}
	for n := range files {
		tree[fmt.Sprintf("salt/role%d.sls", n)] = clean
		if n < hazardous {
			tree[fmt.Sprintf("salt/role%d.sls", n)] = broken
		}
	}
	var dump strings.Builder
	for n := range minions {
		fmt.Fprintf(&dump, `{"node%d": {"os": "Debian"}}`+"\n", n)
	}
	tree["minions.json"] = dump.String()
	return tree
}

func BenchmarkLint(b *testing.B) {
	for _, size := range []struct {
		name                      string
		files, hazardous, minions int
		top                       string
	}{
		{"10000 minions", 3, 1, 10_000, "role*"},
		{"10000 SLS in the highstate", 10_000, 200, 1, "role*"},
		{"10000 SLS unreached", 10_000, 200, 1, "role0"},
		{"600 repairs on 20 minions", 200, 200, 20, "role*"},
	} {
		for _, repair := range []bool{false, true} {
			b.Run(fmt.Sprintf("%s/fix=%t", size.name, repair), func(b *testing.B) {
				tr := newTree(b, largeTree(size.files, size.hazardous, size.minions, size.top))
				for b.Loop() {
					result := tr.lint("2017.7", "3007", repair)
					if len(result.Findings)+len(result.Repaired) != 3*size.hazardous || repair && len(result.Findings) > 0 {
						b.Fatalf("%d findings and %d repairs", len(result.Findings), len(result.Repaired))
					}
				}
			})
		}
	}
}

package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	roleMap = `{% import_yaml tpldir ~ '/defaults.yaml' as defaults %}
{% set role = salt['grains.filter_by'](defaults, merge=salt['pillar.get'](tpldir), base='common') %}`
	roleDefaults = `common: {user: app, workers: 2, modules: [status, gzip, headers], limits: {files: 1024, processes: 512}}
Debian: {package: app-server, folder: /etc/app}
RedHat: {package: appd, folder: /etc/appd}
`
	roleStates = `{% from tpldir ~ '/map.jinja' import role with context %}
{{ sls }}-package:
  pkg.installed:
    - name: {{ role.package }}
{% for site, port in role.sites.items() %}
{{ sls }}-{{ site }}-folder:
  file.directory:
    - name: /srv/{{ sls }}/{{ site }}
    - user: {{ role.user }}
{{ sls }}-{{ site }}:
  file.managed:
    - name: {{ role.folder }}/{{ sls }}/{{ site }}.conf
    - source: salt://site.conf
    - template: jinja
    - context:
        port: {{ port }}
        role: {{ role | json }}
    - require:
      - pkg: {{ sls }}-package
    - watch_in:
      - service: {{ sls }}-service
{% endfor %}
{{ sls }}-service:
  service.running:
    - name: {{ sls }}@{{ grains.host }}
`
	siteTemplate = `listen {{ grains.ipv4 | last }}:{{ port }}
name {{ grains.fqdn }}
workers {{ role.workers * grains.num_cpus }}
modules {{ role.modules }}
{% for name, limit in role.limits | dictsort %}limit {{ name }} {{ limit }}
{% endfor %}`
)

// writeFleet makes a highstate of 200 states in 20 roles, 80 of them templated files that differ on every minion.
func writeFleet(b *testing.B, minions int) {
	files := map[string]string{
		"salt/top.sls": "base: {'*': ['role*']}", "salt/site.conf": siteTemplate, "pillar/top.sls": "base: {'*': [roles]}",
	}
	for n := range 20 {
		role := fmt.Sprint("role", n)
		files["salt/"+role+"/init.sls"], files["salt/"+role+"/map.jinja"], files["salt/"+role+"/defaults.yaml"] = roleStates, roleMap, roleDefaults
		files["pillar/roles.sls"] += role + ":\n  workers: {{ grains.mem_total // 1000 }}\n  sites: {www: 80, api: 8080, admin: 8443, docs: 8000}\n"
	}
	var dump strings.Builder
	for n := range minions {
		fmt.Fprintf(&dump, `{"node%d": {"host": "node%[1]d", "fqdn": "node%[1]d.example.com", "ipv4": ["127.0.0.1", "198.18.%d.%d"], `+
			`"num_cpus": %d, "mem_total": %d, "os_family": %q}}`+"\n", n, n/250, n%250+1, 2<<(n%4), 2000+n, []string{"Debian", "RedHat"}[n%2])
	}
	files["minions.json"] = dump.String()
	b.Chdir(b.TempDir())
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			b.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkDiffFleet(b *testing.B) {
	for _, minions := range []int{100, 1000} {
		b.Run(fmt.Sprint(minions), func(b *testing.B) {
			writeFleet(b, minions)
			argv := strings.Fields("saltrender diff --from 2018.3 --to 3007 --minions minions.json --out json")
			for b.Loop() {
				if code := Run(b.Context(), argv, Streams{Out: io.Discard, Err: os.Stderr}); code != exitFailed {
					b.Fatalf("exit code %d", code)
				}
			}
		})
	}
}

package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/jinja/engine"
)

// sites is heavy on calls, filters and loops. COUNT stands for the number of passes.
const sites = `{%- macro option(key, value) %}{{ key | replace('_', '-') }} {{ value | string | lower }};{% endmacro %}
{%- set seen = [] %}
{%- for n in range(COUNT) %}
  {%- set site = {'name': 'site%d.example.com' | format(n), 'port': 8000 + n % 50, 'tls': n is even} %}
  {%- do site.update({'root': '/srv/' ~ site.name.split('.')[0], 'aliases': ['www.' ~ site.name, site.name | upper]}) %}
  {%- if site.get('tls') and n % 7 != 0 %}{% do seen.append(site.name) %}{% endif %}
server {{ site.name }}{{ ' tls' if site.tls else '' }} {{ site.aliases | join(',') }}
  {%- for key, value in site | dictsort if value is not iterable or value is string %}
  {{ option(key, value) }}{% if not loop.last %} #{{ loop.index }}{% endif %}
  {%- endfor %}
{%- endfor %}
{{ seen | length }}
`

// service is one stretch of a state file. NUMBER makes its names its own.
const service = `{#- The service and its configuration. #}
{%- set settings_NUMBER = {'name': 'app-NUMBER', 'ports': [80, 443], 'enabled': true} %}
{%- if settings_NUMBER.enabled and settings_NUMBER.get('name', '') != 'none' %}
{%- for port in settings_NUMBER.ports | sort %}
{{ settings_NUMBER.name }}-{{ port }}:
  file.managed:
    - name: /etc/{{ settings_NUMBER['name'] | lower }}/{{ loop.index }}.conf
    - mode: {{ settings_NUMBER.mode | default('0644') }}
{%- endfor %}
{%- endif %}
`

func numbered(text string, count int) string {
	var all strings.Builder
	for i := range count {
		all.WriteString(strings.ReplaceAll(text, "NUMBER", fmt.Sprint(i)))
	}
	return all.String()
}

// eachSize runs a benchmark in both scoping rules, on inputs whose cost should differ as their sizes do.
func eachSize(b *testing.B, sizes []int, texts func(size int) files, run func(*testing.B, *harness)) {
	for _, d := range []*dialect.Dialect{dialect.Salt2018, dialect.Salt3007} {
		for _, size := range sizes {
			b.Run(fmt.Sprintf("%s/%d", d.Name, size), func(b *testing.B) { run(b, newHarness(d, texts(size))) })
		}
	}
}

func renderWarm(b *testing.B, e *harness) {
	for b.Loop() {
		if _, err := e.render(b.Context()); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkCompile(b *testing.B) {
	unreached := func(size int) files {
		return files{"main": "{% if x is defined %}" + numbered(service, size) + "{% endif %}"}
	}
	eachSize(b, []int{10, 1000}, unreached, func(b *testing.B, e *harness) {
		b.SetBytes(int64(len(e.files["main"].Text)))
		for b.Loop() {
			e.cache = engine.NewCache(e.dialect, e.library)
			if _, err := e.render(b.Context()); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func manySites(count int) files {
	return files{"main": strings.ReplaceAll(sites, "COUNT", fmt.Sprint(count))}
}

func BenchmarkRender(b *testing.B) {
	eachSize(b, []int{100, 10_000}, manySites, func(b *testing.B, e *harness) {
		e.unmapped = true
		renderWarm(b, e)
	})
}

func BenchmarkRenderWithSourceMap(b *testing.B) {
	eachSize(b, []int{100, 10_000}, manySites, renderWarm)
}

// BenchmarkImport is a formula's pattern: each file imports its settings with context.
func BenchmarkImport(b *testing.B) {
	eachSize(b, []int{10, 1000}, func(size int) files {
		return files{
			"main":      numbered("{% from 'map.jinja' import settings with context %}{% set name_NUMBER = settings.name %}{% include 'part' %}", size),
			"map.jinja": "{% set defaults = {'name': 'app', 'port': 80} %}{% set settings = dict(defaults, port=81) %}",
			"part":      "port: {{ settings.port }}\n",
		}
	}, renderWarm)
}

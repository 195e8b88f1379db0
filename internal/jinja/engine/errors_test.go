package engine_test

import (
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
)

func TestMistakesAreExplained(t *testing.T) {
	const site = "{% set site = {'port': 80, 'tls-key': 'k', 'owner': none} %}\n"
	for _, c := range []struct{ template, start, more string }{
		{"a: {{ x }\nb: {{ y }}", "main:1:9: expected '}}' to close the tag", ""},
		{"{% if x\na: 1\n{% endif %}", "main:1:8: expected '%}' to close the tag", ""},
		{"{{ f('a) }}\n{{ f('b') }}", "main:1:6: this string is not closed", ""},
		{"{{ f(1 }}", "main:1:5: this '(' is not closed", ""},
		{"{% set a = {'b': 1\n-%}", "main:1:12: this '{' is not closed", ""},
		{"{% if {{ x }} %}{% endif %}", "main:1:7: a tag cannot hold another {{ }}", ""},
		{"{% if x %}{% else if y %}{% endif %}", "main:1:19:", "write elif"},
		{"{% if x = 1 %}{% endif %}", "main:1:9:", "write =="},
		{"{% set x += 1 %}", "main:1:10:", "{% set name = value %}"},
		{"{% x = 1 %}", "main:1:4: unknown tag 'x'", "{% set x = ... %}"},
		{"{% inculde 'a' %}", "main:1:4: unknown tag", `did you mean "include"?`},
		{"{{ .Values.name }}", "main:1:4:", "{% raw %}"},
		{"{% for a in b %}\n{% endif %}", "main:2:1: expected 'endfor', found 'endif'", "starts at main:1:1"},
		{"{% if a %}\n  {% if b %}\n{% endif %}", "main:1:1: this 'if' is never closed", "lacks its 'endif' is at main:2:3"},
		{"{% if a %}\n{% endif %}\n{% endif %}", "main:3:1: unexpected 'endif'", "the 'if' on line 1, ends at main:2:1"},
		{"{{ 1 | defolt }}", "main:1:8: no filter named 'defolt'", `did you mean "default"?`},
		{"{{ 1 | split }}", "main:1:8:", "it is a method"},
		{"{{ 1 is dict }}", "main:1:9: no test named 'dict'", `did you mean "mapping"?`},
		{"{{ len([]) }}", "main:1:4: 'len' is undefined", "value | length"},
		{"# {{ old }}", "main:1:6: 'old' is undefined", "{# and #}"},
		{"{{ m() }}\n{% macro m() %}{% endmacro %}", "main:1:4:", "only later, at main:2:1"},
		{"{% if x is defined %}{% set a = 1 %}{% endif %}\n{{ x }}", "main:2:4: 'x' is undefined", ""},
		{"{% if x is defined %}{% set a = 1 %}{% endif %}\n{{ a }}", "main:2:4:", "had it run: main:1:29"},
		{site + "{{ stie }}", "main:2:4: 'stie' is undefined", `did you mean "site"?`},
		{site + "{{ site.prot }}", "main:2:9: site has no key 'prot'", `did you mean "port"?`},
		{site + "{{ site['address'] }}", "main:2:9: site has no key 'address'", "its keys are: owner, port, tls-key"},
		{site + "{{ site.tls-key }}", "main:2:9:", "write ['tls-key']"},
		{site + "{{ site.itmes() }}", "main:2:9:", `did you mean "items"?`},
		{site + "{{ site.owner.name }}", "main:2:15: site.owner is None", ""},
		{site + "{% for key in site.keys %}{% endfor %}", "main:2:20:", "call it with ()"},
		{site + "{% set a = site.x %}{% set b = site.y %}\n{{ a }}", "main:2:17: site has no key 'x'", "used at main:3:4"},
		{"{% include 'lib/mpa' %}", "main:1:12: template not found", `did you mean "lib/map"?`},
		{"{% include 'lib/sibling' %}", "lib/sibling:1:12: template not found", `did you mean "lib/map"?`},
		{"{% include 'nginx/map' %}", "main:1:12: template not found", "--file-root"},
		{"{% from 'lib/map' import shwo %}{{ shwo() }}", "main:1:36: lib/map does not export", `did you mean "show"?`},
		{site + "{% from 'lib/map' import show %}{{ show() }}", "lib/map:1:22: 'site' is undefined", "'with context'"},
	} {
		for _, d := range []*dialect.Dialect{dialect.Salt2018, dialect.Salt3007} {
			t.Run(d.Name+" "+c.template, func(t *testing.T) {
				all := files{"main": c.template, "lib/map": "{% macro show() %}{{ site }}{% endmacro %}", "lib/sibling": "{% include 'map' %}"}
				requireAll(t, "^"+newHarness(d, all).report(t), "^"+c.start, c.more)
			})
		}
	}
}

func TestErrorsNameTheReleaseThatDiffers(t *testing.T) {
	requireAll(t, newHarness(dialect.Salt2017, files{"main": "{{ {} | traverse('a') }}"}).report(t), "Salt 2018.3.5 has it")
	requireAll(t, newHarness(dialect.Salt2018, files{"main": "{{ namespace() }}"}).report(t), "Salt 2019.2.8 has it")
	requireAll(t, newHarness(dialect.Salt3007, files{"main": "{{ {}.iteritems() }}"}).report(t), "write items()")
	requireAll(t, newHarness(dialect.Salt3007, files{"main": "{% for a in [1] %}{% set b = a %}{% endfor %}{{ b }}"}).report(t),
		"another scope, at main:1:26")
}

func TestErrorShowsTheWayThere(t *testing.T) {
	got := newHarness(dialect.Safe, files{
		"main":   "a: 1\r\n{% include 'middle' %}",
		"middle": "{% from 'inner' import ratio %}\n{{ ratio(0) }}",
		"inner":  "{% macro ratio(n) %}\né {{ n.total }}{% endmacro %}",
	}).report(t)
	const want = `inner:2:8: n, of type int, has no attribute 'total'
    2 | é {{ n.total }}{% endmacro %}
      |        ^
  in macro 'ratio', called at middle:2:4
  included at main:2:12
`
	if got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
}

package engine_test

import (
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
)

func TestSourceMapReachesTheInnermostTag(t *testing.T) {
	const (
		inner = "\n a: 1\n b: {{ 'VA' ~ 'LUE' }}\n WORD\n"
		macro = "{% macro m() %}" + inner + "{% endmacro %}"
		block = "{% set s %}" + inner + "{% endset %}{% set other %}other{% endset %}"
	)
	for _, template := range []string{
		inner,
		strings.ReplaceAll(inner, "\n", "\r\n"),
		macro + "{{ m() }}",
		macro + "{{ m() if m else '' }}",
		macro + "{{ m() | safe }}",
		macro + "{{ m() | indent(4) }}",
		macro + "{{ m() | trim | indent(2, true) }}",
		macro + "{% macro x() %}xx{% endmacro %}{% macro wrap(text) %}{{ x() }}{{ text }}{% endmacro %}{{ wrap(m()) }}",
		block + "{{ s }}",
		block + "{{ {'k': s}.k | default('') }}",
		"{% macro m() %}[{{ caller() }}]{% endmacro %}{% call m() %}" + inner + "{% endcall %}",
		"{% load_text as s %}" + inner + "{% endload %}{{ s }}",
		"{% include 'inner' %}",
		"{% include 'inner' without context %}",
		"{% filter indent(8) %}{% include 'inner' %}{% endfilter %}",
		"{% import_text 'inner' as s %}{% set other %}other{% endset %}{{ s }}",
		"{% import 'inner' as s %}{% import 'base' as other %}{{ s }}",
		"{% extends 'base' %}{% block b %}" + inner + "{% endblock %}",
	} {
		for _, d := range dialect.All {
			text := newHarness(d, files{"main": template, "inner": inner, "base": "<{% block b %}{% endblock %}>"}).mustRender(t)
			for output, want := range map[string]string{"LUE": "{{ 'VA' ~ 'LUE' }}", "WORD": "WORD", "b:": "b: {{ 'VA' ~ 'LUE' }}"} {
				if _, got := text.PosAt(strings.Index(text.String, output)).SplitLine(); got != want {
					t.Errorf("%s, %q: %q maps to %q", d.Name, template, output, got)
				}
			}
		}
	}
}

package engine_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
)

// tightLimits make a refusal come quickly.
var tightLimits = value.Limits{Depth: 1000, Steps: 50_000, Items: 100_000, Bytes: 1 << 20, Memory: 1 << 30, Regex: value.DefaultLimits.Regex / 20}

const endlessLoop = "\n{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}"

func TestRunawayTemplatesAreRefused(t *testing.T) {
	const deep = 20_000
	nest := func(open, inner, closing string) string {
		return strings.Repeat(open, deep) + inner + strings.Repeat(closing, deep)
	}
	for name, c := range map[string]struct{ template, want string }{
		"macros":         {"{% macro a() %}{{ b() }}{% endmacro %}{% macro b() %}{{ a() }}{% endmacro %}{{ a() }}", "macro 'a' -> macro 'b' -> macro 'a'"},
		"with a helper":  {"{% macro h() %}{% endmacro %}{% macro a() %}{{ h() }}{{ a() }}{% endmacro %}{{ a() }}", "macro 'a' -> macro 'a'"},
		"include":        {"{% include 'main' %}", "endless recursion: main -> main"},
		"extends":        {"{% extends 'main' %}", "endless recursion: main -> main"},
		"import":         {"{% import 'other' as o %}", "other -> main -> other"},
		"block":          {"{% block b %}{{ self.b() }}{% endblock %}", "block 'b' -> block 'b'"},
		"recursive loop": {"{% for a in [1] recursive %}{{ loop([1]) }}{% endfor %}", "endless recursion: recursive loop"},
		"branching":      {"{% macro m(n) %}{% if n %}{{ m(n - 1) }}{{ m(n - 1) }}{% endif %}{% endmacro %}{{ m(60) }}", "steps"},
		"loop":           {endlessLoop, "main:2:"},
		"growing loop":   {"{% set l = [1] %}{% for a in l %}{% do l.append(1) %}{% endfor %}", "steps"},
		"output":         {"{% for a in range(999) %}{{ 'x' * 9999 }}{% endfor %}", "larger than 1048576 bytes"},
		"held output":    {"{% macro m() %}{{ 'x' * 9999 }}{{ m() }}{% endmacro %}{{ m() }}", "larger than 1048576 bytes"},
		"parentheses":    {"{{ " + nest("(", "1", ")") + " }}", "nested more than"},
		"signs":          {"{{ " + nest("-", "1", "") + " }}", "nested more than"},
		"sum":            {"{{ " + nest("", "1", " + 1") + " }}", "nested more than"},
		"filters":        {"{{ " + nest("", "1", "|abs") + " }}", "nested more than"},
		"else if":        {"{{ " + nest("1 if x else ", "1", "") + " }}", "nested more than"},
		"target":         {"{% set " + nest("(", "a", ",)") + " = 1 %}", "nested more than"},
		"blocks":         {nest("{% if x %}", "", "{% endif %}"), "nested more than"},
	} {
		for _, d := range []*dialect.Dialect{dialect.Salt2018, dialect.Salt3007} {
			t.Run(d.Name+" "+name, func(t *testing.T) {
				e := newHarness(d, files{"main": c.template, "other": "{% import 'main' as m %}"})
				e.limits = tightLimits
				requireAll(t, e.report(t), "main:", c.want)
			})
		}
	}
}

// The deepest source that compiles, recursing as far as any limit allows, must fit in Go's stack.
func TestRaisedDepthCannotOverflowTheStack(t *testing.T) {
	call := "{{ " + strings.Repeat("[", 190) + "m()" + strings.Repeat("]", 190) + " }}"
	body := strings.Repeat("{% with %}", 98) + call + strings.Repeat("{% endwith %}", 98)
	e := newHarness(dialect.Safe, files{"main": "{% macro m() %}" + body + "{% endmacro %}{{ m() }}"})
	e.limits.Depth = 1 << 30
	requireAll(t, e.report(t), "endless recursion")
}

func TestCancellingStopsALoop(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	e := newHarness(dialect.Safe, files{"main": "{% do cancel() %}" + endlessLoop})
	e.vars.Set(value.Str("cancel"), &value.Builtin{Name: "cancel", Run: func(*value.Runtime, value.Args) (value.Value, error) {
		cancel()
		return value.None, nil
	}})
	if _, err := e.render(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

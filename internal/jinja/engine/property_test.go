package engine_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/source"
)

const samples = 200

func pick(r *rand.Rand, choices ...string) string { return choices[r.IntN(len(choices))] }

func randomText(r *rand.Rand) string {
	var text strings.Builder
	for range r.IntN(8) {
		text.WriteString(pick(r, "a", "key: é", " ", "  ", "\t", "\n", "\n", "{ ", "}}", "%}", "#}", "-", "'", `"`, `\`))
	}
	return text.String()
}

// randomTemplate is valid in every dialect.
func randomTemplate(r *rand.Rand, depth int) string {
	var text strings.Builder
	for range 1 + r.IntN(3) {
		text.WriteString(randomText(r))
		if depth == 0 {
			text.WriteString(pick(r, "{{ 1 }}", "{{ [1] | first -}}", "{#- note #}", "{% include 'part' %}"))
			continue
		}
		form := pick(r,
			"{% if true -%}BODY{% endif %}",
			"{% for i in [1, 2] %}BODY{{ i }}{%- endfor %}",
			"{% set NAME %}BODY{% endset %}{{ NAME }}",
			"{% macro NAME() %}BODY{% endmacro %}{{ NAME() | "+pick(r, "trim", "indent", "indent(2, true)", "upper", "string")+" }}",
			"{% filter indent(3) %}BODY{% endfilter %}")
		text.WriteString(strings.NewReplacer("BODY", randomTemplate(r, depth-1), "NAME", fmt.Sprint("n", r.Uint32())).Replace(form))
	}
	return text.String()
}

func eachSample(check func(r *rand.Rand, d *dialect.Dialect)) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range samples {
		check(r, dialect.All[i%len(dialect.All)])
	}
}

func randomEngine(r *rand.Rand, d *dialect.Dialect) *harness {
	return newHarness(d, files{"main": randomTemplate(r, 2), "part": randomText(r) + "{{ 2 }}"})
}

func TestTextRendersToItself(t *testing.T) {
	eachSample(func(r *rand.Rand, d *dialect.Dialect) {
		plain, tagged := randomText(r), randomTemplate(r, 1)
		for template, want := range map[string]string{plain: plain, "{% raw %}" + tagged + "{% endraw %}": tagged} {
			if got := newHarness(d, files{"main": template}).mustRender(t).String; got != want {
				t.Errorf("%s: %q renders as %q", d.Name, template, got)
			}
		}
	})
}

func TestLineEndsDoNotMatter(t *testing.T) {
	eachSample(func(r *rand.Rand, d *dialect.Dialect) {
		template := randomTemplate(r, 2)
		unix := newHarness(d, files{"main": template, "part": ""}).mustRender(t)
		windows := newHarness(d, files{"main": strings.ReplaceAll(template, "\n", "\r\n"), "part": ""}).mustRender(t)
		if unix.String != windows.String {
			t.Errorf("%s: %q gives %q, but %q with CRLF", d.Name, template, unix.String, windows.String)
		}
	})
}

// Each byte that is not blank maps either to the same byte of a file or to the tag that printed it.
func TestSourceMapCoversTheOutput(t *testing.T) {
	eachSample(func(r *rand.Rand, d *dialect.Dialect) {
		e := randomEngine(r, d)
		text := e.mustRender(t)
		requireOrderedPieces(t, text)
		for offset, b := range []byte(text.String) {
			pos := text.PosAt(offset)
			if text.Pieces[text.PieceAt(offset)].Site.Printed {
				b = '{'
			}
			if text.String[offset] > ' ' && pos.File.Text[pos.Offset] != b {
				t.Fatalf("%s: byte %d of %q maps to %s in %q", d.Name, offset, text.String, pos, pos.File.Text)
			}
		}
	})
}

func requireOrderedPieces(t *testing.T, text *source.Text) {
	t.Helper()
	ordered := text.String == "" || len(text.Pieces) > 0 && text.Pieces[0].Start == 0
	for i := 1; i < len(text.Pieces); i++ {
		ordered = ordered && text.Pieces[i-1].Start < text.Pieces[i].Start && text.Pieces[i].Start < len(text.String)
	}
	if !ordered {
		t.Fatalf("the pieces %v do not cover %q", text.Pieces, text.String)
	}
}

func TestCachingAndMappingChangeNothing(t *testing.T) {
	eachSample(func(r *rand.Rand, d *dialect.Dialect) {
		e := randomEngine(r, d)
		want := e.mustRender(t).String
		e.unmapped = true
		var renders sync.WaitGroup
		for range 2 {
			renders.Go(func() {
				if again, err := e.render(t.Context()); err != nil || again.String != want {
					t.Errorf("%s: %q gave %q, then %v, %v", d.Name, e.files["main"].Text, want, again, err)
				}
			})
		}
		renders.Wait()
	})
}

func FuzzRender(f *testing.F) {
	r := rand.New(rand.NewPCG(3, 4))
	for i, seed := range []string{
		strings.ReplaceAll(sites, "COUNT", "2"), service, randomTemplate(r, 1), randomTemplate(r, 2),
		"{% extends 'part' %}{% block b scoped %}{{ super() }}{{ self.b }}{% endblock %}",
		"{% from 'part' import m with context %}{% call(x) m(*[1], **{'k': 2}) %}{{ x }}{% endcall %}",
		"{% for a, b in [(1, 2)] if a recursive %}{{ loop([]) }}{% break %}{% else %}{% endfor %}",
		"{% load_yaml as d %}a: [1]{% endload %}{% with e = d.a[::-1] %}{{ e | yaml ~ 1e3 ** -2 }}{% endwith %}",
		"{% set ns = namespace(a=1) %}{% autoescape ns.a %}{% set ns.a | e %}<{% endset %}{% endautoescape %}",
		"% if 1 < 2 is odd:\r\n  {%+ raw -%} {{ {% endraw %} ## note\n% endif",
	} {
		f.Add(seed, uint8(i))
		f.Add(seed, uint8(0xf3-i))
	}
	f.Fuzz(func(t *testing.T, template string, settings uint8) {
		const part = "{% macro m(a) %}{{ caller(kwargs) }}{% endmacro %}{% block b %}base{% endblock %}"
		e := newHarness(dialect.All[int(settings)%len(dialect.All)], files{"main": template, "part": part})
		e.limits, e.options.TrimBlocks, e.options.LstripBlocks = tightLimits, settings&0x10 != 0, settings&0x20 != 0
		if settings&0x40 != 0 {
			e.options.LineStatementPrefix, e.options.LineCommentPrefix = "%", "##"
		}
		text, err := e.render(t.Context())
		if err == nil {
			requireOrderedPieces(t, text)
		} else if placed, ok := errors.AsType[*source.Error](err); !ok || !placed.Pos.Known() {
			t.Errorf("this error has no place: %v", err)
		} else {
			source.Report(err, strings.Clone)
		}
	})
}

package lint_test

import (
	"strings"
	"testing"
)

// In each case v is set to the value, and the lines are the arguments of a state.
func TestPrintedValues(t *testing.T) {
	cases := []struct{ value, lines, rule, repaired string }{
		// Retyping that is plainly meant.
		{`'80'`, `- port: {{ v }}`, "", ""},
		{`'0644'`, `- mode: {{ v }}`, "", ""},
		{`'True'`, `- flag: {{ v }}`, "", ""},
		{`'yes'`, `- enable: {{ v }}`, "", ""},
		{`''`, `- user: {{ v }}`, "", ""},
		{`'[a, b]'`, `- pkgs: {{ v }}`, "", ""},
		{`'a, b'`, `- pkgs: [{{ v }}]`, "", ""},
		{`'"a: b"'`, `- text: {{ v }}`, "", ""},
		{`'user: root'`, `- {{ v }}`, "", ""},
		{`'*shared'`, "- a: &shared 1\n- b: {{ v }}", "", ""},
		{`true`, `- flag: {{ 'yes' if v else 'no' }}`, "", ""},
		// Places where the text is safe.
		{`'2.10'`, `- version: "{{ v }}"`, "", ""},
		{`'2.10'`, `- version: v{{ v }}`, "", ""},
		{`'2.10'`, `- version: {{ v|yaml_encode }}`, "", ""},
		{`'*'`, `- a: 1  # {{ v }}`, "", ""},
		{`'a: b # c'`, "- text: |\n    key: {{ v }}", "", ""},
		{`{'a': none}`, "- text: >\n    - {{ v }}", "", ""},
		{`'a\\nb'`, `- repl: "{{ v }}"`, "", ""},
		{`{'a': [1, 'b', true]}`, `- data: {{ v }}`, "", ""},
		{`{'a': 1}`, `- contents: {{ v|json }}`, "", ""},

		{`'no'`, `- country: {{ v }}`, "retyped-string", ""},
		{`'12:30'`, `- at: {{ v }}  # lunch`, "retyped-string", ""},
		{`'007'`, `- ids: [a, {{ v }}]`, "retyped-string", ""},
		{`'1.10'`, "- by:\n    {{ v }}: new", "retyped-string", ""},
		{`'2.10'`, `- version: {{ none or v }}`, "retyped-string", ""},
		{`'a #b'`, `- text: {{v}}`, "broken-string", ""},
		{`'one\ntwo'`, `- text: {{ v }}`, "broken-string", `- text: {{ v|json }}`},
		{`'say "hi"'`, `- text: "{{ v }}"`, "broken-string", `- text: {{ v|json }}`},
		{`"it's"`, `- text: '{{ v }}'`, "broken-string", `- text: {{ v|json }}`},
		{`'C:\\temp'`, `- path: "{{ v }}"`, "broken-string", ""},
		{`'a: b'`, `- name: echo {{ v }}`, "broken-string", ""},
		{`'k\ney\n'`, "- run: |\n    echo '{{ v|indent(8) }}' | add", "broken-string", "- run: |\n    echo '{{ v|indent(8)|trim }}' | add"},
		{`{1: 'a\nb'}`, `- ports: {{ v }}`, "printed-collection", `- ports: {{ v|yaml }}`},
		{`['a\nb', none]`, "- list:\n    {{ v }}", "printed-collection", "- list:\n    {{ v|json }}"},
		{`'*'`, `- at: {{ none or v }}  # all`, "broken-string", `- at: {{ (none or v)|json }}  # all`},
		{`(1, 2)`, `- pair: {{ v }}`, "printed-collection", ""},
		{`{1: none}`, `- ports: {{ v }}`, "printed-collection", ""},
		{`[none]`, "- list:\n    {{ v }}", "printed-collection", ""},
		{`[none]`, `- list: {{ v|string }}`, "printed-collection", ""},
		{`{'a': 1}`, `- keys: {{ v.keys() }}`, "dict-view", `- keys: {{ v.keys()|list }}`},
		{`[odict(a=1)]`, `- name: {{ 'echo %s' % [v] }}`, "python-repr", ""},
		{`{'a': 1}`, `- name: {{ 'echo ' ~ v.keys() }}`, "dict-view", ""},
	}
	for _, c := range cases {
		t.Run(c.value+" in "+c.lines, func(t *testing.T) {
			sls := func(lines string) string {
				return "{% set v = " + c.value + " %}\nx:\n  test.nop:\n    " + strings.ReplaceAll(lines, "\n", "\n    ") + "\n"
			}
			tr := newTree(t, map[string]string{"salt/t.sls": sls(c.lines)})
			if found := tr.lint("3007", "3007", false).Findings; strings.Join(rulesOf(found), " ") != c.rule {
				t.Fatalf("want %q, found %+v", c.rule, found)
			}
			if c.repaired == "" {
				c.repaired = c.lines
			}
			tr.fix("3007", "3007")
			if tr.read("salt/t.sls") != sls(c.repaired) {
				t.Errorf("--fix gives:\n%s", tr.read("salt/t.sls"))
			}
		})
	}
}

func TestPrintingThatIsLoadedLater(t *testing.T) {
	tr := newTree(t, map[string]string{
		"salt/t.sls":    "{% set text %}{% include 'meta.yml' %}{% endset %}x: {test.nop: [data: {{ text|load_yaml|json }}]}",
		"salt/meta.yml": "proxy: {{ [grains.get('proxy', 'a\\nb')] }}",
	})
	tr.fix("3007", "3007")
	if tr.read("salt/meta.yml") != "proxy: {{ [grains.get('proxy', 'a\\nb')]|json }}" {
		t.Errorf("--fix gives %s", tr.read("salt/meta.yml"))
	}
}

func TestPrintingThatOnlyTheEarlierSideMangles(t *testing.T) {
	tr := newTree(t, map[string]string{"salt/t.sls": "x:\n  test.nop:\n    - data: {{ pillar.data }}", "pillar/data.sls": "data: {empty: ''}"})
	if result := tr.fix("2018.3", "3007"); len(result.Findings) > 0 || len(result.Repaired) != 1 || !result.Repaired[0].Correction {
		t.Errorf("got %+v", result.Report)
	}
}

func TestContentsKeepsTheFilesLineEnds(t *testing.T) {
	const state = "/x:\r\n  file.managed:\r\n    - contents: "
	for _, end := range []string{"\r\n", ""} {
		tr := newTree(t, map[string]string{"salt/t.sls": state + "{{ {'a': 1}|yaml }}" + end})
		tr.fix("2017.7", "2018.3")
		if tr.read("salt/t.sls") != state+"|\r\n        {{ {'a': 1}|json }}"+end {
			t.Errorf("--fix gives %q", tr.read("salt/t.sls"))
		}
	}
}

func TestOneRetypedValueKeepsARepairFromBeingWritten(t *testing.T) {
	const sls = "x:\n  test.nop:\n{% for name, v in [('text', 'a\\n        b'), ('purge', 'no')] %}\n    - {{ name }}: {{ v }}\n{% endfor %}"
	// The second tree fails elsewhere, so that no result shows the change.
	for _, rest := range []string{"", "\ninclude: [absent]"} {
		tr := newTree(t, map[string]string{"salt/t.sls": sls + rest})
		if result := tr.fix("2018.3", "3007"); len(result.Repaired) > 0 || result.Findings[0].Repair == "" {
			t.Errorf("got %+v", result.Report)
		}
	}
}

func TestFilesThatAStateMayCopyAreNotRepaired(t *testing.T) {
	const page = "{% for k, v in form.iteritems() %}{% endfor %}"
	for arguments, repaired := range map[string]bool{
		"- source: salt://site":                                 false,
		"- source: salt://site/page.j2":                         false,
		"- source: salt://{{ folder }}/page.j2":                 false,
		"- source: {{ pillar.page }}":                           false,
		"- source: salt://other":                                true,
		"- source: salt://{{ folder }}/\n    - template: jinja": true,
	} {
		sls := "{% if grains.os == 'Arch' %}\nx:\n  file.recurse:\n    " + arguments + "\n{% endif %}"
		tr := newTree(t, map[string]string{"salt/t.sls": sls, "salt/site/page.j2": page})
		tr.fix("2017.7", "3007")
		if got := tr.read("salt/site/page.j2"); (got != page) != repaired {
			t.Errorf("with %q, --fix gives %s", arguments, got)
		}
	}
}

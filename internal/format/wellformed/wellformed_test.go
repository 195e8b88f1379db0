package wellformed

import (
	"strings"
	"testing"
)

// Each text has a ¶ where its fault is, if it has one.
func TestCheck(t *testing.T) {
	for _, c := range []struct{ name, text string }{
		{"a.json", `{"a": [1, 2,¶]}`},
		{"a.json", "\ufeff{\"a\": ¶None}"},
		{"a.json", "{\"a\": [1¶\n"},
		{"a.json", "{\"a\": 1}\n{\"a\": 2}\n"},
		{"a.json", "// note\n{\"a\": 1,} // note"},
		{"a.json", "\n"},
		{"a.json", "template {\n}\n"},
		{"a.YML", "a: b¶: c\n"},
		{"a.yaml", "a: !custom 1\na: 2\n---\n- b\n"},
		{"a.yaml", "a: {{ later }}: b\n"},
		{"a.toml", "a = 1\nb = ¶None\n"},
		{"a.toml", "a = ${PORT}\n"},
		{"a.toml", "[a]\r\nb = 'c'\r\n"},
		{"a.xml", "<a><b></a¶>"},
		{"a.xml", `<?xml version="1.1" encoding="ISO-8859-1"?><a/>`},
		{"a.xml", `<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>`},
		{"a.sh", "¶if true; then\n  echo\n"},
		{"backup", "#!/usr/bin/env bash\necho ¶'open\n"},
		{"backup", "#!/bin/sh\n[[ -n $a ]] && b=(1 2)\n"},
		{"a.sh", "#!/usr/bin/python3\nprint('a')\n"},
		{"a.json", "// one\n{\"a\": 1}\n// two\n{\"a\": 2}\n"},
		{"a.json", "{\"a\": [1,],\n// note\n\"b\": 2}\n"},
		{"a.json", "// note\n{\"a\": ¶None}\n"},
		{"a.yaml", "a: [b, ${PORT}]\n"},
		{"a.sh", "a=`curl -H \"b\" | jq \".name == \\\"c\\\"\"`\n"},
		{"a.sh", "((cat \"$a\" 4>&-; echo) | cat)\n"},
		{"a.sh", "tail -n +3 \"$0\"\nexit 0\nit's data\n"},
		{"a.conf", "{"},
	} {
		want, got := strings.Index(c.text, "¶"), -1
		if fault := Check(c.name, strings.Replace(c.text, "¶", "", 1)); fault != nil {
			got = fault.Offset
		}
		if got != want {
			t.Errorf("%s %q: the fault is at %d", c.name, c.text, got)
		}
	}
}

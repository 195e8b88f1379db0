package yamlio

import (
	"fmt"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
)

func repeatedYAML(head string, count int, format, tail string) string {
	var yaml strings.Builder
	for i := range count {
		fmt.Fprintf(&yaml, format, i)
	}
	return head + yaml.String() + tail
}

func BenchmarkLoad(b *testing.B) {
	const state = "# The site's settings.\n/etc/app/site-%[1]d.conf:\n  file.managed:\n    - source: salt://app/files/site.conf\n" +
		"    - mode: '0644'\n    - context: {port: %[1]d, tls: true}\n    - require:\n      - pkg: app\n\n"
	const user = "  user%[1]d:\n    uid: %[1]d\n    home: /home/user%[1]d\n    shell: /bin/bash\n    groups:\n      - staff\n      - web\n"
	rt := loadRuntime(dialect.Salt3007)
	for _, document := range []struct{ name, yaml string }{
		{"states", repeatedYAML("", 20, state, "")},
		{"pillar of 5 MB", repeatedYAML("users:\n", 48_000, user, "")},
		{"map of 100000 keys", repeatedYAML("", 100_000, "key%[1]d: %[1]d\n", "")},
		{"long flow line", repeatedYAML("hosts: [", 50_000, "{'name': 'web%[1]d', 'port': %[1]d}, ", "]\n")},
	} {
		text := textOf(document.yaml)
		run := func(name string, load func() error) {
			b.Run(document.name+"/"+name, func(b *testing.B) {
				b.SetBytes(int64(len(document.yaml)))
				b.ReportAllocs()
				for b.Loop() {
					if err := load(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
		run("cold", func() error {
			_, err := newMemo().load(rt, text, SLS)
			return err
		})
		warm := newMemo()
		run("known shape", func() error {
			_, err := loadAfresh(rt, text, SLS.rules(rt.Dialect), &warm.shapes)
			return err
		})
		run("known text", func() error {
			_, err := warm.load(rt, text, SLS)
			return err
		})
	}
}

package yamlio

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
)

const benchmarkState = "# The site's settings.\n/etc/app/site-%[1]d.conf:\n  file.managed:\n    - source: salt://app/files/site.conf\n" +
	"    - mode: '0644'\n    - context: {port: %[1]d, tls: true}\n    - require:\n      - pkg: app\n\n"

func repeatedYAML(head string, count int, format, tail string) string {
	var yaml strings.Builder
	for i := range count {
		fmt.Fprintf(&yaml, format, i)
	}
	return head + yaml.String() + tail
}

func BenchmarkLoad(b *testing.B) {
	const user = "  user%[1]d:\n    uid: %[1]d\n    home: /home/user%[1]d\n    shell: /bin/bash\n    groups:\n      - staff\n      - web\n"
	rt := loadRuntime(dialect.Salt3007)
	for _, document := range []struct{ name, yaml string }{
		{"states", repeatedYAML("", 20, benchmarkState, "")},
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

// BenchmarkLoadForAFleet has every core load SLS texts through one memo: most alike, one in four its minion's own.
func BenchmarkLoadForAFleet(b *testing.B) {
	shared, states := newMemo(), repeatedYAML("", 20, benchmarkState, "")
	var minions atomic.Int64
	b.ReportAllocs()
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			yaml := states
			if n := minions.Add(1); n%4 == 0 {
				yaml += fmt.Sprintf("node%d: test.nop\n", n)
			}
			if _, err := shared.load(loadRuntime(dialect.Salt3007), textOf(yaml), SLS); err != nil {
				b.Error(err)
			}
		}
	})
}

func BenchmarkDump(b *testing.B) {
	data, err := LoadString(loadRuntime(dialect.Salt3007), repeatedYAML("", 1000, benchmarkState, ""), SLS)
	if err != nil {
		b.Fatal(err)
	}
	for name, options := range map[string]DumpOptions{"readable": {}, "yaml filter": {Dumper: SafeDumper, Flow: AllFlowStyle}} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				text, err := Dump(loadRuntime(dialect.Salt3007), data, options)
				if err != nil {
					b.Fatal(err)
				}
				b.SetBytes(int64(len(text)))
			}
		})
	}
}

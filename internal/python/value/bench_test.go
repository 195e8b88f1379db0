package value_test

import (
	"fmt"
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
)

// records is a map of small maps, as in a large pillar.
func records(rt *value.Runtime, count int) *value.Dict {
	all := rt.NewDict(value.Plain)
	for i := range count {
		record := rt.NewDict(value.Ordered)
		record.Set(value.Str("uid"), value.Int(i))
		record.Set(value.Str("shell"), value.Str("/bin/sh"))
		record.Set(value.Str("groups"), value.NewList(value.Str("users"), value.Str("staff")))
		all.Set(value.Str(fmt.Sprint("user", i)), record)
	}
	return all
}

// BenchmarkRecords reports the time for each record, which should barely change with their number.
func BenchmarkRecords(b *testing.B) {
	for _, work := range []struct {
		name string
		run  func(*value.Runtime, *value.Dict) error
	}{
		{"build", func(rt *value.Runtime, d *value.Dict) error { records(rt, d.Len()); return nil }},
		{"Clone", func(_ *value.Runtime, d *value.Dict) error { value.Clone(d); return nil }},
		{"DeepCopy", func(rt *value.Runtime, d *value.Dict) error { return failure(rt.DeepCopy(d)) }},
		{"Print", func(rt *value.Runtime, d *value.Dict) error { return failure(rt.Env.Print(d, false)) }},
		{"drain", func(rt *value.Runtime, d *value.Dict) (err error) {
			for d = d.Copy(); d.Len() > 0 && err == nil; {
				_, err = rt.CallMethod(d, "popitem")
			}
			return err
		}},
	} {
		for _, d := range []*dialect.Dialect{dialect.Salt2018, dialect.Safe} {
			for _, count := range []int{100, 100_000} {
				b.Run(fmt.Sprintf("%s/%s/%d", work.name, d.Name, count), func(b *testing.B) {
					data := records(newGenerator(d).rt, count)
					for b.Loop() {
						if err := work.run(newGenerator(d).rt, data); err != nil {
							b.Fatal(err)
						}
					}
					b.ReportMetric(float64(b.Elapsed())/float64(b.N*count), "ns/record")
				})
			}
		}
	}
}

package saltfilters

import (
	"fmt"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
)

func BenchmarkNewLibrary(b *testing.B) {
	for b.Loop() {
		newLibrary(dialect.Safe)
	}
}

// largeCalls are the arguments with which each filter works on an input of this many items or words.
func largeCalls(rt *value.Runtime, size int) (calls []filterCall) {
	names, rows, dict := value.NewList(), value.NewList(), rt.NewDict(value.Plain)
	var text strings.Builder
	for i := range size {
		name, row := fmt.Sprintf("Host-%d.example.org", i*7919%size), rt.NewDict(value.Plain)
		row.Set(value.Str("rack"), value.Int(i%100))
		row.Set(value.Str("names"), value.NewList(value.Str(name)))
		names.Append(value.Str(name))
		rows.Append(row)
		dict.Set(value.Str(name), value.Int(i))
		text.WriteString(name + [...]string{" <b>é</b> ", " &amp; ", "\n"}[i%3])
	}
	add := func(filters string, args ...value.Value) {
		for name := range strings.FieldsSeq(filters) {
			calls = append(calls, filterCall{name, args})
		}
	}
	add("capitalize escape indent lower striptags title urlize wordcount wordwrap", value.Str(text.String()))
	add("replace", value.Str(text.String()), value.Str("o"), value.Str("oo"))
	add("join list reverse select sort", names)
	add("batch slice", names, value.Int(10))
	add("map", names, value.Str("upper"))
	add("groupby selectattr", rows, value.Str("rack"))
	add("sum", rows, value.Str("names"), value.NewList())
	add("dictsort pprint string urlencode xmlattr", dict)
	return calls
}

type filterCall struct {
	name string
	args []value.Value
}

// BenchmarkFilters reports the time for each item, which should barely change with the size.
func BenchmarkFilters(b *testing.B) {
	for _, d := range []*dialect.Dialect{dialect.Salt2018, dialect.Safe} {
		for _, size := range []int{1000, 100_000} {
			for _, call := range largeCalls(newRuntime(d), size) {
				b.Run(fmt.Sprintf("%s/%s/%d", d.Name, call.name, size), func(b *testing.B) {
					for b.Loop() {
						if err := outcome(newRuntime(d), For(d).Filters[call.name], call.args); err != nil {
							b.Fatal(err)
						}
					}
					b.ReportMetric(float64(b.Elapsed())/float64(b.N*size), "ns/item")
				})
			}
		}
	}
}

package serialize

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/format/jsonio"
	"github.com/saltrender/saltrender/internal/format/yamlio"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

func newRuntime() *value.Runtime { return value.NewRuntime(context.Background(), dialect.Salt3007) }

type writeFunc func(*value.Runtime, value.Value) (string, error)

func serializerNamed(format string) writeFunc {
	return func(rt *value.Runtime, v value.Value) (string, error) { return dumpText(rt, format, v) }
}

func readableYAML(rt *value.Runtime, v value.Value) (string, error) {
	return yamlio.Dump(rt, v, yamlio.DumpOptions{})
}

func mapOf(key string, v value.Value) *value.Dict {
	dict := &value.Dict{}
	dict.Set(value.Str(key), v)
	return dict
}

func TestEndlessValuesMeetALimit(t *testing.T) {
	cycle := mapOf("a", value.None)
	cycle.Set(value.Str("a"), cycle)
	doubling := value.NewList(value.Int(1))
	for range 60 {
		doubling = value.NewList(doubling, doubling)
	}
	writers := map[string]writeFunc{
		"json": serializerNamed("json"), "msgpack": serializerNamed("msgpack"), "plist": serializerNamed("plist"),
		"readable": readableYAML, "pretty": Pretty, "xml": XML,
	}
	for name, write := range writers {
		for _, v := range []value.Value{cycle, mapOf("a", mapOf("b", doubling))} {
			rt := newRuntime()
			rt.Budget.Limits.Bytes, rt.Budget.Limits.Items = 1<<16, 1<<12
			var failure *value.Exception
			if _, err := write(rt, v); !errors.As(err, &failure) || failure.Class != value.LimitExceeded {
				t.Errorf("%s: got %v, want a limit", name, err)
			}
		}
	}
}

func TestReadableYAML(t *testing.T) {
	shared := value.NewList(value.Str("089"), value.Str(strings.Repeat("word ", 20)+"end"))
	data := mapOf("z", value.Str("all:\n\tmake \n"))
	data.Set(value.Str("b"), shared)
	data.Set(value.Str("a"), shared)
	items := "- '089'\n- " + strings.Repeat("word ", 20) + "end\n"
	want := "z: |\n  all:\n  \tmake \nb:\n" + items + "a:\n" + items
	if got, err := readableYAML(newRuntime(), data); got != want || err != nil {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestBadJSONIsPlaced(t *testing.T) {
	for text, want := range map[string]string{
		"{\n  \"a\": 1,\n}": "f.json:2:9: invalid JSON: a ',' cannot come just before '}'",
		`[1 2]`:             "f.json:1:4: invalid JSON: expected ',' or ']'",
		`["a]`:              "f.json:1:2: invalid JSON: a string is never closed",
		`"\q"`:              "f.json:1:2: invalid JSON: unknown escape in a string",
		`01`:                "f.json:1:2: invalid JSON: there is more text after the value",
		``:                  "f.json:1:1: invalid JSON: expected a value",
	} {
		_, err := jsonio.Load(newRuntime(), source.Verbatim(&source.File{Path: "f.json", Text: text}))
		if !value.Caught(err, value.ValueError) || err.Error() != want {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

// services is data of the shape that formulas pass to a template.
func services() value.Value {
	all := &value.Dict{}
	for i := range 100 {
		service := mapOf("port", value.Int(8000+i))
		service.Set(value.Str("enabled"), value.Bool(true))
		service.Set(value.Str("comment"), value.Str("Managed by Salt: any change that is made by hand will be lost at the next run"))
		service.Set(value.Str("hosts"), value.NewList(value.Str("web1.example.com"), value.Str("192.0.2.1")))
		all.Set(value.Str(fmt.Sprint("service", i)), service)
	}
	return all
}

func benchmarkWriter(b *testing.B, write writeFunc) {
	data := services()
	b.ReportAllocs()
	for b.Loop() {
		text, err := write(newRuntime(), data)
		if err != nil {
			b.Fatal(err)
		}
		b.SetBytes(int64(len(text)))
	}
}

func BenchmarkYAML(b *testing.B)   { benchmarkWriter(b, serializerNamed("yaml")) }
func BenchmarkJSON(b *testing.B)   { benchmarkWriter(b, serializerNamed("json")) }
func BenchmarkPretty(b *testing.B) { benchmarkWriter(b, Pretty) }

func BenchmarkLoadJSON(b *testing.B) {
	text, _ := dumpText(newRuntime(), "json", services())
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := jsonio.Load(newRuntime(), &source.Text{String: text}); err != nil {
			b.Fatal(err)
		}
	}
}

func dumpText(rt *value.Runtime, format string, v value.Value) (string, error) {
	dumped, err := DumpValue(rt, format, v, nil)
	if err != nil {
		return "", err
	}
	return content(dumped)
}

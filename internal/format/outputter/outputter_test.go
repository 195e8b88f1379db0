package outputter

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/format/yamlio"
	"github.com/saltrender/saltrender/internal/python/value"
)

func readTestdata(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Each release's file holds what `salt-call --local FLAGS pillar.get data` printed, with data.yaml as the pillar.
func TestAgainstSaltCall(t *testing.T) {
	for _, d := range []*dialect.Dialect{dialect.Salt2017, dialect.Salt2018, dialect.Salt2019, dialect.Salt3007} {
		rt := value.NewRuntime(context.Background(), d)
		pillar, err := yamlio.LoadString(rt, readTestdata(t, "data.yaml"), yamlio.SLS)
		if err != nil {
			t.Fatal(err)
		}
		result := pillar.(*value.Dict).Get("data")
		for _, run := range strings.Split(readTestdata(t, d.Name+".txt"), "$ ")[1:] {
			flags, want, _ := strings.Cut(run, "\n")
			name, indent, opts := "", 0, &value.Dict{}
			if found, _ := fmt.Sscanf(flags, "--out=%s --out-indent=%d", &name, &indent); found == 2 {
				opts.Set(value.Str("output_indent"), value.Int(indent))
			}
			if got, err := Format(rt, name, opts, result); got != want || err != nil {
				t.Errorf("%s %s: %v\ngot:\n%swant:\n%s", d.Name, flags, err, got, want)
			}
		}
	}
}

func TestUnknownOutputter(t *testing.T) {
	_, err := Format(value.NewRuntime(context.Background(), dialect.Safe), "table", nil, value.None)
	if err == nil || !strings.Contains(err.Error(), `"table" is not supported`) {
		t.Errorf("got %v", err)
	}
}

package filters_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/flosch/pongo2/v6"

	"github.com/saltrender/saltrender/filters"
	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/salt/saltfilters"
	"github.com/saltrender/saltrender/renderer"
)

var errRefused = errors.New("refused")

func TestMain(m *testing.M) {
	err := errors.Join(
		filters.RegisterPongo2(),
		pongo2.RegisterFilter("same", func(input, _ *pongo2.Value) (*pongo2.Value, *pongo2.Error) { return input, nil }),
		pongo2.RegisterFilter("gotype", func(input, _ *pongo2.Value) (*pongo2.Value, *pongo2.Error) {
			return pongo2.AsValue(fmt.Sprintf("%T", input.Interface())), nil
		}),
		pongo2.RegisterFilter("refuse", func(_, _ *pongo2.Value) (*pongo2.Value, *pongo2.Error) {
			return nil, &pongo2.Error{OrigError: errRefused}
		}),
		pongo2.RegisterFilter("md5", func(_, _ *pongo2.Value) (*pongo2.Value, *pongo2.Error) { return pongo2.AsValue("mine"), nil }),
	)
	if err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// check wants the exact text or, if want begins with "error: ", a failure that says the rest.
func check(t *testing.T, template, got string, err error, want string) {
	t.Helper()
	cause, fails := strings.CutPrefix(want, "error: ")
	if fails && (err == nil || !strings.Contains(err.Error(), cause)) || !fails && (err != nil || got != want) {
		t.Errorf("%s: got %q and error %v, want %q", template, got, err, want)
	}
}

func TestPongo2GainsSaltsFilters(t *testing.T) {
	type host struct {
		Name   string
		Ports  [2]uint16
		Parent *host
		secret string
	}
	loop := map[string]any{}
	loop["self"] = loop
	data := pongo2.Context{
		"host":    &host{Name: "a", Ports: [2]uint16{22, 80}, secret: "hidden"},
		"numbers": map[int]float64{10: 0.5, 2: 1},
		"markup":  "</script>&",
		"moment":  time.Date(2020, 2, 29, 1, 2, 3, 0, time.UTC),
		"loop":    loop,
		"channel": make(chan int),
		"doc":     "b: [1, yes]\na: ~",
		"broken":  "a: [",
	}
	for template, want := range map[string]string{
		`{{ host|json }}`:            `{"Name": "a", "Parent": null, "Ports": [22, 80]}`,
		`{{ numbers|yaml }}`:         `{2: 1.0, 10: 0.5}`,
		`{{ missing|json }}`:         `null`,
		`{{ markup|tojson }}`:        `"\u003c/script\u003e\u0026"`,
		`{{ markup|load_yaml }}`:     `&lt;/script&gt;&amp;`,
		`{{ moment|yaml }}`:          `2020-02-29 01:02:03+00:00`,
		`{{ doc|load_yaml|json }}`:   `{"a": null, "b": [1, true]}`,
		`{{ broken|load_yaml }}`:     "error: load_yaml",
		`{{ loop|json }}`:            "error: contains itself",
		`{{ channel|json }}`:         "error: a Go chan int cannot be used",
		`{{ "unchanged"|capfirst }}`: "Unchanged",
	} {
		got, err := pongo2.Must(pongo2.FromString(template)).Execute(data)
		check(t, template, got, err, want)
	}
}

func renderJinja(t *testing.T, dialect, template string) (string, error) {
	t.Helper()
	tree, err := renderer.New(renderer.Options{Dialect: dialect})
	if err != nil {
		t.Fatal(err)
	}
	session, err := tree.NewSession(t.Context(), renderer.Minion{})
	if err != nil {
		t.Fatal(err)
	}
	return session.RenderFile(&renderer.File{Path: "t.jinja", Text: template})
}

func TestJinjaCallsAProgramsFilters(t *testing.T) {
	for template, want := range map[string]string{
		`{{ {'b': [1, 2.5, none], 'a': {3: true}}|same }}`:                       `{"a": {3: true}, "b": [1, 2.5, null]}`,
		`{{ [1, 10**30, 'x', 'x'.encode(), (1,), {}]|map('gotype')|join(';') }}`: "int;*big.Int;string;[]uint8;[]interface {};map[string]interface {}",
		`{{ 'same' is filter }} {{ 'capfirst' is filter }}`:                      "True False",
		`{{ ''|md5 }}`:           "d41d8cd98f00b204e9800998ecf8427e",
		`{{ 'a'|capfirst }}`:     "error: no filter named 'capfirst'",
		`{{ 1|same(2, 3) }}`:     "error: takes at most 2 arguments",
		`{{ nothing|same }}`:     "error: 'nothing' is undefined",
		`{{ range|same }}`:       "error: cannot be given to Go code",
		`{{ {(1, 2): 3}|same }}`: "error: cannot be the key of a Go map",
	} {
		got, err := renderJinja(t, "safe", template)
		check(t, template, got, err, want)
	}
}

func TestAFiltersErrorKeepsItsCauseAndGainsAPlace(t *testing.T) {
	_, err := renderJinja(t, "safe", "\n{{ 1|refuse }}")
	if placed, ok := errors.AsType[*renderer.Error](err); !ok || placed.Pos.Line() != 2 || !errors.Is(err, errRefused) {
		t.Errorf("got %v, want the filter's own error on line 2", err)
	}
}

func TestExportedFiltersDoNotReachAReleaseThatLacksThem(t *testing.T) {
	got, err := renderJinja(t, "2017.7", "{{ 1|tojson }}")
	check(t, "tojson", got, err, "error: no filter named 'tojson'")
}

// pongo2 cannot list its filters, so an upgrade that adds one would let it into Jinja unnoticed.
func TestNoneOfDjangosFiltersReachesJinja(t *testing.T) {
	folder, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/flosch/pongo2/v6").Output()
	if err != nil {
		t.Fatal(err)
	}
	code, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(folder)), "filters_builtin.go"))
	registered := regexp.MustCompile(`RegisterFilter\("(\w+)"`).FindAllStringSubmatch(string(code), -1)
	if err != nil || len(registered) == 0 {
		t.Fatalf("found no filters in pongo2's source: %v", err)
	}
	for _, match := range registered {
		if saltfilters.For(dialect.Safe).Foreign(match[1]) != nil {
			t.Errorf("Django's %s can be called from Jinja", match[1])
		}
	}
}

package saltfn

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/format/yamlio"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/source"
)

// mockedNames answers each function that it lists with the function's name.
type mockedNames []string

func (mockedNames) AnswersBlindly(*value.Runtime, string, value.Args) bool { return false }

func (names mockedNames) Has(name string) bool { return slices.Contains(names, name) }

func (names mockedNames) Fits(_ *value.Runtime, name string, _ value.Args) bool {
	return names.Has(name)
}

func newMinion(tb testing.TB, d *dialect.Dialect, mocked ...string) *Minion {
	tb.Helper()
	rt := value.NewRuntime(tb.Context(), d)
	rt.Host.Call = func(name string, _ value.Args) (value.Value, error) {
		if slices.Contains(mocked, name) {
			return value.Str(name), nil
		}
		return nil, value.Unsupported.New("no mock")
	}
	return &Minion{
		Runtime: rt, Mocks: mockedNames(mocked), Files: fileroots.New(nil), Session: noSession{},
		Opts:   mapOf(tb, rt, "{id: web1, vault: {driver: vault}}"),
		Grains: mapOf(tb, rt, "{os_family: Debian}"),
		Pillar: mapOf(tb, rt, "{app: {port: 80, hosts: [a, b], tls: {on: 1}}, secret: 'sdb://vault/key', plain: 'sdb://unknown/key'}"),
	}
}

func mapOf(tb testing.TB, rt *value.Runtime, text string) *value.Dict {
	tb.Helper()
	loaded, err := yamlio.LoadString(rt, text, yamlio.Stock)
	if err != nil {
		tb.Fatal(err)
	}
	return loaded.(*value.Dict)
}

func TestWhoAnswersACall(t *testing.T) {
	m := newMinion(t, dialect.Salt2017, "cmd.run", "grains.get", "sdb.get")
	for _, test := range []struct{ function, argument, want string }{
		{"pillar.get", "app:hosts:1", "b"},
		{"cmd.run", "uname", "cmd.run"},
		{"grains.get", "os_family", "grains.get"},
		{"config.get", "secret", "sdb.get"},
		{"config.get", "plain", "sdb://unknown/key"},
		{"cp.get_file_str", "https://example.com/key", "no mock"},
		{"pkg.version", "nginx", "no mock"},
		{"slsutil.serialize", "yaml", "Salt 2017.7.8 has no function 'slsutil.serialize'"},
	} {
		result, err := m.Call(test.function, value.ArgsOf(value.Str(test.argument)))
		got, _ := value.AsString(result)
		if err != nil {
			got = err.Error()
		}
		if got != test.want {
			t.Errorf("%s(%q) gave %q, want %q", test.function, test.argument, got, test.want)
		}
	}
}

func TestAMisspeltFunctionGetsAGuess(t *testing.T) {
	_, err := newMinion(t, dialect.Safe).Call("pilar.get", value.Args{})
	if hint := source.Place(source.Pos{}, err).Hint; !strings.Contains(hint, "pillar.get") {
		t.Errorf("got %v with the hint %q", err, hint)
	}
}

func BenchmarkFormulaCalls(b *testing.B) {
	m := newMinion(b, dialect.Safe)
	app := m.Pillar.Get("app")
	table := mapOf(b, m.Runtime, "{RedHat: {pkg: httpd}, Debian: {pkg: apache2}, base: {port: 8080, tls: {ciphers: [a, b]}}}")
	for name, args := range map[string]value.Args{
		"pillar.get":       value.ArgsOf(value.Str("app"), table.Get("base"), value.Bool(true)),
		"config.get":       value.ArgsOf(value.Str("app:lookup")),
		"grains.filter_by": value.ArgsOf(table, nil, app, nil, value.Str("base")),
		"slsutil.merge":    value.ArgsOf(table.Get("base"), app),
		"defaults.merge":   value.ArgsOf(value.Clone(table.Get("base")), app),
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			m.Runtime.Budget.Limits.Steps = math.MaxInt64
			for b.Loop() {
				if _, err := m.Call(name, args); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// noSession has no functions of its own, and cannot render.
type noSession struct{ Session }

func (noSession) Functions() map[string]*value.Builtin { return nil }

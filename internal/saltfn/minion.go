// Package saltfn is the salt object of a template: the execution functions that need nothing
// but the minion's data and its file roots. Any other call is answered from the mocks.
package saltfn

import (
	"strings"

	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/value"
)

// Minion is what the functions of the salt object see. A copy with other fields is another
// minion, as when pillar is rendered with its own options and roots.
type Minion struct {
	Runtime              *value.Runtime
	Opts, Grains, Pillar *value.Dict
	Files                Files
	Mocks                Mocks
	// Render sends a document through a render pipe.
	Render func(Document) (value.Value, error)
	// Extra holds functions from higher layers and from programs. They override this package's.
	Extra map[string]*value.Builtin
}

// Files is the file roots.
type Files interface {
	Envs() []string
	Read(env, name string) (*source.File, error)
	ReadSLS(env, sls string) (*source.File, error)
	Files(env, prefix string) []string
	Dirs(env, prefix string) []string
	States(env string) []string
}

// Mocks answers the calls that would reach the host.
type Mocks interface {
	Has(name string) bool
	Answer(rt *value.Runtime, name string, args value.Args) (value.Value, error)
}

// Document is a file to send through a render pipe.
type Document struct {
	File     *source.File
	Env, SLS string
	Pipe     string      // the pipe for a file with no #! line; empty for the minion's default
	Context  *value.Dict // further variables for the template
	Minion   *Minion     // stands in for the session's minion, if set
}

// Call runs a function by name: its mock if it has one, else the real function.
// A call that is neither fails with the mock to write.
func (m *Minion) Call(name string, args value.Args) (value.Value, error) {
	if !m.mocked(name) {
		if real := m.real(name); real != nil {
			return real.Call(m.Runtime, args)
		}
	}
	return m.Runtime.Host(name, args)
}

// Has reports whether a function is real or mocked.
func (m *Minion) Has(name string) bool { return m.mocked(name) || m.real(name) != nil }

func (m *Minion) mocked(name string) bool { return m.Mocks != nil && m.Mocks.Has(name) }

// real is the function of this name that runs without a mock, or nil.
func (m *Minion) real(name string) *value.Builtin {
	if extra := m.Extra[name]; extra != nil {
		return extra
	}
	module, _, _ := strings.Cut(name, ".")
	for _, f := range family(m.Runtime.Dialect, module) {
		if f.name == name && !f.absent {
			run := func(_ *value.Runtime, args value.Args) (value.Value, error) { return f.run(m, args) }
			return &value.Builtin{Name: name, Params: f.params, Run: run}
		}
	}
	return nil
}

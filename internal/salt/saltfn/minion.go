// Package saltfn is the salt object of a template: the execution functions that need nothing
// but the minion's data and its file roots. Any other call is answered from the mocks.
package saltfn

import (
	"cmp"
	"maps"
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/catalogue"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/match"
	"github.com/saltrender/saltrender/internal/source"
)

// Minion is what the functions of the salt object see. A copy with other fields is another
// minion, as when pillar is rendered with its own options and roots.
type Minion struct {
	Runtime              *value.Runtime
	Opts, Grains, Pillar *value.Dict
	Files                *fileroots.Tree
	Catalogue            *catalogue.Catalogue
	Mocks                Mocks
	Session              Session
	Python               Python // nil unless the user has named one
	// FromMaster is the options that a master hands to a state run. It is nil without a master, and shared with other minions.
	FromMaster *value.Dict
	// Behind, if set, is the minion that the salt object sees, where Salt's functions
	// hold other data than a template's variables do.
	Behind *Minion
	// InGetTemplate is set while a template is rendered as cp.get_template does.
	InGetTemplate bool
	// BorrowsGrains is set while Grains are those of the SLS files, which grains.get copies before it gives out a map or a list.
	BorrowsGrains bool

	// PillarCauses holds the real causes behind each message of an _errors list.
	PillarCauses map[string]error

	builtIn          *value.Dict    // made by builtInSettings
	calledByTemplate bool           // a function is running that a template called
	hashed           []*source.File // by the cp functions
}

// Session is the run that a minion belongs to. Salt is recursive: a function that a template
// calls can render a file, or compile pillar or states, whose templates call functions.
type Session interface {
	// RenderPipe sends a document through a render pipe.
	RenderPipe(Document) (value.Value, error)
	// CompilePillar compiles a minion's pillar afresh. Like Salt, it lists what failed under
	// the key _errors; its error is for a failure that Salt does not survive.
	CompilePillar(*Minion, PillarRequest) (*value.Dict, error)
	// Functions is the state module and a program's own functions. They override this package's.
	Functions() map[string]*value.Builtin
}

// Mocks knows which functions are mocked. Runtime.Host.Call gives their answers.
type Mocks interface {
	AnswersBlindly(rt *value.Runtime, name string, args value.Args) bool
	Has(name string) bool
	Fits(rt *value.Runtime, name string, args value.Args) bool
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
	if m.Behind != nil {
		return m.Behind.Call(name, args)
	}
	if m.Runtime.Account != nil {
		noteCall(m.Runtime.Account, name, args)
	}
	if !isSteady(name) {
		m.Runtime.Effects++
	}
	switch presence, err := m.InTree(name); {
	case err != nil:
		return nil, err
	case presence == Present, presence == Unloadable:
		return m.Python.Call(m, name, args)
	case presence == Absent && !m.mocked(name):
		return nil, m.nonexistent(name)
	}
	if m.mocked(name) {
		return m.Runtime.Host.Call(name, args)
	}
	if extra := m.Session.Functions()[name]; extra != nil {
		return extra.Call(m.Runtime, args)
	}
	if f := find(m.Runtime.Dialect, name); f != nil {
		return f.call(m, args)
	}
	if err := m.nonexistent(name); err != nil {
		return nil, err
	}
	result, err := m.Runtime.Host.Call(name, args)
	if err == nil {
		return result, nil
	}
	if m.needsPython(name) {
		placed := source.Place(source.Pos{}, err)
		return nil, placed.WithHint(PythonAdvice + "; or " + placed.Hint)
	}
	if guess := m.didYouMean(name); guess != "" {
		placed := source.Place(source.Pos{}, err)
		return nil, placed.WithHint(guess + "\n" + placed.Hint)
	}
	return nil, err
}

// ID is the minion's id option.
func (m *Minion) ID() string { return value.Show(m.Opts.Get("id")) }

// StateOptions is a copy of the options as a state run has them, in which a master's replace some of the minion's.
func (m *Minion) StateOptions() *value.Dict {
	options := m.Opts.Clone()
	if m.FromMaster != nil {
		options.Update(value.Clone(m.FromMaster).(*value.Dict))
	}
	return options
}

// Env is the environment in which a salt:// URL is looked up, unless it names another.
func (m *Minion) Env() string {
	env, _ := value.AsString(m.Opts.Get(m.Runtime.Rendering.EnvOption))
	return cmp.Or(env, "base")
}

// Subject is the minion as a top file's targets see it.
func (m *Minion) Subject() match.Minion {
	defer m.Runtime.Watch.Pause().Resume() // The matchers say what they ask of the ID.
	return match.Minion{ID: m.ID(), Grains: m.Grains, Pillar: m.Pillar, Opts: m.Opts}
}

// Has reports whether a function is real or mocked.
func (m *Minion) Has(name string) bool {
	if presence, _ := m.InTree(name); presence != Elsewhere {
		return presence == Present || m.mocked(name)
	}
	return m.mocked(name) || m.Session.Functions()[name] != nil || find(m.Runtime.Dialect, name) != nil
}

func (m *Minion) mocked(name string) bool { return m.Mocks != nil && m.Mocks.Has(name) }

// nonexistent is the error for a function that the release is known not to have, or nil.
func (m *Minion) nonexistent(name string) *value.Exception {
	d := m.Runtime.Dialect
	if presence, _ := m.InTree(name); presence == Absent && !m.mocked(name) {
		return value.UndefinedError.New("the tree's _modules have no function '%s'", name).WithKind(source.UnknownFunction)
	} else if presence != Elsewhere {
		return nil
	}
	if !slices.Contains(d.Functions.Absent, name) && !inCompleteModule(name) || m.Has(name) {
		return nil
	}
	return value.UndefinedError.New("Salt %s has no function '%s'", d.Release.Salt, name).WithKind(source.UnknownFunction).WithAdvice(m.didYouMean(name))
}

func (m *Minion) didYouMean(name string) string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(registry(m.Runtime.Dialect))), maps.Keys(m.Session.Functions()))
	slices.Sort(names)
	return source.DidYouMean(name, slices.Values(names))
}

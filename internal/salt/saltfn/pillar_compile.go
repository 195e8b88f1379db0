package saltfn

import (
	"errors"
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
)

// PillarRequest is what a caller may choose when pillar is compiled. Each field may be nil.
type PillarRequest struct {
	Saltenv, Pillarenv value.Value
	Override           *value.Dict // merged last
}

// PillarFailure is the causes of the failures that compiled pillar lists, or nil if it lists none.
func (m *Minion) PillarFailure(pillar value.Value) error {
	data, _ := pillar.(*value.Dict)
	listed := data.Get("_errors")
	messages, isList := value.AsSequence(listed)
	if !isList && value.Truthy(listed) {
		messages = []value.Value{listed}
	}
	if slices.Contains(messages, value.Value(saltdata.Placeholder)) && data != m.Pillar && m.Pillar.Get("_errors") != nil {
		return m.PillarFailure(m.Pillar) // The messages themselves were masked.
	}
	var causes []error
	seen := map[string]bool{}
	for _, item := range messages {
		message, err := m.Runtime.PyStr(item)
		if err != nil {
			return err
		}
		cause := m.PillarCauses[message]
		if cause == nil {
			cause = value.SaltError.New("pillar lists an error under _errors: %s", message)
		}
		if !seen[message] {
			seen[message], causes = true, append(causes, cause)
		}
	}
	return errors.Join(causes...)
}

// pillarOf is the minion's own pillar, or a new one if the caller names an environment.
// Salt masks the new one whatever the caller's own unmask says.
func (m *Minion) pillarOf(pillarenv, saltenv value.Value) (*value.Dict, error) {
	if value.IsNone(pillarenv) && value.IsNone(saltenv) {
		return m.Pillar, nil
	}
	fresh, err := m.freshPillar(pillarenv, saltenv, nil)
	if err != nil {
		return nil, err
	}
	masked, err := m.masked(fresh, nil)
	data, _ := masked.(*value.Dict)
	return data, err
}

func (m *Minion) freshPillar(pillarenv, saltenv value.Value, override *value.Dict) (*value.Dict, error) {
	m.Runtime.Effects++
	if m.InGetTemplate && m.Runtime.Rendering.WrapsMinionData {
		return nil, value.KeyError.New("Salt %s cannot compile pillar again in a template that cp.get_template renders: it fails with KeyError 'grains'", m.Runtime.Name).
			WithAdvice("read `pillar` or call pillar.raw; the call does work in an SLS, and in a managed file, which `saltrender files` renders")
	}
	if value.IsNone(pillarenv) {
		switch {
		case !value.Truthy(m.Opts.Get("pillarenv_from_saltenv")):
			pillarenv = m.Opts.Get("pillarenv")
		case value.Truthy(saltenv):
			pillarenv = saltenv
		default:
			pillarenv = m.Opts.Get(m.Runtime.Rendering.EnvOption)
		}
	}
	return m.Session.CompilePillar(m, PillarRequest{Pillarenv: pillarenv, Override: override})
}

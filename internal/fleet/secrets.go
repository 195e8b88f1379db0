package fleet

import (
	"cmp"

	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
)

// Hidden reports whether the state asks that its file's contents never be shown.
func (s *State) Hidden() bool { return HidesChanges(s.Arguments) }

// HidesChanges is Hidden, for a state's arguments.
func HidesChanges(arguments *value.Dict) bool {
	for _, name := range []string{"show_changes", "show_diff"} {
		if v := arguments.Get(name); v != nil && !value.Truthy(v) {
			return true
		}
	}
	return false
}

// Conceals reports whether an argument would give away contents that the state hides.
func (s *State) Conceals(argument string) bool {
	return secrets.MakesContents(argument) && s.Hidden()
}

// Concealed is a copy of the arguments, without the values of those that the state Conceals.
func (s *State) Concealed() *value.Dict {
	arguments := s.Arguments.Clone()
	for name := range s.Arguments.Names() {
		if s.Conceals(name) {
			arguments.Replace(value.Str(name), value.Str(secrets.Hidden))
		}
	}
	return arguments
}

// Teach gives a masker the outcome's secrets, also those of a pillar that did not load.
func (o *Outcome) Teach(m *secrets.Masker) {
	o = cmp.Or(o.Unmasked, o)
	m.Learn(o.Pillar)
	for i := range o.States {
		if state := &o.States[i]; state.Hidden() {
			o.teachContents(m, state.Arguments.Get("contents_pillar"), state.Arguments.Get("contents_delimiter"))
			o.teachContents(m, state.Arguments.Get("dataset_pillar"), nil)
		}
	}
	for _, failure := range o.Failures {
		if failure.Stage == PillarStage {
			m.LearnPillarFailure(failure.Err)
		}
		m.LearnHidden(failure.Err)
	}
}

// teachContents gives a masker the pillar from which a hidden file is made, whatever its keys are called.
func (o *Outcome) teachContents(m *secrets.Masker, argument, delimiter value.Value) {
	for _, path := range value.OneOrMany(argument) {
		if contents, _ := saltdata.Traverse(value.PlainRuntime(), o.Pillar, path, delimiter); contents != nil {
			m.LearnSecret(contents, value.Show(path))
		}
	}
}

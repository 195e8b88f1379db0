package fleet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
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
// A secret is labelled by the first place in which it is met.
func (o *Outcome) Teach(m *secrets.Masker) { o.TeachBeyond(m, &Outcome{}) }

// TeachBeyond is Teach for a masker that has learnt another outcome. It passes over what the two have in common.
func (o *Outcome) TeachBeyond(m *secrets.Masker, learnt *Outcome) {
	if m == nil {
		return
	}
	o, learnt = cmp.Or(o.Unmasked, o), cmp.Or(learnt.Unmasked, learnt)
	if learnt.Pillar == nil || o.Pillar == nil || !value.Alike(o.Pillar, learnt.Pillar) {
		m.Learn(o.Pillar, secrets.NoPath)
	}
	for i := range o.States {
		if state := &o.States[i]; state.Hidden() {
			o.teachContents(m, state.Arguments.Get("contents_pillar"), state.Arguments.Get("contents_delimiter"))
			o.teachContents(m, state.Arguments.Get("dataset_pillar"), nil)
		}
	}
	o.Inputs.teach(m, learnt.Inputs)
	for i := range o.States {
		if i >= len(learnt.States) || !value.Alike(o.States[i].Arguments, learnt.States[i].Arguments) {
			o.States[i].teach(m)
		}
	}
	for _, file := range o.Files {
		m.LearnFile(file.Path, file.Contents)
		m.LearnPrinted(file.Text)
	}
	for entry := range o.Pillar.Entries() {
		m.LearnPrinted(entry.Origin.Text)
	}
	read := o.FilesRead()
	for _, file := range read {
		m.LearnText(file)
	}
	m.LearnByFiles(o.Pillar, read, o.SecretKeys)
	m.LearnDecrypted(o.Pillar, o.Pillar.Get(OverriddenKey), secrets.NoPath)
	for _, failure := range o.Failures {
		failure.teach(m)
	}
	m.LearnAlternatives(o.Inputs.selectors()...)
}

// FilesRead lists those of the roots that the run read, some more than once.
func (o *Outcome) FilesRead() (files []*source.File) {
	if o.Account == nil {
		return nil
	}
	for _, render := range o.Account.Renders {
		files = append(files, render.Files...)
	}
	return append(files, o.Account.Between.Files...)
}

func (s *State) teach(m *secrets.Masker) {
	formula, _, _ := strings.Cut(s.SLS, ".")
	m.NoteWord(formula)
	m.NoteWord(s.Module)
	var printed *source.Text
	for entry := range s.Arguments.Entries() {
		if name := value.Show(entry.Key); !IsRequisite(name) {
			m.LearnEntry(s.Arguments, name, secrets.NoPath)
		}
		if entry.Origin.Text != printed {
			printed = entry.Origin.Text
			m.LearnPrinted(printed)
		}
	}
}

func (f *Failure) teach(m *secrets.Masker) {
	if f.Stage == PillarStage {
		m.LearnPillarFailure(f.Err)
	} else {
		m.LearnFailure(f.Err)
	}
	m.LearnHidden(f.Err)
	m.LearnPrinted(f.Text)
}

// TeachSession is Outcome.Teach for a session that is run by other means.
func TeachSession(m *secrets.Masker, s *session.Session, in *Inputs) {
	if m == nil {
		return
	}
	m.Learn(s.Pillar(), secrets.NoPath)
	in.teach(m, nil)
	read := slices.Concat(s.PillarInputs().Files.Opened(), s.Minion().Files.Opened())
	for _, folder := range s.ExternalPillarFiles() {
		read = append(read, folder.Opened()...)
	}
	for _, file := range read {
		m.LearnText(file)
	}
	m.LearnByFiles(s.Pillar(), read, nil)
	m.LearnAlternatives(in.selectors()...)
}

// teach passes over the grains that other inputs, which may be nil, have taught.
func (in *Inputs) teach(m *secrets.Masker, taught *Inputs) {
	if in == nil {
		return
	}
	grains := in.Grains
	if taught != nil {
		grains = &value.Dict{}
		for entry := range in.Grains.Entries() {
			if !value.Alike(entry.Value, taught.Grains.Find(entry.Key)) {
				grains.Put(entry)
			}
		}
	}
	m.Learn(grains, "grains")
	for _, opts := range []*value.Dict{in.Opts, in.MasterOpts} {
		for entry := range opts.Entries() {
			// Salt's defaults hold no secrets.
			if !entry.Origin.Pos().Known() {
				continue
			}
			if name := value.Show(entry.Key); name != "grains" && name != "pillar" {
				m.LearnEntry(opts, name, "config")
			}
		}
	}
	for _, replaced := range in.Ciphertexts {
		path := secrets.NoPath
		for _, key := range append(slices.Clip(replaced.Above), replaced.Key) {
			path = secrets.Below(path, value.Show(key))
		}
		m.LearnSecret(replaced.Clear, path)
	}
	for _, answer := range in.Answers {
		m.LearnAnswer(answer.Function, answer.Args, answer.Result)
	}
}

// selectors are the grains by which a template picks one of several values.
func (in *Inputs) selectors() (all []string) {
	if in == nil {
		return nil
	}
	for _, name := range []string{"id", "host", "fqdn", "os", "os_family", "osfinger", "oscodename", "env", "environment", "role"} {
		if text, isText := value.AsString(in.Grains.Get(name)); isText {
			all = append(all, text)
		}
	}
	return all
}

// teachContents gives a masker the pillar from which a hidden file is made, whatever its keys are called.
func (o *Outcome) teachContents(m *secrets.Masker, argument, delimiter value.Value) {
	for _, path := range value.OneOrMany(argument) {
		if contents, _ := saltdata.Traverse(value.PlainRuntime(), o.Pillar, path, delimiter); contents != nil {
			m.LearnSecret(contents, value.Show(path))
		}
	}
}

package fleet

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/catalogue"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/source/account"
)

// Outcome is everything that a tree gives one minion. The fields that say where something
// was written are optional: an outcome read from a snapshot has none.
type Outcome struct {
	Minion   string
	Dialect  *dialect.Dialect
	Pillar   *value.Dict // as compiled, before any template could change it
	States   []State     // by their order
	RunOrder []int       // indexes of States, each after its requisites
	Files    []File      // by their states' order; a path appears once
	Failures []Failure
	Unserved []Failure // its MissingSources, if Side.Run made it
	// IncludedBy gives, for each SLS that another included, that other.
	IncludedBy map[string]string

	HostCalls  []HostCall
	BlindCalls []BlindCall
	Catalogue  *catalogue.Catalogue // what the minion can call

	Inputs *Inputs
	// SecretKeys are those of secrets.KeysPrinted for the files that this minion may not read.
	SecretKeys []string
	// Account is what the run read, if its session kept one.
	Account *account.Account
	// Unmasked is set in a masked copy, whose places still lead to texts with the secrets in them.
	Unmasked *Outcome
	// Masker is set in a masked copy too, and has learnt the secrets of Unmasked.
	Masker *secrets.Masker

	watch *value.Watch // what Side.Run read of the minion
}

// State is one call of a state function, after extend and names.
type State struct {
	ID, SLS          string
	Module, Function string
	Name             string
	Named            bool        // it is one of several names under its ID
	Arguments        *value.Dict // with its name, and without Salt's bookkeeping

	Pos            source.Pos // of the ID
	FunctionOrigin source.Origin
}

// IsRequisite reports whether an argument names other states.
func IsRequisite(argument string) bool {
	kind, _, _ := strings.Cut(argument, "_")
	return slices.Contains([]string{"require", "watch", "onchanges", "onfail", "prereq", "prerequired"}, kind)
}

// File is a managed file that rendered, or a source that a state reads.
type File struct {
	Path, Contents string
	State          int // the index in States of the state that writes it

	Text     *source.Text // Contents before any encoding, with its source map
	Template *source.File // of a source, the file as it stands
	// Masked says that Salt wrote asterisks in place of the strings of a dataset_pillar.
	Masked bool
}

// Stage is the step of the pipeline at which something failed.
type Stage string

// The stages, in the order that they run.
const (
	PillarStage    Stage = "pillar"    // Salt compiles no states after this
	SLSStage       Stage = "sls"       // an SLS does not render
	CompileStage   Stage = "compile"   // a top file, an include or a state is wrong
	RequisiteStage Stage = "requisite" // a requisite points at nothing, or there is a cycle
	FileStage      Stage = "file"      // a managed file does not render
)

// Failure is one thing that Salt would fail.
type Failure struct {
	Stage            Stage
	SLS, State, File string // those that apply
	// Subject tells it from the other failures of its stage, on any side.
	Subject string
	Err     *source.Error
	// Formula is the one that no root has, if that is the cause.
	Formula string

	Text *source.Text // what the SLS's template produced, where loading that failed
}

// subjectOf names a failure by the line that it points to, whose number and wording may differ by side.
func subjectOf(err *source.Error) string {
	if !err.Pos.Known() {
		return err.Error()
	}
	before, after := err.Pos.SplitLine()
	return err.Pos.File.Name + ": " + strings.TrimSpace(before+after)
}

// Failed reports whether anything failed at a stage.
func (o *Outcome) Failed(stage Stage) bool {
	for _, failure := range o.Failures {
		if failure.Stage == stage {
			return true
		}
	}
	return false
}

// Stopped reports whether the states compile, but a bad requisite keeps Salt from running any.
func (o *Outcome) Stopped() bool {
	return o.Dialect != nil && o.Dialect.States.Requisites.Graph && o.Failed(RequisiteStage)
}

// Empty reports whether the tree gives the minion nothing at all.
func (o *Outcome) Empty() bool {
	return o.Pillar.Len() == 0 && len(o.States) == 0 && len(o.Failures) == 0
}

package fleet

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/highstate"
	"github.com/saltrender/saltrender/internal/salt/render"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
)

// Side is one tree in one dialect, and what to render of it.
type Side struct {
	Name     string // such as "2018.3", or "3007 at main"
	Renderer *session.Renderer
	Overlays []render.Overlay // laid over every minion's pillar
	SLS      []string         // the highstate if empty
}

// NewSession starts a minion's run.
func (s Side) NewSession(ctx context.Context, minion session.Minion) (*session.Session, error) {
	minion.FleetPillar = s.Overlays
	return s.Renderer.NewSession(ctx, minion)
}

// Pair tells which of the side's runs would be the same on another. It is nil if their overlays differ.
func (s Side) Pair(other Side) *session.Twin {
	if !slices.EqualFunc(s.Overlays, other.Overlays, render.Overlay.Equal) {
		return nil
	}
	return s.Renderer.Pair(other.Renderer)
}

// Run renders everything for one minion. What the tree fails is in the outcome; the error
// is for a run that could not start, or was cancelled.
func (s Side) Run(ctx context.Context, minion session.Minion) (*Outcome, error) {
	session, err := s.NewSession(ctx, minion)
	if err != nil {
		return nil, err
	}
	session.KeepAccount()
	watch := session.Watch()
	outcome := Collect(session, s.SLS)
	outcome.watch = watch.Pause()
	session.Close()
	outcome.Unserved = outcome.MissingSources(session.Minion().Files)
	outcome.addKeptModes(session.Minion().Files)
	outcome.addKeptLinks(session.Minion().Files)
	return outcome, cmp.Or(s.noteOverridden(ctx, minion, outcome), ctx.Err())
}

// Collect loads a new session's pillar, and renders its states and files.
func Collect(session *session.Session, sls []string) (o *Outcome) {
	minion := session.Minion()
	o = &Outcome{Minion: minion.Subject().ID, Dialect: minion.Runtime.Dialect, IncludedBy: map[string]string{}, Inputs: WatchInputs(session), Account: minion.Runtime.Account}
	o.Catalogue = minion.Catalogue
	o.watchHostCalls(minion.Runtime, minion.Mocks)
	// One minion's failure never stops a fleet, not even one that is our own fault.
	var fault error
	defer func() { o.fail(Failure{Stage: CompileStage, Subject: "internal error"}, fault) }()
	defer survive(&fault)
	err := session.LoadPillar()
	o.Pillar, o.Inputs.Ciphertexts = value.Clone(session.Pillar()).(*value.Dict), session.Ciphertexts()
	session.RestoreCiphertexts(o.Pillar)
	if err != nil {
		o.fail(Failure{Stage: PillarStage}, err)
		return o
	}
	result, err := session.Compile(sls...)
	chunks, chunkErr := result.Chunks()
	o.addCompilation(result, errors.Join(err, chunkErr))
	o.addStates(result, chunks)
	o.addSources(result, chunks, minion.Files)
	for i := range o.Failures {
		o.Failures[i].Formula = AbsentFormula(o.Failures[i].Err, minion.Files)
	}
	return o
}

func (o *Outcome) fail(common Failure, err error) {
	for _, cause := range source.Split(err) {
		failure := common
		failure.Err, failure.Subject = cause, cmp.Or(common.Subject, subjectOf(cause))
		o.Failures = append(o.Failures, failure)
	}
}

func (o *Outcome) addCompilation(result *highstate.Result, err error) {
	reported := map[string]bool{}
	for _, sls := range result.Rendered() {
		if sls.IncludedBy != "" {
			o.IncludedBy[sls.Name] = sls.IncludedBy
		}
		o.fail(Failure{Stage: SLSStage, SLS: sls.Name, Subject: sls.Env + ":" + sls.Name, Text: sls.Text}, sls.Err)
		for _, cause := range source.Split(sls.Err) {
			reported[cause.Error()] = true
		}
	}
	incomplete := o.Failed(SLSStage)
	for _, cause := range source.Split(err) {
		var missing *highstate.MissingRequisiteError
		if !reported[cause.Error()] && (!incomplete || !errors.As(cause, &missing)) {
			reported[cause.Error()] = true
			o.fail(Failure{Stage: CompileStage, SLS: slsAt(result, cause.Pos)}, cause)
		}
	}
}

func slsAt(result *highstate.Result, pos source.Pos) string {
	for _, sls := range result.Rendered() {
		if sls.File == pos.File {
			return sls.Name
		}
	}
	return ""
}

func (o *Outcome) addStates(result *highstate.Result, chunks []highstate.Chunk) {
	index := make(map[*value.Dict]int, len(chunks))
	o.States = make([]State, len(chunks))
	for i := range chunks {
		index[chunks[i].Data], o.States[i] = i, stateOf(&chunks[i])
	}
	complete := len(o.Failures) == 0
	ordered, err := result.RunOrder()
	for _, chunk := range ordered {
		o.RunOrder = append(o.RunOrder, index[chunk.Data])
	}
	for _, cause := range source.Split(err) {
		if complete {
			o.fail(Failure{Stage: RequisiteStage, SLS: slsAt(result, cause.Pos), Subject: cause.Err.Error()}, cause)
		}
	}
	// Its error is that of the chunks, or that there are none.
	files, _ := result.Files()
	written := map[string]int{}
	for _, file := range files {
		at, again := written[file.Path]
		own := File{Path: file.Path, Contents: file.Contents, State: index[file.Chunk.Data], Text: file.Text, Masked: file.Masked}
		switch {
		case file.Err != nil:
			o.fail(Failure{Stage: FileStage, SLS: file.Chunk.SLS, State: file.Chunk.ID, File: file.Path, Subject: file.Chunk.ID}, file.Err)
		case file.Skipped != "" && file.Text != nil && file.Chunk.Function == "recurse":
			// A state may have run it before another removed it, and no URL of its state names it.
			own.Path += " from " + file.Chunk.ID
			o.Files = append(o.Files, own)
		case file.Skipped != "":
		case again:
			o.Files[at] = own
		default:
			written[file.Path], o.Files = len(o.Files), append(o.Files, own)
		}
	}
}

func stateOf(chunk *highstate.Chunk) State {
	arguments := &value.Dict{}
	arguments.Reserve(chunk.Data.Len())
	for e := range chunk.Data.Entries() {
		name, _ := value.AsString(e.Key)
		switch {
		case name == "__env__" && chunk.Env != "base":
			arguments.Put(e)
		case name == "state", name == "fun", name == "order", strings.HasPrefix(name, "__"):
		default:
			arguments.Put(e)
		}
	}
	return State{
		ID: chunk.ID, SLS: chunk.SLS, Module: chunk.State, Function: chunk.Function, Name: chunk.Name,
		Named: chunk.Declaration("names") != nil, Arguments: arguments, Pos: chunk.Pos,
		FunctionOrigin: chunk.Data.OriginOf(value.Str("state")),
	}
}

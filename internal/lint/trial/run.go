package trial

import (
	"slices"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/lint/observe"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/rules"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/render"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
)

// Target is what to render. The zero Target is the highstate.
type Target struct {
	SLS []string
	// Unreached marks one SLS that no top file reaches, which may well lack the pillar and the states that it needs.
	Unreached bool
	Env       string // of an unreached SLS
	// Pillar makes the unreached SLS one of the pillar roots.
	Pillar bool
}

// Trial is a target for one minion.
type Trial struct {
	*Target
	Member *fleet.Member
}

// Case is a trial that is ready to run on any variant.
type Case struct {
	Trial
	minion session.Minion
}

// Prepare loads a trial's minion.
func (b *Bench) Prepare(t Trial) (Case, error) {
	minion, err := b.From.Resolve(b.ctx, *t.Member)
	return Case{t, minion}, err
}

// Result is one run.
type Result struct {
	*fleet.Outcome
	*observe.Log
	Read map[FileID]bool
	// Unserved is the sources that only the minion would miss. They stop nothing from rendering.
	Unserved []fleet.Failure

	minion      *saltfn.Minion
	pillarRoots *fileroots.Tree
}

// Check shows the rules the whole result. It completes the misprints, and gives the other findings.
func (r *Result) Check() []check.Finding {
	r.JudgeFiles(r.Files)
	run := check.Run{Outcome: r.Outcome, Minion: r.minion, Misprints: r.Misprints, Loaded: r.Documents, PillarRoots: r.pillarRoots}
	run.Apply(rules.All)
	r.Misprints = run.Misprints
	return run.Findings
}

// Run renders a case. What YAML would reject is mended, unless setUp, which may be nil, says otherwise.
func (v *Variant) Run(c Case, setUp func(*session.Session, *observe.Log)) (*Result, error) {
	r := &Result{Read: map[FileID]bool{}}
	swap := func(file *source.File) *source.File {
		e := v.edit(file)
		r.Read[e.id] = true
		return e.file
	}
	session, err := v.withOverlays(c.Target, swap).NewSession(v.side.bench.ctx, c.minion)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	session.Substitute(swap)
	r.minion, r.pillarRoots = session.Minion(), session.PillarInputs().Files
	rt := session.Runtime()
	r.Log, rt.Host.Warn = observe.Watch(rt), func(string) {}
	r.Mend = func(m *check.Misprint) bool { return m.Breaks }
	if setUp != nil {
		setUp(session, r.Log)
	}
	if c.Env != "" && c.Env != "base" && !c.Pillar {
		session.Minion().Opts.Set(value.Str(rt.Rendering.EnvOption), value.Str(c.Env))
	}
	if c.Pillar {
		r.Outcome = pillarAlone(session)
	} else {
		r.Outcome = fleet.Collect(session, c.SLS)
		r.Unserved = r.MissingSources(session.Minion().Files)
	}
	return r, v.side.bench.ctx.Err()
}

// withOverlays edits the side's overlays too, and makes one more of an unreached pillar file.
func (v *Variant) withOverlays(target *Target, swap func(*source.File) *source.File) fleet.Side {
	side := v.side.Side
	side.Overlays = slices.Clone(side.Overlays)
	if target.Pillar {
		if file, err := v.side.Pillar.ReadSLS(target.Env, target.SLS[0]); err == nil {
			side.Overlays = append(side.Overlays, render.Overlay{File: file})
		}
	}
	for i, overlay := range side.Overlays {
		if overlay.File != nil {
			side.Overlays[i].File = swap(overlay.File)
		}
	}
	return side
}

func pillarAlone(session *session.Session) *fleet.Outcome {
	err, minion := session.LoadPillar(), session.Minion()
	o := &fleet.Outcome{Dialect: minion.Runtime.Dialect, Pillar: session.Pillar()}
	for _, cause := range source.Split(err) {
		o.Failures = append(o.Failures, fleet.Failure{Stage: fleet.PillarStage, Err: cause})
	}
	return o
}

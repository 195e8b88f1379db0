// Package highstate compiles a minion's states as Salt does, and renders the files that they manage.
package highstate

import (
	"errors"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/render"
	"github.com/saltrender/saltrender/internal/source"
)

// Keys that Salt adds to the data for its own use.
const (
	slsKey       = "__sls__"
	envKey       = "__env__"
	idKey        = "__id__"
	includersKey = "__sls_included_from__"
	extendKey    = "__extend__"
	excludeKey   = "__exclude__"
)

// Result is a minion's rendered states. Like its Session, it belongs to one goroutine.
type Result struct {
	*job
	units    []*unit     // each SLS before those that it includes
	high     *value.Dict // Salt's high data, less the lists of includers
	homes    *value.Dict // the unit that declares each ID
	nothing  error       // why a highstate has no states, which Salt refuses to run
	chunks   []Chunk
	chunkErr error
	lowered  bool
	order    *runOrder // nil until it is needed
}

// RenderedSLS is one SLS file that Compile read.
type RenderedSLS struct {
	Name, Env  string
	IncludedBy string       // the SLS that first included it; empty if it was asked for
	File       *source.File // nil if there is no such SLS
	Text       *source.Text // what the template produced; nil if it failed
	Err        error
}

// Compile renders the named SLS files and all that they include, or the highstate if none is named.
// Names may be globs. The error joins the failures of every file, and the Result, which is never
// nil, then holds the states of the others.
func Compile(p *render.Pipeline, sls ...string) (*Result, error) {
	j, err := newJob(p)
	if err == nil {
		err = j.minion.PillarFailure(j.minion.Pillar)
	}
	if err != nil {
		return j.newResult(), err
	}
	if len(sls) == 0 {
		result, err := j.compileTop(checkedTop)
		if err == nil && result.nothing != nil {
			j.rt.Host.Warn(result.nothing.Error())
		}
		return result, err
	}
	result, err := j.compileNamed(value.ListOf(sls, j.text).Items)
	malformed := result.verify(result.high)
	if malformed != nil && err == nil && result.high.Get(extendKey) != nil {
		// An extension can complete a state, and a real run checks only after applying it.
		_, malformed = result.Chunks()
	}
	return result, errors.Join(err, malformed)
}

// Empty is the Result of a run that could not start.
func Empty(p *render.Pipeline) *Result {
	return (&job{pipeline: p, rt: p.Runtime(), minion: p.Minion()}).newResult()
}

func (j *job) newResult() *Result {
	return &Result{job: j, high: &value.Dict{Kind: value.Ordered}, homes: &value.Dict{}}
}

// High is the states by ID, as state.show_sls and state.show_highstate give them:
// extensions and exclusions are listed, not applied. The caller must not change it.
func (r *Result) High() *value.Dict {
	high := r.high.Clone()
	for id, v := range r.high.All() {
		body, isMap := v.(*value.Dict)
		if includers := r.includersOf(id); isMap && includers != nil {
			body = body.Clone()
			body.Set(r.text(includersKey), includers)
			high.Replace(id, body)
		}
	}
	return high
}

// Rendered lists the SLS files that were read, each before those that it includes.
func (r *Result) Rendered() []RenderedSLS {
	rendered := make([]RenderedSLS, len(r.units))
	var open []*unit
	for i, u := range r.units {
		for len(open) > 0 && open[len(open)-1].end <= i {
			open = open[:len(open)-1]
		}
		rendered[i] = u.RenderedSLS
		if len(open) > 0 {
			rendered[i].IncludedBy = open[len(open)-1].Name
		}
		open = append(open, u)
	}
	return rendered
}

// homeOf is the SLS that declares an ID, or nil.
func (r *Result) homeOf(id value.Value) *unit {
	home, _ := r.homes.Find(id).(*unit)
	return home
}

func (r *Result) posOfID(id value.Value) source.Pos {
	if home := r.homeOf(id); home != nil {
		return home.posOf(id)
	}
	return source.Pos{}
}

func (r *Result) originOfID(id value.Value) source.Origin {
	if home := r.homeOf(id); home != nil {
		return home.states.OriginOf(id)
	}
	return source.Origin{}
}

// includersOf lists the SLS files through which an ID was included, or is nil.
func (r *Result) includersOf(id value.Value) value.Value {
	if home := r.homeOf(id); home != nil && home.includers != nil && !isInternal(id) {
		return value.NewList(home.includers.names()...)
	}
	return nil
}

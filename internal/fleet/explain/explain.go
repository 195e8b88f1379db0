// Package explain says why a minion has a pillar value, a state, or a line of a managed file.
//
// It renders everything once more with a tracer, which gives each scalar a history: the origin at which it
// was loaded or the expression that made it, and the calls that handed it on. An answer walks those backwards.
package explain

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/highstate"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/source/account"
)

// Run is one minion's traced run.
type Run struct {
	*tracer
	session    *session.Session
	masker     *secrets.Masker
	pillar     *value.Dict // as compiled, before any template could change it
	pillarDone int         // the time by which it was
	result     *highstate.Result
	chunks     []highstate.Chunk
	files      []highstate.File

	offsets     map[*source.Text][]int
	members     map[serialized][]value.Entry
	maskedLines map[*source.File][]string
}

// Trace starts to follow a session that has not yet run.
func Trace(s *session.Session) *Run {
	r := &Run{tracer: newTracer(s.KeepAccount()), session: s}
	r.offsets, r.members, r.maskedLines = map[*source.Text][]int{}, map[serialized][]value.Entry{}, map[*source.File][]string{}
	s.Runtime().Env.Tracer = r.tracer
	r.name(account.Grains, s.Grains(), "")
	return r
}

// Render compiles the named SLS files, or else the highstate, and renders their files.
// After an error, the run can still explain whatever did render.
func (r *Run) Render(sls []string) error {
	r.name(account.Pillar, r.session.Pillar(), "")
	r.pillar, r.pillarDone = value.Clone(r.session.Pillar()).(*value.Dict), r.time
	result, err := r.session.Compile(sls...)
	chunks, chunkErr := result.Chunks()
	for _, chunk := range chunks {
		// A file's template is given its state's arguments.
		r.followMembers(chunk.Data, nil)
	}
	r.result, r.chunks = result, chunks
	r.files, _ = result.Files() // its error is that of the chunks, or that there are none
	return errors.Join(err, chunkErr)
}

func (r *Run) cancelled() error { return r.session.Runtime().Budget.Context().Err() }

// Place is a file and a line, as in pillar/ssh.sls:3. It is empty for what no file set.
type Place string

func placeOf(pos source.Pos) Place {
	if pos.Path() == "" {
		return ""
	}
	return Place(fmt.Sprintf("%s:%d", pos.Path(), pos.Line()))
}

// Data is a value in flow YAML, with its secrets masked.
type Data string

// MarshalJSON gives the value itself, or its text where JSON cannot hold it.
func (d Data) MarshalJSON() ([]byte, error) {
	if json.Valid([]byte(d)) {
		return []byte(d), nil
	}
	return json.Marshal(string(d))
}

func flow(v value.Value) Data {
	text, err := value.PlainRuntime().Env.Flow(v)
	if err != nil {
		return Data("[a " + v.Type() + " that cannot be shown]")
	}
	return Data(text)
}

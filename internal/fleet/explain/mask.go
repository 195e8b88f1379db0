package explain

import (
	"cmp"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// HideSecrets has a masker learn those of the run, and keep them out of every answer. It follows Render.
func (r *Run) HideSecrets(masker *secrets.Masker) {
	r.masker = masker
	outcome := fleet.Outcome{Pillar: r.pillar, Account: r.account}
	for _, chunk := range r.chunks {
		outcome.States = append(outcome.States, fleet.State{SLS: chunk.SLS, Module: chunk.State, Arguments: chunk.Data})
	}
	for _, file := range r.files {
		outcome.Files = append(outcome.Files, fleet.File{Path: file.Path, Contents: file.Contents, Text: file.Text})
	}
	outcome.Teach(masker)
}

var labelPattern = memo.Regexp(`\[(?:secret|hidden) [^]]*\]`)

// labelIn is the first label of a masked text.
func labelIn(masked string) string { return cmp.Or(labelPattern().FindString(masked), masked) }

// scalarData shows a scalar that went into a text, which is given masked if it has a secret. What is masked there
// stays hidden here, whatever it is called. The second result is that text for whatever went into the scalar.
func (r *Run) scalarData(h *history, into string) (Data, string) {
	path := h.path
	if h.isKey {
		path = secrets.NoPath
	} else if h.path == "" && h.key != nil {
		path = value.Show(h.key)
	}
	switch masked := r.masker.MaskValue(h.value, path); {
	case into == secrets.Hidden:
	case !value.Alike(masked, h.value):
		return flow(masked), value.Show(masked)
	case into == "" || hasWord(labelPattern().ReplaceAllString(into, " "), value.Show(h.value)):
		return flow(h.value), ""
	}
	return flow(value.Str(labelIn(into))), into
}

func (r *Run) maskedData(v value.Value, path string) Data { return flow(r.masker.MaskValue(v, path)) }

// replacedData shows an overridden value. It is in no pillar that the masker has seen, and as secret as its successor.
func (r *Run) replacedData(old value.Entry, path, secret string) Data {
	if secret != "" {
		return flow(value.Str(labelIn(secret)))
	}
	path = cmp.Or(path, value.Show(old.Key))
	r.masker.Learn(old.Value, path)
	return r.maskedData(old.Value, path)
}

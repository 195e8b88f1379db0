package diff

import (
	"encoding/json"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// maskerOf knows the secrets of both sides, also those of a pillar that did not load.
func maskerOf(before, after *fleet.Outcome) *secrets.Masker {
	m := after.Masker
	if m == nil {
		m = secrets.New()
		after.Teach(m)
	}
	before.TeachBeyond(m, after)
	return m
}

func (d *Difference) change(m *secrets.Masker) Change {
	change := d.describe(m)
	change.SLS, change.State, change.File = m.Mask(d.SLS), m.Mask(d.State), m.Mask(d.File)
	change.Argument, change.Pillar, change.Summary = m.Mask(d.Argument), m.Mask(d.Pillar), m.Mask(change.Summary)
	return change
}

var jsonString = memo.Regexp(`"(?:\\.|[^"\\])*"`)

// maskAgain is for the secrets of the whole fleet. A finding was described for one minion, and may quote what is secret to another.
func (f *Finding) maskAgain(m *secrets.Masker) {
	f.Cause.Text = m.MaskLearnt(f.Cause.Text)
	f.Change.maskAgain(m)
	for _, changes := range [][]Change{f.Also, f.Others} {
		for i := range changes {
			changes[i].maskAgain(m)
		}
	}
}

func (c *Change) maskAgain(m *secrets.Masker) {
	shown := c.Diff + c.Error
	for _, text := range []*string{&c.SLS, &c.State, &c.File, &c.Argument, &c.Pillar, &c.Summary, &c.Diff, &c.Error} {
		*text = m.MaskLearnt(*text)
	}
	if shown == c.Diff+c.Error && m.MaskLearnt(string(c.Before)+string(c.After)) == string(c.Before)+string(c.After) {
		return
	}
	for _, data := range []*json.RawMessage{&c.Before, &c.After} {
		*data = jsonString().ReplaceAllFunc(*data, func(quoted []byte) []byte {
			var text string
			_ = json.Unmarshal(quoted, &text) // we wrote it
			return textJSON(m.MaskLearnt(text))
		})
	}
}

package snapshot

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/python/value"
)

// largestText bounds a file that is stored whole.
const largestText = 4 << 20

// storable is a copy of an outcome as a snapshot holds it: in the types that YAML has, and without its secrets,
// whose digests go to d. A nil d shows them. The copy still knows where everything was written.
func storable(o *fleet.Outcome, d *minionDigests) (*fleet.Outcome, error) {
	c := copier{rt: value.PlainRuntime(), digests: d, keepsOrigins: true}
	if d != nil {
		c.masker = secrets.New()
		o.Teach(c.masker)
	}
	made := *o
	made.Unmasked, made.Masker, made.Pillar = o, c.masker, &value.Dict{}
	made.States, made.Files, made.Failures = slices.Clone(o.States), slices.Clone(o.Files), slices.Clone(o.Failures)
	if !o.Failed(fleet.PillarStage) {
		c.folder, c.subject = pillarFolder, pillarFolder
		made.Pillar = c.mapping(o.Pillar, secrets.NoPath)
	}
	for i := range made.States {
		c.maskState(&made.States[i])
	}
	for i := range made.Files {
		c.maskFile(&made.Files[i], &o.States[o.Files[i].State])
	}
	made.IncludedBy = maps.Clone(o.IncludedBy)
	for i, failure := range o.Failures {
		// The name of an SLS that is missing may be any text.
		if includer, included := made.IncludedBy[failure.SLS]; included {
			delete(made.IncludedBy, failure.SLS)
			made.IncludedBy[c.masker.Mask(failure.SLS)] = includer
		}
		c.maskFailure(&made.Failures[i])
	}
	if c.err != nil {
		// Its advice, to raise a limit, would not help.
		return nil, fmt.Errorf("the data of '%s' cannot be stored: %s", o.Minion, c.err.Error())
	}
	return &made, nil
}

// copier makes masked copies, and remembers if data was too deep or large to copy.
type copier struct {
	masker  *secrets.Masker
	digests *minionDigests
	// folder is that of the part that is being copied, and subject names it in the places of digests.
	folder, subject string

	rt     *value.Runtime
	copied int
	err    error

	keepsOrigins bool
}

func (c *copier) maskState(state *fleet.State) {
	state.ID, state.Name = c.masker.Mask(state.ID), c.masker.Mask(state.Name)
	c.folder, c.subject = statesFolder, label(state)
	if c.masker == nil {
		state.Arguments = c.mapping(state.Arguments, secrets.NoPath)
		return
	}
	shown := c.mapping(state.Concealed(), secrets.NoPath)
	for name := range state.Arguments.Names() {
		if state.Conceals(name) {
			shown.Replace(value.Str(name), value.Str(c.hide(name, c.plainText(state.Arguments.Get(name)), secrets.Hidden)))
		}
	}
	state.Arguments = shown
}

// plainText is the same for data that is.
func (c *copier) plainText(data value.Value) string {
	if s, isText := asText(data); isText {
		return s
	}
	plain := copier{rt: c.rt}
	written, err := dump(record(field{"data", plain.data(data, secrets.NoPath)}))
	c.err = cmp.Or(c.err, plain.err, err)
	return written
}

func (c *copier) maskFile(file *fleet.File, state *fleet.State) {
	file.Path = c.masker.Mask(file.Path)
	c.folder, c.subject = filesFolder, "file "+file.Path
	isBinary := strings.Contains(file.Contents, "\x00")
	switch {
	case c.masker != nil && state.Hidden():
		file.Contents, file.Text = c.hide("", file.Contents, secrets.Hidden), nil
	case c.masker != nil && isBinary && !isCopy(file):
		// Such as UTF-16, in which a password cannot be found.
		file.Contents, file.Text = c.hide("", file.Contents, "[secret binary data]"), nil
	case !isBinary:
		file.Contents = c.mask("", func(relabel func(secrets.Masked) string) string { return c.masker.MaskWith(file.Contents, relabel) })
	}
	if len(file.Contents) > largestText || strings.Contains(file.Contents, "\x00") {
		// An archive or a package would swamp the repository.
		file.Contents, file.Text = summary(file.Contents), nil
	}
}

func summary(contents string) string {
	return fmt.Sprintf("[%d bytes, SHA-256 %x]", len(contents), sha256.Sum256([]byte(contents)))
}

// isCopy reports whether a file is one of the roots, byte for byte.
func isCopy(file *fleet.File) bool {
	return file.Text != nil && file.Text.PosAt(0).Known() && file.Text.PosAt(0).File.Text == file.Contents
}

// hide masks the whole of a text.
func (c *copier) hide(path, text, label string) string {
	return c.mask(path, func(relabel func(secrets.Masked) string) string {
		return relabel(secrets.Masked{Label: label, Text: text, Secrets: []string{text}})
	})
}

// mask adds the digests of what masking hides. If that finds a change, it masks again to mark it.
func (c *copier) mask(path string, masking func(relabel func(secrets.Masked) string) string) string {
	var values []secrets.Masked
	masked := masking(func(m secrets.Masked) string {
		values = append(values, m)
		return m.Label
	})
	if len(values) == 0 {
		return masked
	}
	changed := c.digests.add(c.folder, strings.TrimSuffix(c.subject+" | "+c.masker.MaskPath(path), " | "), values)
	if !slices.Contains(changed, true) {
		return masked
	}
	return masking(func(m secrets.Masked) string {
		if changed[0] {
			m.Label = secrets.MarkChanged(m.Label)
		}
		changed = changed[1:]
		return m.Label
	})
}

func (c *copier) maskFailure(failure *fleet.Failure) {
	err := *failure.Err
	err.Err = errors.New(c.masker.Mask(err.Err.Error()))
	failure.Err, failure.Subject = &err, c.masker.Mask(failure.Subject)
	failure.SLS, failure.State, failure.File = c.masker.Mask(failure.SLS), c.masker.Mask(failure.State), c.masker.Mask(failure.File)
}

// data copies any value. Its path is as Masker.MaskValue takes it.
func (c *copier) data(v value.Value, path string) value.Value {
	c.copied++
	if c.err == nil {
		c.err = cmp.Or(c.rt.Budget.AllowItems(c.copied), c.rt.Budget.Enter())
		defer c.rt.Budget.Leave()
	}
	if c.err != nil {
		return value.None
	}
	if items, isSequence := value.AsSequence(v); isSequence {
		list := value.NewList()
		for _, item := range items {
			list.Append(c.data(item, path))
		}
		return list
	}
	switch v := v.(type) {
	case *value.Dict:
		return c.mapping(v, path)
	case *value.Set:
		set := &value.Set{}
		for _, member := range sorted(v.Items()) {
			set.Add(c.scalar(member, path))
		}
		return set
	}
	return c.scalar(v, path)
}

// mapping sorts the keys, whose order is nothing to a state, so that it makes no change in Git either.
func (c *copier) mapping(from *value.Dict, path string) *value.Dict {
	made := &value.Dict{}
	for _, key := range sorted(from.Keys()) {
		name := c.scalar(key, secrets.NoPath)
		// Two secret keys can have one label, and neither entry may be lost.
		for made.Find(name) != nil {
			name = text(textOf(name) + "'")
		}
		copied := value.Entry{Key: name, Value: c.data(from.Find(key), secrets.Below(path, textOf(key)))}
		if c.keepsOrigins {
			copied.Origin = from.OriginOf(key)
		}
		made.Put(copied)
	}
	return made
}

func sorted(keys []value.Value) []value.Value {
	return slices.SortedStableFunc(slices.Values(keys), func(a, b value.Value) int { return strings.Compare(textOf(a), textOf(b)) })
}

// scalar turns into text whatever YAML has no scalar for.
func (c *copier) scalar(v value.Value, path string) value.Value {
	switch v.(type) {
	case value.NoneType, value.Bool:
		return v
	case value.Int, *value.BigInt, value.Float, value.Bytes, *value.Date, *value.DateTime:
	default:
		v = text(textOf(v))
	}
	if c.masker == nil {
		return v
	}
	plain := textOf(v)
	if masked := c.mask(path, func(relabel func(secrets.Masked) string) string { return c.masker.MaskScalar(plain, path, relabel) }); masked != plain {
		return text(masked)
	}
	return v
}

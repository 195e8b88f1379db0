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

// storable is a copy of an outcome as a snapshot holds it: without its secrets, unless those are
// to be shown, and in the types that YAML has. It still knows where everything was written.
func storable(o *fleet.Outcome, showSecrets bool) (*fleet.Outcome, error) {
	c := copier{rt: value.PlainRuntime(), keepsOrigins: true}
	if !showSecrets {
		c.masker = secrets.New()
		o.Teach(c.masker)
	}
	made := *o
	made.Unmasked, made.Pillar = o, &value.Dict{}
	made.States, made.Files, made.Failures = slices.Clone(o.States), slices.Clone(o.Files), slices.Clone(o.Failures)
	if !o.Failed(fleet.PillarStage) {
		made.Pillar = c.mapping(o.Pillar, "")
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
	masker *secrets.Masker
	rt     *value.Runtime
	copied int
	err    error

	keepsOrigins bool
}

func (c *copier) maskState(state *fleet.State) {
	arguments := state.Arguments
	if c.masker != nil {
		arguments = state.Concealed()
	}
	state.ID, state.Name, state.Arguments = c.masker.Mask(state.ID), c.masker.Mask(state.Name), c.mapping(arguments, secrets.NoPath)
}

func (c *copier) maskFile(file *fleet.File, state *fleet.State) {
	file.Path = c.masker.Mask(file.Path)
	if c.masker != nil && state.Hidden() {
		file.Contents, file.Text = secrets.Hidden, nil
	} else if file.IsSource() && strings.Contains(file.Contents, "\x00") {
		// An archive or a package would swamp the repository.
		file.Contents, file.Text = fmt.Sprintf("[%d bytes, SHA-256 %x]", len(file.Contents), sha256.Sum256([]byte(file.Contents))), nil
	} else {
		file.Contents = c.masker.Mask(file.Contents)
	}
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
	case value.NoneType, value.Bool, value.Int, *value.BigInt, value.Float, value.Bytes, *value.Date, *value.DateTime:
	default:
		v = text(textOf(v))
	}
	if masked, isText := c.masker.MaskValue(v, path).(value.Str); isText {
		return text(string(masked))
	}
	return v
}

package config

import (
	"cmp"

	"github.com/saltrender/saltrender/internal/python/value"
)

// DefaultID names a minion that nothing else names.
const DefaultID = "minion.example.com"

// VersionGrains names the grains that describe the Salt release, not the machine.
var VersionGrains = []string{"saltversion", "saltversioninfo", "pythonversion"}

// Minion is what a minion's grains are made of.
type Minion struct {
	ID      string
	Options *value.Dict
	// System names a built-in one, which is laid over Configured. If nothing names a system, the default lies under all.
	System            string
	Configured, Given *value.Dict // Given are laid over all others
}

// Grains is a private copy of a minion's grains.
func (m Minion) Grains(rt *value.Runtime) (*value.Dict, error) {
	layers, err := m.Layers(rt)
	if err != nil {
		return nil, err
	}
	grains := layers[0]
	for _, layer := range layers[1:] {
		switch {
		case layer.Len() == 0:
		case layer == m.Configured && m.Options.Get("grains_deep_merge") == value.Bool(true):
			err = mergeOptions(rt, grains, Import(rt, layer).(*value.Dict), false)
		default:
			grains.Update(Import(rt, layer).(*value.Dict))
		}
	}
	if rt.Python.ByteStrings && rt.Rendering.UnicodeData {
		// Decoding builds the maps anew, which can change their hash order.
		grains = Import(rt, grains).(*value.Dict)
	}
	return grains, err
}

// Layers is all that a minion's grains are made of, the lowest first. That one is new; the others may be shared, or nil.
func (m Minion) Layers(rt *value.Runtime) ([]*value.Dict, error) {
	own, chosen, err := m.ownGrains(rt)
	return []*value.Dict{releaseGrains(rt, m.ID), own, m.Configured, chosen, m.Given}, err
}

// ownGrains is what the minion would find out by itself, and those of them that name a system which was chosen.
func (m Minion) ownGrains(rt *value.Runtime) (own, chosen *value.Dict, err error) {
	gives := func(name string) bool { return m.Configured.Get(name) != nil || m.Given.Get(name) != nil }
	own = nameGrains(m.ID)
	if m.System == "" && (gives("os") || gives("os_family")) {
		if gives("fqdn") && gives("host") {
			own = &value.Dict{} // they describe a real machine, which needs nothing made up
		}
		return own, nil, nil
	}
	s, err := findSystem(cmp.Or(m.System, DefaultSystem))
	if err != nil {
		return nil, nil, err
	}
	if chosen, err = s.grains(rt); err != nil {
		return nil, nil, err
	}
	own.Update(s.machineGrains(rt, m.ID))
	for _, option := range []string{"master", "append_domain"} {
		if setting := m.Options.Get(option); setting != nil {
			own.Set(value.Str(option), setting)
		}
	}
	if m.System == "" {
		own.Update(chosen)
		return own, nil, nil
	}
	return own, chosen, nil
}

func releaseGrains(rt *value.Runtime, id string) *value.Dict {
	python := numbers(rt.Release.Python...)
	python.Append(rt.Native("final"), value.Int(0))
	grains := rt.NewDict(value.Plain)
	grains.Set(rt.Native("id"), rt.NativeIfASCII(id))
	for i, version := range []value.Value{rt.Native(rt.Release.Salt), numbers(rt.Release.SaltInfo...), python} {
		grains.Set(rt.Native(VersionGrains[i]), version)
	}
	return grains
}

func numbers(all ...int) *value.List {
	list := value.NewList()
	for _, n := range all {
		list.Append(value.Int(n))
	}
	return list
}

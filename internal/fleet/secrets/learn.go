package secrets

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
)

// switches are settings, not secrets, whatever key holds them.
var switches = []string{"true", "false", "yes", "no", "on", "off", "none", "null"}

// Learn takes every value in a pillar whose key path looks secret.
func (m *Masker) Learn(pillar *value.Dict) {
	if m != nil && pillar != nil {
		m.learnValue(pillar, "", false, map[visit]bool{})
	}
}

// LearnSecret takes everything in the part of a pillar that has this path.
func (m *Masker) LearnSecret(data value.Value, path string) {
	if m != nil {
		m.learnValue(data, path, true, map[visit]bool{})
	}
}

// visit keeps a container that is shared, or holds itself, from being walked again.
type visit struct {
	container value.Value
	secret    bool
}

func (m *Masker) learnValue(v value.Value, path string, secret bool, seen map[visit]bool) {
	if _, container := v.(value.Sized); container {
		if seen[visit{v, secret}] {
			return
		}
		seen[visit{v, secret}] = true
	}
	items, _ := value.AsSequence(v)
	for _, item := range items {
		m.learnValue(item, path, secret, seen)
	}
	mapping, _ := v.(*value.Dict)
	// A secret under several keys is labelled by the first, which must not depend on the map's order.
	keys := mapping.Keys()
	slices.SortStableFunc(keys, func(a, b value.Value) int { return strings.Compare(scalarText(a), scalarText(b)) })
	for _, key := range keys {
		name := scalarText(key)
		m.learnValue(mapping.Find(key), Below(path, name), secret || LooksSecret(name), seen)
	}
	if text := scalarText(v); secret || strings.Contains(text, privateKeyMark) {
		m.add(text, path)
	} else {
		m.learnURL(text, path)
	}
}

// learnURL takes the password in a URL such as postgres://app:password@db, whatever key holds it.
func (m *Masker) learnURL(text, path string) {
	_, rest, _ := strings.Cut(text, "://")
	authority, _, _ := strings.Cut(rest, "/")
	_, password, _ := strings.Cut(authority[:max(strings.LastIndexByte(authority, '@'), 0)], ":")
	if password != "" {
		decoded, _ := url.PathUnescape(password)
		m.add(password, path)
		m.add(decoded, path)
	}
}

func scalarText(v value.Value) string {
	switch v := v.(type) {
	case value.Int:
		return strconv.FormatInt(int64(v), 10)
	case *value.BigInt:
		return v.Int.String()
	case value.Float:
		return value.FloatRepr(float64(v))
	case value.Bytes:
		return string(v)
	}
	text, _ := value.AsString(v)
	return text
}

func isSwitch(text string) bool { return slices.Contains(switches, text) }

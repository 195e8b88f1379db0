package needs

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/render"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
	"github.com/saltrender/saltrender/internal/salt/worker"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/source/account"
)

// mostKeys ends the search in a template that follows a placeholder for ever, and keeps the markers of one length.
const mostKeys = 9999

// absentKeys works out, from one failure after another, which keys the pillar and the grains lack.
type absentKeys struct {
	pillar, grains *key
	byMarker       map[string]*key
	empty          bool // the placeholders are false

	guesses map[string]guess // by the failure that each is to mend
	refuted map[string]bool  // failures, each with a path that did not mend it
}

// guess is an optional key that is tried as the cause of a failure: the first absent one on its path.
type guess struct {
	parent, first *key
	path          string
}

func newAbsentKeys() *absentKeys {
	p := &absentKeys{byMarker: map[string]*key{}, guesses: map[string]guess{}, refuted: map[string]bool{}}
	p.pillar, p.grains = p.newKey(""), p.newKey("")
	return p
}

func (p *absentKeys) newKey(name string) *key {
	k := &key{name: name, marker: fmt.Sprintf("%s%04d", marker, len(p.byMarker)), tree: p}
	p.byMarker[k.marker] = k
	return k
}

// gap is a known key, and the map of a minion's that lacks it.
type gap struct {
	*key
	in *value.Dict
}

// gapsIn lists the known keys that a minion's pillar or grains lack.
func (k *key) gapsIn(data *value.Dict) (gaps []gap) {
	for _, below := range k.keys {
		found := value.FindAlike(data, value.Str(below.name))
		if inner, isMap := found.(*value.Dict); isMap {
			gaps = append(gaps, below.gapsIn(inner)...)
		} else if found == nil || below.encrypted && render.IsCiphertext(found) {
			below.absent, gaps = true, append(gaps, gap{below, data})
		}
	}
	return gaps
}

func fill(gaps []gap, placeholder func(*key) value.Value) {
	for _, g := range gaps {
		g.in.Set(value.Str(g.name), placeholder(g.key))
	}
}

// learn reports whether the failures of an attempt gave reason for another.
func (p *absentKeys) learn(a attempt) (learnt bool) {
	for _, failure := range a.failures {
		if g, persists := p.guesses[failure.Error()]; persists {
			g.parent.keys = slices.DeleteFunc(g.parent.keys, func(k *key) bool { return k == g.first })
			p.refuted[failure.Error()+g.path], learnt = true, true
		}
	}
	clear(p.guesses)
	for _, failure := range a.failures {
		if cause, ok := errors.AsType[*value.Exception](failure); ok && len(p.byMarker) < mostKeys {
			learnt = p.addKey(a, failure, cause) || p.reshape(cause) || p.guess(a, failure, cause) || learnt
		}
	}
	return learnt
}

// addKey deals with a failure that names the key which is absent.
func (p *absentKeys) addKey(a attempt, failure *source.Error, cause *value.Exception) bool {
	known := len(p.byMarker)
	u := undefinedIn(cause)
	if u == nil {
		if cause.Kind == source.StillEncrypted {
			p.pillar.addEncrypted(a.pillar, nil, cause.Operands[0], failure.Pos)
		}
		if cause.Kind == source.MissingPillarKey && len(cause.Operands) == 1 {
			contents := p.pillar.reach(strings.Split(value.Show(cause.Operands[0]), saltdata.Delimiter), failure.Pos)
			contents.plain, contents.shape = true, max(contents.shape, text)
		}
		return len(p.byMarker) > known
	}
	name, named := value.AsString(u.Name)
	owner, isMap := u.Owner.(*value.Dict)
	switch k := p.keyOf(u.Owner); {
	case !named || cause.Kind == source.RemovedMethod:
	case k != nil:
		// It was printed, and read again as YAML.
		wasPlain, was := k.plain, k.shape
		k.plain = true
		if !k.learnMethod(name) {
			k.below(name)
		}
		return !wasPlain || k.shape != was || len(p.byMarker) > known
	case isMap && !strings.Contains(name, marker):
		if data, above, found := a.locate(owner); found {
			top, _ := p.topOf(data, a)
			top.reach(append(above, name), failure.Pos)
		}
	}
	return len(p.byMarker) > known
}

// addEncrypted adds each key of the pillar that holds a message, which may have been indented since.
func (k *key) addEncrypted(data *value.Dict, above []string, message value.Value, place source.Pos) {
	words := func(v value.Value) string { return strings.Join(strings.Fields(value.Show(v)), " ") }
	for name := range data.Names() {
		found, path := data.Get(name), append(slices.Clip(above), name)
		if inner, isMap := found.(*value.Dict); isMap && len(path) < maxDepth {
			k.addEncrypted(inner, path, message, place)
		} else if render.IsCiphertext(found) && strings.Contains(words(found), words(message)) {
			secret := k.reach(path, place)
			secret.encrypted, secret.plain, secret.shape = true, true, text
		}
	}
}

// topOf is the known keys of the pillar or of the grains, and what an attempt had of that.
func (p *absentKeys) topOf(data account.Data, a attempt) (*key, *value.Dict) {
	if data == account.Grains {
		return p.grains, a.grains
	}
	return p.pillar, a.pillar
}

// undefinedIn is the undefined value that failed, or that a function would not take. It may be nil.
func undefinedIn(cause *value.Exception) *value.Undefined {
	for _, operand := range cause.Operands {
		if u, is := operand.(*value.Undefined); is {
			return u
		}
	}
	return cause.Undefined
}

// reach is the key at a path below this one, which a place wants.
func (k *key) reach(path []string, place source.Pos) *key {
	for _, name := range path {
		k = k.below(name)
		k.place = cmp.Or(k.place, place)
	}
	return k
}

// keyOf is the key whose placeholder a value is, or was before it was printed.
func (p *absentKeys) keyOf(v value.Value) *key {
	switch v := v.(type) {
	case probe:
		return v.key
	case value.Int, value.Str, value.ByteStr:
		return p.byMarker[value.Show(v)]
	case *value.List:
		if len(v.Items) == 1 {
			return p.holderOf(p.keyOf(v.Items[0]))
		}
	case *value.Dict:
		for name := range v.All() {
			if k := p.byMarker[value.Show(name)]; k != nil {
				return k
			}
		}
	}
	return nil
}

func (p *absentKeys) holderOf(item *key) *key {
	for _, k := range p.byMarker {
		if item != nil && k.each == item {
			return k
		}
	}
	return nil
}

// reshape gives a placeholder that some function would not take the next shape that it may have.
func (p *absentKeys) reshape(cause *value.Exception) bool {
	for _, operand := range cause.Operands {
		switch k := p.keyOf(operand); {
		case k == nil:
		case !k.plain:
			k.plain, k.shape = true, max(k.shape, text)
			return true
		case len(k.keys) == 0 && k.shape != number:
			k.shape = map[shape]shape{anything: text, text: list, list: mapping, mapping: number}[k.shape]
			return true
		}
	}
	return false
}

// guess deals with the failure of a default, such as the None of pillar.get. It tries the absent keys that were read, the latest first.
func (p *absentKeys) guess(a attempt, failure *source.Error, cause *value.Exception) bool {
	// A template may also demand a key by raising, or by printing a name that is not defined.
	demands := cause.Class == value.KeyError || cause.Class == value.TemplateError || cause.Undefined != nil && cause.Undefined.Owner == nil || worker.Raised(failure)
	if !demands && !slices.ContainsFunc(cause.Operands, func(v value.Value) bool { return !value.Truthy(v) }) {
		return false
	}
	for read := range a.keysBefore(failure) {
		top, data := p.topOf(read.Data, a)
		if data == nil || read.Path == "" || strings.Contains(read.Path, marker) || p.refuted[failure.Error()+read.Path] {
			continue
		}
		path := strings.Split(read.Path, saltdata.Delimiter)
		if present, lacks := presentPart(data, path); lacks {
			parent := top.reach(path[:present], source.Pos{})
			parent.reach(path[present:], read.Pos)
			p.guesses[failure.Error()] = guess{parent, parent.find(path[present]), read.Path}
			return true
		}
	}
	return false
}

// presentPart counts the maps along a path, if the last of them lacks the next key.
func presentPart(pillar *value.Dict, path []string) (present int, lacks bool) {
	for i, name := range path {
		switch found := pillar.Get(name).(type) {
		case nil:
			return i, true
		case *value.Dict:
			pillar = found
		default:
			return 0, false
		}
	}
	return 0, false
}

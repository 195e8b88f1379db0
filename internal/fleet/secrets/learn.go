package secrets

import (
	"cmp"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// Learn takes the secrets in data, such as a pillar. The prefix, which may be empty, starts their labels.
func (m *Masker) Learn(data value.Value, prefix string) {
	if m != nil {
		(&walk{Masker: m, notesKeys: true}).learnValue(data, &keyPath{name: prefix}, setting{})
	}
}

// LearnEntry takes the secrets in one entry of a map, such as an argument of a state.
func (m *Masker) LearnEntry(mapping *value.Dict, key, prefix string) {
	if m != nil {
		(&walk{Masker: m}).learnValue(mapping.Get(key), &keyPath{name: Below(prefix, key)}, placeOfEntry(mapping, key, setting{}))
	}
}

// LearnSecret takes everything in the data that has this path.
func (m *Masker) LearnSecret(data value.Value, path string) {
	if m != nil {
		(&walk{Masker: m}).learnValue(data, &keyPath{name: path}, setting{suspicion: certain, collection: true})
	}
}

// secretSource matches the functions that give out secrets, whatever they are asked for.
var secretSource = memo.Regexp(`^(?:vault|sdb|gpg|nacl|pass|keyring)\.|random\.get_str|get_or_set_hash|secret|password|private_key|decrypt|token`)

// secretCommand matches the commands that do.
var secretCommand = memo.Regexp(`^(?:vault (?:kv get|read)|(?:go)?pass show|op read|bw get|secret-tool lookup|gpg (?:-d|--decrypt)|sops (?:-d|--decrypt)) `)

// LearnAnswer takes the secrets in what a mock answered. The function and its arguments stand in for a name.
func (m *Masker) LearnAnswer(function string, args []value.Value, answer value.Value) {
	if m == nil {
		return
	}
	var place setting
	for _, argument := range args {
		for word := range strings.FieldsSeq(scalarText(argument)) {
			place.suspicion = max(place.suspicion, min(setting{}.below(path.Base(word)).suspicion, possible))
			if namesSecrets(word) {
				place.suspicion = max(place.suspicion, possible)
			}
		}
		if secretCommand().MatchString(scalarText(argument)) {
			place.suspicion = certain
		}
	}
	if secretSource().MatchString(function) {
		place.suspicion = certain
		if _, isMap := answer.(*value.Dict); !isMap && len(args) > 0 && publicNames.has(path.Base(scalarText(args[len(args)-1]))) {
			// It was asked for a user's name, or it may be that user's password.
			place.suspicion = possible
		}
	}
	(&walk{Masker: m}).learnValue(answer, &keyPath{name: function}, place)
}

var userAndPassword = memo.Regexp(`(?m)^[^\s:#]+:([^\s{]+)`)

// loginFiles have a user and a password, and no name for either.
var loginFiles = map[string]func() *regexp.Regexp{
	"userlist.txt":   memo.Regexp(`(?m)^"[^"\n]+" +"([^"{\n]+)"`),
	"rsyncd.secrets": userAndPassword,
	".htpasswd":      userAndPassword,
	"htpasswd":       userAndPassword,
	"ipsec.secrets":  memo.Regexp(`: +(?:PSK|EAP|XAUTH) +"([^"{\n]+)"`),
	"auth.txt":       memo.Regexp(`^\S+\r?\n([^\s{]+)\s*$`),
}

// LearnFile takes the secrets of a file that is named for them: the one word in /etc/app/token, or some of those in chap-secrets.
func (m *Masker) LearnFile(name, contents string) {
	const longest = 1 << 16
	place := setting{}.below(strings.TrimSuffix(path.Base(name), ".txt"))
	logins := loginFiles[path.Base(name)]
	if m != nil && logins != nil {
		for _, found := range logins().FindAllStringSubmatch(contents, -1) {
			m.add(found[1], labelFor("in "+name))
		}
	}
	if m == nil || place.suspicion <= ordinary || len(contents) > longest || len(scan(contents, setting{}).found) > 0 {
		return
	}
	words := strings.Fields(contents)
	for _, word := range words {
		isPassword := place.suspicion == certain && isMixed(word) && !strings.ContainsAny(word, "={}") && !readsAsSetting(word)
		if (len(words) == 1 || isPassword) && place.hides(word) && !strings.Contains(contents, "-----BEGIN ") {
			m.add(unquoted(word), labelFor("in "+name))
		}
	}
}

// walk is one pass over some data.
type walk struct {
	*Masker
	notesKeys bool // as words that are no secret
	// seen keeps a container that is shared, or holds itself, from being walked for ever. Most walks end before it is needed.
	seen   map[visit]bool
	visits int
}

type visit struct {
	container value.Value
	suspicion suspicion
}

func (w *walk) repeats(v visit) bool {
	const unnoted = 16
	w.visits++
	if w.visits <= unnoted {
		return false
	}
	if w.seen == nil {
		w.seen = map[visit]bool{}
	}
	repeated := w.seen[v]
	w.seen[v] = true
	return repeated
}

// keyPath leads to a value. It is spelt out only for a secret's label.
type keyPath struct {
	above *keyPath
	name  string
}

func (p *keyPath) String() string {
	if p.above == nil {
		return p.name
	}
	return Below(p.above.String(), p.name)
}

func (w *walk) learnValue(v value.Value, path *keyPath, place setting) {
	mapping, isMap := v.(*value.Dict)
	items, isSequence := value.AsSequence(v)
	if !isMap && !isSequence {
		w.learnScalar(scalarText(v), path, place)
		return
	}
	if w.repeats(visit{v, place.suspicion}) {
		return
	}
	for i, item := range items {
		w.learnValue(item, path, placeOfItem(items, i, place))
	}
	// A secret under several keys is labelled by the first, which must not depend on the map's order.
	type entry struct {
		name  string
		value value.Value
		index int
	}
	entries := slices.Grow(make([]entry, 0, 8), mapping.Len())
	for key, v := range mapping.All() {
		entries = append(entries, entry{scalarText(key), v, len(entries)})
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Or(strings.Compare(a.name, b.name), a.index-b.index) })
	below := keyPath{above: path}
	for _, e := range entries {
		name := e.name
		if place.hidesKey(name) {
			w.add(name, labelFor(path.String()))
			name = secretKey
		} else if place.suspicion <= ordinary && w.notesKeys {
			w.NoteWord(name)
		}
		below.name = name
		w.learnValue(e.value, &below, placeOfEntry(mapping, name, place))
	}
}

// secretKey stands in a label's path for a key that is itself a secret.
const secretKey = "*"

// hidesKey is for a map such as tokens, from each token to its owner.
func (s setting) hidesKey(name string) bool {
	return s.suspicion > ordinary && (looksRandom(name) || s.collection && isMixed(name) && name != strings.ToLower(name) && !readsAsSetting(name))
}

// takesPassword matches the commands that read one from their input.
var takesPassword = memo.Regexp(`passwd\b|--password-stdin|\b(?:kinit|cryptsetup|realm join)\b`)

// placeOfEntry also knows the pair {name: PASSWORD, value: x}, the same in Windows' registry, and a command's input.
func placeOfEntry(mapping *value.Dict, key string, outer setting) setting {
	if key == "value" {
		for _, naming := range []string{"name", "key"} {
			if name := scalarText(mapping.Get(naming)); LooksSecret(name) {
				return outer.below(name)
			}
		}
	}
	if key == "vdata" && LooksSecret(scalarText(mapping.Get("vname"))) {
		return outer.below(scalarText(mapping.Get("vname")))
	}
	if key == "stdin" && takesPassword().MatchString(scalarText(mapping.Get("name"))) {
		return outer.below("password")
	}
	if (key == "name" || key == "key") && mapping.Get("value") != nil {
		return setting{}
	}
	return outer.below(key)
}

// placeOfItem also knows the words of a command, as in [--password, x].
func placeOfItem(items []value.Value, index int, outer setting) setting {
	if index > 0 {
		flag, own := scalarText(items[index-1]), scalarText(items[index])
		if strings.HasPrefix(flag, "-") && !strings.ContainsAny(flag, "= ") && !strings.HasPrefix(own, "-") && LooksSecret(flag) {
			return outer.below(flag)
		}
	}
	return outer
}

// publicNames hold values that a tree prints everywhere.
var publicNames = listOf("user username owner group login database db dbname host service")

func (m *Masker) learnScalar(text string, path *keyPath, place setting) {
	switch {
	case place.hides(text):
		m.add(text, labelFor(path.String()))
	case publicNames.has(place.name):
		m.NoteWord(text)
	case m.known[text] && place.suspicion == ordinary && place.name != "value" && !isWord(text):
		m.aliases[place.name] = true
	}
	for _, found := range shownBy(text) {
		// In a longer text, a short word after a secret name is only masked where it stands.
		if !strings.Contains(text, "\n") || !readsAsSetting(found.secret) {
			decoded, _ := url.PathUnescape(found.secret)
			m.add(found.secret, labelWithin(found.label, path.String()))
			m.add(decoded, labelWithin(found.label, path.String()))
		}
	}
}

// shown holds what texts show by themselves, since a fleet's data is mostly the same.
var shown = memo.Bounded[string, []stretch]{Budget: 16 << 20}

func shownBy(text string) []stretch {
	if isPlain(text) || !strings.ContainsAny(text, "\n{") && !strings.Contains(text, "-----") && hintsIn(text) == 0 {
		return nil
	}
	found, known, aging := shown.Get(text)
	if !known || aging {
		text = strings.Clone(text)
		found = scan(text, setting{}).found
		shown.Put(text, found, len(text))
	}
	return found
}

// isPlain reports whether text is too short or simple to have a secret within it.
func isPlain(text string) bool {
	const shortestToken = 12
	return len(text) < shortestToken && !strings.ContainsAny(text, "=: \t") || isWord(text)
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

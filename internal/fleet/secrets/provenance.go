package secrets

import (
	"path"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// This file takes the secrets of a pillar whose keys give nothing away, by where they come from and where they go.

// KeysPrinted lists the keys that files print in the place of a secret, as mysql:root is by "password: {{ pillar.mysql.root }}".
// Each has only its last two names, which are the same in the pillar and in a formula's map.
func KeysPrinted(files []*source.File) (keys []string) {
	for _, file := range files {
		keys = append(keys, read(file).keysPrinted...)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// keyLookedUp is that of KeysPrinted for an expression that only looks something up, and else empty.
func keyLookedUp(tokens []string) string {
	var names []string
	for _, token := range tokens {
		switch {
		case token == "|", token == ",":
			return lastTwo(names)
		case keywords.has(token), token == "~", token == "+":
			return ""
		case isString(token):
			names = append(names, strings.Split(strings.TrimSuffix(unquoted(token), ".get"), ":")...)
		case isName(token) && token != "get":
			names = append(names, token)
		}
	}
	return lastTwo(names)
}

func lastTwo(names []string) string {
	if len(names) < 2 {
		return ""
	}
	if m := meaningOf(names[len(names)-1]); m.describes || m.suspicion == certain {
		return ""
	}
	return strings.Join(names[len(names)-2:], ":")
}

// LearnByFiles takes the values of a pillar that were set in a file which is named for secrets, and those
// that the files print in the place of one. The keys are further ones of KeysPrinted.
func (m *Masker) LearnByFiles(pillar *value.Dict, files []*source.File, keys []string) {
	if m == nil {
		return
	}
	keys = append(KeysPrinted(files), keys...)
	anyNamed := slices.ContainsFunc(files, isNamedForSecrets)
	if len(keys) == 0 && !anyNamed {
		return
	}
	seen := map[*value.Dict]bool{}
	var descend func(mapping *value.Dict, at, parent string)
	descend = func(mapping *value.Dict, at, parent string) {
		if seen[mapping] {
			return
		}
		seen[mapping] = true
		for _, name := range slices.Sorted(mapping.Names()) {
			entry, place := mapping.Entry(value.Str(name)), setting{}
			switch inner, isMap := entry.Value.(*value.Dict); {
			case isMap:
				descend(inner, Below(at, name), name)
			case slices.Contains(keys, parent+":"+name) && !value.HasMembers(entry.Value):
				place.suspicion = certain
			case anyNamed && isNamedForSecrets(entry.Origin.First().Pos().File):
				place = setting{suspicion: possible}.below(name)
				if text, _ := value.AsString(entry.Value); place.suspicion == possible && text != "" && !location().MatchString(text) {
					place.suspicion = certain
				}
			}
			if place.suspicion > ordinary {
				(&walk{Masker: m}).learnValue(entry.Value, &keyPath{name: Below(at, name)}, place)
			}
		}
	}
	descend(pillar, NoPath, "pillar")
}

// isNamedForSecrets holds for secrets.sls and for passwords/db.sls, but not for password_policy.sls.
func isNamedForSecrets(file *source.File) bool {
	return file != nil && read(file).namedForSecrets
}

func namesSecrets(name string) bool {
	for part := range strings.SplitSeq(strings.TrimSuffix(name, path.Ext(name)), "/") {
		if all := words(part); len(all) > 0 && secretFiles.has(all[len(all)-1]) {
			return true
		}
	}
	return false
}

var secretFiles = listOf("secret secrets passwords credentials creds tokens")

// LearnDecrypted takes each value of a pillar for which the pillar files have an encrypted one, as they do beside a master's dump.
func (m *Masker) LearnDecrypted(clear, written value.Value, path string) {
	if text, _ := value.AsString(written); m != nil && (strings.Contains(text, "-----BEGIN PGP MESSAGE-----") || strings.HasPrefix(text, "NACL[")) {
		m.LearnSecret(clear, path)
	}
	clearMap, _ := clear.(*value.Dict)
	writtenMap, _ := written.(*value.Dict)
	for key, v := range writtenMap.All() {
		if other := clearMap.Find(key); other != nil {
			m.LearnDecrypted(other, v, Below(path, scalarText(key)))
		}
	}
	clearItems, _ := value.AsSequence(clear)
	writtenItems, _ := value.AsSequence(written)
	for i := range min(len(clearItems), len(writtenItems)) {
		m.LearnDecrypted(clearItems[i], writtenItems[i], path)
	}
}

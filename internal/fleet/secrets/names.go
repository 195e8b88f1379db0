package secrets

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/saltrender/saltrender/internal/support/memo"
)

// suspicion is what the names above a value say of it.
type suspicion int8

const (
	harmless suspicion = iota - 1 // as for a checksum: only a known shape is secret
	ordinary                      // a long random string is secret too
	possible                      // as for key or auth: all is secret that does not read as a setting
	certain                       // as for password
)

// wordList is a fixed set of words. It is made when it is first needed, so that it adds nothing to start-up.
type wordList func() map[string]bool

func listOf(words string) wordList {
	return sync.OnceValue(func() map[string]bool { return wordSet(words) })
}

func (l wordList) has(word string) bool { return l()[word] }

func wordSet(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

var (
	// stems holds a part of every word below that raises suspicion, so that most text is passed over quickly.
	stems = strings.Fields("pass pw secret token cred key psk auth community bearer jwt pin dsn webhook encrypt priv cookie hmac sig otp unseal mnemonic _salt psw kennwort senha contrase pepper gossip")

	certainParts   = strings.Fields("passw passphrase passcode secret token credential kennwort contrase")
	certainEndings = strings.Fields("pass pw pwd psw pswd psk creds community masterauth webhook")
	certainWords   = listOf("bearer jwt totp keytab cred mnemonic senha pepper")
	// keyKinds make the word "key" certain.
	keyKinds      = listOf("api access private priv encryption encrypt crypt signing license licence master shared preshared auth session app client account activation unseal")
	possibleWords = listOf("auth authorization private cookie hmac signature sig dsn encrypt otp unseal tsig gossip")
	// ordinaryEndings would otherwise pass for secret ones.
	ordinaryEndings = strings.Fields("proxy_pass proxypass cgi_pass sgi_pass grpc_pass memcached_pass bypass compass monkey server_tokens servertokens nopasswd ssh_auth ssh_auth.absent " +
		"tokenizer num_tokens cache_key sort_key primary_key foreign_key partition_key routing_key auth-user-pass pam_password")

	// descriptions end a name that tells about a secret, or stands beside one.
	descriptions = listOf(`user users username login owner group groups role roles email realm tenant project account
		host hosts hostname server servers address addresses addr ip ips ipv subnet subnets network networks net cidr interface domain zone port ports
		url urls uri endpoint region database db dbname schema table bucket dn filter attribute
		name names id ids path paths file files filename dir directory folder location home source target pillar grain env command cmd script helper shell
		type types method methods mechanism mechanisms mode scheme protocol provider driver backend engine plugin module service package pkg class
		format encoding algorithm algorithms cipher ciphers enc encryption authentication policy version level strategy scope header prompt comment description
		size length len bits count limit min max age days ttl timeout lifetime expiration expiry expire interval rounds retries
		tries attempts priority shares threshold history complexity buffer query repo
		enabled enable required options order require watch onchanges
		checksum sha md fingerprint digest uuid serial keyid rev commit cert certificate ca public pub pubkey`)
	// owners may also say whose secret it is, as in password_db.
	owners = listOf("db database user account login service")
	// collections hold secrets under any names, also those of descriptions.
	collections = listOf("passwords secrets tokens")
)

// meaning is what one name says, whatever stands above it.
type meaning struct {
	suspicion  suspicion
	describes  bool
	collection bool
}

var meanings memo.Map[string, meaning]

func meaningOf(name string) meaning { return meanings.Get(name, readName) }

func readName(name string) meaning {
	all := words(name)
	if len(all) == 0 || endsWithAny(strings.ToLower(name), ordinaryEndings) {
		return meaning{}
	}
	last := all[len(all)-1]
	m := meaning{collection: collections.has(last)}
	for i, word := range all {
		m.suspicion = max(m.suspicion, suspicionOf(word, all[max(i-1, 0)]))
	}
	switch {
	case last == "salt" && len(all) > 1:
		m.suspicion = max(m.suspicion, possible)
	case last == "pin":
		m.suspicion = certain
	case slices.Contains(all, "webhook") && (last == "url" || last == "uri"), slices.Equal(all[max(len(all)-2, 0):], []string{"secret", "id"}):
	case m.suspicion == certain && owners.has(last) && len(all) > 1 && strings.HasPrefix(all[len(all)-2], "pass"):
		m.suspicion = possible
	case descriptions.has(last), m.suspicion == possible && slices.ContainsFunc(all, isPublic):
		m.describes = true
	case m.suspicion < certain && last == "hash":
		m.describes = true
	}
	return m
}

func isPublic(word string) bool { return word == "public" || word == "pub" || word == "authorized" }

func suspicionOf(word, previous string) suspicion {
	kind, isKey := strings.CutSuffix(strings.TrimSuffix(word, "s"), "key")
	switch {
	case certainWords.has(word), containsAny(word, certainParts), endsWithAny(word, certainEndings),
		isKey && (keyKinds.has(kind) || kind == "" && keyKinds.has(previous)):
		return certain
	case isKey, possibleWords.has(word):
		return possible
	}
	return ordinary
}

// setting is the place of a value among names: the nearest that counts, and what they say together.
type setting struct {
	name       string
	suspicion  suspicion
	collection bool
}

// below is the place of a value that has a name within this one.
func (s setting) below(name string) setting {
	m := meaningOf(name)
	switch {
	case s.collection && s.name == "passwords" && (name == "db" || name == "database"):
		return setting{name: s.name, suspicion: certain}
	case m.describes && s.collection && m.suspicion == ordinary:
		return setting{name: s.name, suspicion: possible}
	case m.describes && max(s.suspicion, m.suspicion) > ordinary:
		return setting{name: name}
	case m.describes:
		return setting{name: name, suspicion: harmless}
	case m.suspicion == ordinary && s.suspicion > ordinary:
		return setting{name: s.name, suspicion: s.suspicion}
	}
	return setting{name, max(s.suspicion, m.suspicion), m.collection}
}

// settingAt is the place that a path such as "db:password" names.
func settingAt(path string) (s setting) {
	for name := range strings.SplitSeq(path, ":") {
		s = s.below(name)
	}
	return s
}

// LooksSecret reports whether a name suggests that what lies below it is secret.
func LooksSecret(name string) bool { return setting{}.below(name).suspicion > ordinary }

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func endsWithAny(text string, endings []string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(text, ending) })
}

// words splits snake_case, kebab-case and camelCase, in lower case.
func words(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if !unicode.IsLetter(r) {
			r = ' '
		} else if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.Fields(spaced.String())
}

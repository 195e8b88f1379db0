package secrets

import (
	"slices"
	"strings"
	"unicode"

	"github.com/saltrender/saltrender/internal/support/memo"
)

var (
	// switches are never secret, whatever name they have.
	switches = listOf(`true false yes no on off none null nil ~ x * ! !! - .* .*$ .+ .+$ 0 1 2 3 -1 enabled disabled required requisite sufficient optional
		include substack prohibit-password without-password files compat`)

	// reference matches what only says where a secret is, and what is meant to be public.
	reference = memo.Regexp(`^(?:` + strings.Join([]string{
		`(?:salt|sdb|file)://\S+$`,
		`(?:~|\.\.?|/(?:etc|var|usr|opt|srv|home|root|run|tmp|mnt|data|dev|bin|sbin|lib|proc))/|[A-Z]:\\`,
		`(?:[a-z]+:)?(?:/[a-z0-9_.-]+){2,}/?$`,
		`\([&|]\(`, // a filter of LDAP
		`\$(?:[A-Z_][A-Z_0-9]*|[a-z]+(?:[_$][a-z]+)+|\d|\{\w+\}|\(.*)$|%\(\w+\)s$`,
		"`[a-z]+(?: |$)", // a command of the shell
		`(?:file|pkg|cmd|test|user|service)\.[a-z_]+$`,
		`(?:files|compat|release|version|origin) `,
		`(?:ssh-|ecdsa-|sk-)\S+ AAAA|AAAA[BCE][23]`,
		`-----BEGIN (?:CERTIFICATE|(?:RSA |PGP )?PUBLIC KEY|PGP MESSAGE|DH PARAMETERS)`,
	}, "|") + `)`)

	// location matches a URL, a path, an address, or the name of a host, a file or a variable.
	location = memo.Regexp(`^(?:[a-z][a-z0-9+]*://\S*|/[\w.-]*/?|(?:[a-z0-9_.-]+/)+[a-z0-9_.*-]*|(?:[a-z0-9_.+-]+@)?(?:[a-z0-9_*-]+\.)+[a-z]{2,}(?::\d+)?` +
		`|\d+(?:\.\d+){1,3}(?:[/:]\d+)?|[0-9a-f:]*::[0-9a-f:]*(?:/\d+)?|[a-z]{3,}@[A-Za-z][\w.-]*|[A-Z]+(?:_[A-Z]+)+|(?i:(?:cn|ou|dc|uid)=.*))$`)
	// shortWord matches such as ldap, Basic, SHA256 and 3600s.
	shortWord = memo.Regexp(`^(?:[A-Z]?[a-z]{1,8}|[A-Z]{1,8}|(?:[a-z]{0,4}|[A-Z]{1,4})\d{1,5}[a-zKMG]?)$`)
)

// hides reports whether a value that has this place is secret as a whole.
func (s setting) hides(text string) bool {
	text = strings.TrimSpace(text)
	switch {
	case s.suspicion == harmless, s.suspicion == ordinary && !looksRandom(text) && !looksLikePassword(text):
		return false
	case text == "", isSwitch(text), isLabel(text), reference().MatchString(text):
		return false
	}
	return s.suspicion != possible || !readsAsSetting(text)
}

func isSwitch(text string) bool { return switches.has(strings.ToLower(text)) }

// readsAsSetting reports whether text is a location, a short word or two, or a sentence.
func readsAsSetting(text string) bool {
	if location().MatchString(text) {
		return true
	}
	if fields := strings.Fields(text); len(fields) > 1 {
		return !slices.ContainsFunc(fields, func(field string) bool { return isMixed(field) && !readsAsSetting(field) })
	}
	parts := strings.FieldsFunc(text, func(r rune) bool { return r == '-' || r == '_' || r == ',' })
	return len(parts) <= 2 && !slices.ContainsFunc(parts, func(part string) bool { return !shortWord().MatchString(part) })
}

// isMixed reports whether text has both letters and digits.
func isMixed(text string) bool {
	return strings.ContainsFunc(text, unicode.IsLetter) && strings.ContainsFunc(text, unicode.IsDigit)
}

func isWord(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
}

// mixture is how the characters of a text vary.
type mixture struct {
	hasAll  bool // of capitals, small letters and digits
	changes int  // from one of those to another, but for a capital before small letters, which is how words are joined
	marks   string
}

func mixtureOf(text string) (m mixture) {
	const capital, small, digit = 1, 2, 4
	var seen, previous int
	for _, r := range text {
		class := 0
		switch {
		case 'A' <= r && r <= 'Z':
			class = capital
		case 'a' <= r && r <= 'z':
			class = small
		case '0' <= r && r <= '9':
			class = digit
		case r <= ' ':
			return mixture{}
		case !strings.ContainsRune(m.marks, r):
			m.marks += string(r)
		}
		if class != previous && class != 0 && previous != 0 && (previous != capital || class != small) {
			m.changes++
		}
		seen, previous = seen|class, class
	}
	m.hasAll = seen == capital|small|digit
	return m
}

const shortestRandom = 20

// looksRandom reports whether text is like a generated password or key: one long word in which capitals,
// small letters and digits keep changing places. Checksums and IDs in hex are not.
func looksRandom(text string) bool {
	const longest = 200
	if len(text) < shortestRandom || len(text) > longest || !strings.ContainsAny(text, digits) {
		return false
	}
	m := mixtureOf(text)
	return m.hasAll && strings.Trim(m.marks, "+/=_-") == "" && m.changes*10 >= len(text)*3
}

const (
	digits      = "0123456789"
	policyMarks = "!@#$%^&*?+~"
)

var commonPassword = memo.Regexp(`(?i)p[a4@]ssw|s3cr[e3]t|secret\d\d|changeme|letmein|qwerty|welcome\d`)

// looksLikePassword is looksRandom for a word that is shorter, or has the marks that people add to meet a policy, as Summer2024! has.
// Names such as TLSv1.2, X11Forwarding and Standard_D2s_v3 have other marks, or change places less often.
func looksLikePassword(text string) bool {
	const shortestPassword, longest = 8, 64
	if len(text) < shortestPassword || len(text) > longest || !strings.ContainsAny(text, digits) {
		return false
	}
	m := mixtureOf(text)
	switch {
	case m.changes > 0 && strings.Trim(m.marks, policyMarks) == "" && commonPassword().MatchString(text):
		return true
	case !m.hasAll || strings.Trim(m.marks, policyMarks) != "" || location().MatchString(text):
		return false
	case strings.ContainsAny(strings.TrimRight(text[1:], "*$?"), "!@#$&"):
		return true
	}
	return m.changes*10 >= len(text)*4
}

package secrets

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

func knowing(key, secret string) *Masker {
	pillar := &value.Dict{}
	pillar.Set(value.Str(key), value.Str(secret))
	m := New()
	m.Learn(pillar, NoPath)
	return m
}

func TestLooksSecret(t *testing.T) {
	for key, want := range map[string]bool{
		"password": true, "DB_PASSWD": true, "apiKey": true, "rootpw": true, "ssh-keys": true, "bind_pass": true, "auth": true,
		"proxy_pass": false, "ssh_key_type": false, "keyboard": false, "author": false, "port": false, "passive": false,
	} {
		if LooksSecret(key) != want {
			t.Errorf("%s: want %v", key, want)
		}
	}
}

func TestEverySpellingIsMasked(t *testing.T) {
	const secret = `hünter "two" it's a\b&c`
	encode := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	for _, spelling := range []string{
		secret,
		strings.ToUpper("h") + secret[1:],
		`h\u00fcnter \"two\" it's a\\b&c`,
		`h\u00fcnter \"two\" it\u0027s a\\b\u0026c`,
		`h\xfcnter "two" it\'s a\\b&c`,
		`h\\xc3\\xbcnter "two" it''s a\\\\b&c`,
		"hünter \"two\"\n    it's a\\b&c",
		`h%C3%BCnter%20%22two%22%20it%27s%20a%5Cb%26c`,
		`hünter &#34;two&#34; it&#39;s a\b&amp;c`,
		encode(secret), encode("u:" + secret), encode("user" + secret + "\n"),
	} {
		got := knowing("password", secret).Mask("<" + spelling + ">")
		if rest := strings.ReplaceAll(got, "[secret password]", ""); len(rest) > 14 || rest == got {
			t.Errorf("%s became %s", spelling, got)
		}
	}
}

func TestMask(t *testing.T) {
	const key = "a\n-----BEGIN RSA PRIVATE KEY-----\nMIIE\n-----END RSA PRIVATE KEY-----\nb"
	for _, c := range []struct{ secret, text, want string }{
		{"root", "root rooted chroot root.", "[secret pw] rooted chroot [secret pw]."},
		{"yes", "yes", "yes"},
		{"*81F5E21E.x", "no anchor &81F5E21E", "no anchor &[secret pw]"},
		{"one\ntwo\n", "+  two", "+  [secret pw]"},
		{"first line\nAbc=\n", "Abc=", "[secret pw]"},
		{"first line\nsecond line\n", "+  second line", "+  [secret pw]"},
		{"", key, "a\n" + strings.Repeat("[secret private key]\n", 3) + "b"},
		{"", "-----BEGIN PUBLIC KEY-----\nMIIE", "-----BEGIN PUBLIC KEY-----\nMIIE"},
	} {
		if got := knowing("pw", c.secret).Mask(c.text); got != c.want {
			t.Errorf("%q became %q, want %q", c.text, got, c.want)
		}
	}
}

func TestSecretsAsTheyAreWritten(t *testing.T) {
	for text, harmless := range map[string]string{
		"password: *hunter2":                                      "password",
		"password:hunter2":                                        "password",
		"password: a{%hunter2":                                    "password",
		"key: |\n  first\nhunter2\nb: c":                          "b: c",
		"url: pg://app:hunter2@db/x":                              "@db/x",
		"token: {{ 'other' if id == 'web1' else 'hunter2' }}":     "web1",
		"token: {{ salt['pillar.get']('app:token', 'hunter2') }}": "['pillar.get']('app:token'",
		"token: {{ given | default('hunter2') }}":                 "given",
		"{% set pw = {'web1': 'hunter2'} %}":                      "web1",
	} {
		m := New()
		m.LearnText(&source.File{Text: text})
		if got := m.Mask(text + "\nno alias 'hunter2'"); strings.Contains(got, "hunter2") || !strings.Contains(got, harmless) {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestPasswordInAURL(t *testing.T) {
	got := knowing("url", "pg://app:hunter%402@db/x").Mask("pg://app:hunter%402@db/x hunter@2")
	if want := "pg://app:[secret password in url]@db/x [secret password in url]"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestInHiddenContents(t *testing.T) {
	file := &source.File{Text: `a:
  file.managed:
    - contents: |
        one
{% if two %}
        - three: 3
{% endif %}
    - show_changes: False
    - mode: 600
b:
  file.managed:
    - contents: four
`}
	for line := 1; line <= 12; line++ {
		if want := 3 <= line && line <= 7; InHiddenContents(file, line) != want {
			t.Errorf("line %d: want %v", line, want)
		}
	}
}

func TestSecretsOfAFileThatDoesNotLoad(t *testing.T) {
	file := &source.File{Text: "db:\n  passwords:\n    app: \"alpha-one\n  host: db1\n  x: {user: ann, token: beta-two}\n"}
	m := New()
	m.LearnFailure(source.Errorf(file.At(0), "broken"))
	want := "db:\n  passwords:\n    app: \"[secret passwords]\n  host: db1\n  x: {user: ann, token: [secret token]}\n"
	if got := m.Mask(file.Text); got != want {
		t.Errorf("got\n%s", got)
	}
}

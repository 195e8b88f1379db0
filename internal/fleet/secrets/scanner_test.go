package secrets

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/source"
)

// Each text is read with nothing learnt. What is marked LEAK must go, and what is marked keep must stay.
var revealing = []string{
	"password: LEAK1", "  - password: LEAK one # keep", "password: 'LEAK''s'", `password: "LEAK\"LEAK"`, `password: "LEAK"LEAK`, "password: *LEAK", "password: !LEAK1",
	"password:LEAK1", "password: [LEAK1", "password: {LEAK1}LEAK", "# password = LEAK1", "db.password=LEAK1", "rootpw\tLEAK", "requirepass LEAK",
	"password = LEAK1\r\nuser = keep\r\n", "masterauth \"LEAK\"", "rocommunity LEAK keep.example.com", "machine keep login keep password LEAK1x2",
	"smtp: {user: keep, password: LEAK, host: keep}", "passwords: {ann: LEAK, bob: [LEAK]}", "passwords:\n  ann: LEAK\n  bob:\n    - LEAK\nport: keep",
	"secret: >-\n  LEAK\n  LEAK\nport: keep", "credentials:\n  user: keep\n  pass: LEAK", "key: LEAKabc123xyz",
	`{"user":"keep","api_key":"LEAK"}`, `"{\"token\": \"LEAK\", \"a\": \"keep\"}"`, "{u'password': u'LEAK', u'user': u'keep'}", "$conf['password'] = 'LEAK';",
	"'secret' => 'LEAK',", "define('DB_PASSWORD', 'LEAK');", "<password>LEAK</password><a>keep</a>", `<property name="password" value="LEAK"/>`, `<user name="keep" password="LEAK"/>`,
	"- DB_PASSWORD=LEAK", "export API_TOKEN=LEAK", "PGPASSWORD=LEAK psql keep", `Environment="A=keep" "SECRET_KEY=LEAK"`, "-Ddb.password=LEAK -Dkeep=1",
	"- name: DB_PASSWORD\n  value: LEAK\n- name: HOST\n  value: keep", "- {name: DB_PASSWORD, value: LEAK}", "//keep.example.com/:_authToken=LEAK",
	"Server=keep;User Id=sa;Pwd=LEAK;Database=keep", "jdbc:mysql://keep/app?password=LEAK&user=keep", "host=keep password=LEAK dbname=keep", "AccountName=keep;AccountKey=LEAK==;",
	"postgres://keep:LEAK/LEAK@keep/app", "amqp://keep:LEAK@LEAK@keep:5672", "redis://:LEAK@keep", "mongodb://a:LEAK@keep,mongodb://b:LEAK@keep", "keep:LEAK@tcp(keep:3306)/app",
	"https://LEAK0123456789abcdef@keep.example.com/a.git", "https://keep.example.com/?access_token=LEAK&keep=1", "https://keep.example.com/a?sv=1&sig=LEAK0123456789",
	"https://hooks.slack.com/services/T0/B0/LEAK", "https://discord.com/api/webhooks/1/LEAK", "keep:5432:keep:keep:LEAK",
	"keep:$6$LEAK$LEAK1234:", "keep:$2y$10$LEAKLEAK", "keep:$apr1$LEAK$LEAK12", "{SSHA}LEAKLEAK1234", "ghp_LEAK01234567890", "glpat-LEAK0123456789", "xoxb-1-2-LEAK01234", "AKIALEAK012345678901",
	"eyJLEAKLEAKLEAK.eyJLEAK.LEAK", "curl -H 'Authorization: Bearer LEAK1234' keep", "Authorization: Basic LEAK1234==",
	"mysql -ukeep -pLEAK keep", "mysqldump -p'LEAK LEAK' keep", "app --password LEAK --user keep", "app --token=LEAK keep", "keytool -storepass LEAK keep", "sshpass -p LEAK ssh keep",
	"curl -u keep:LEAK keep", "redis-cli -a LEAK keep", "ldapadd -D keep -w LEAK", "echo 'keep:LEAK' | chpasswd", "htpasswd -bc keep keep LEAK", "openssl rsa -passin pass:LEAK keep",
	"CREATE USER keep IDENTIFIED BY 'LEAK'", "ALTER ROLE keep PASSWORD 'LEAK';", "rabbitmqctl add_user keep LEAK", "stats auth keep:LEAK", "keep : PSK \"LEAK\"",
	"password: LEAK-{{ keep }}", "password: {{ keep }}LEAK", "password: {% if keep %}LEAK{% else %}LEAK{% endif %}", "url: pg://{{ keep }}:LEAK@{{ keep }}/app",
	`smtp: {password: LEAK, host: "{{ keep }}"}`, "password: {{ 'LEAK' if id == 'keep' else 'LEAK' }}", "password: {{ salt['keep.get']('keep', 'LEAK') }}",
	"a: {{ salt['pillar.get']('keep:password', 'LEAK') }}", "a: {{ keep.password | default('LEAK') }}", "a: {{ keep.token or 'LEAK' }}", "{% if password == 'LEAK' %}",
	"{% set db_password = 'LEAK' %}", "{%- set a = {'user': 'keep', 'password': 'LEAK'} -%}", "{% set a = {\n  'keep': {\n    'secret': 'LEAK',\n  },\n} %}",
	"{{ keep(user='keep', password='LEAK') }}", "{% do a.update({'token': 'LEAK'}) %}", "{% set url = 'pg://keep:LEAK@keep' %}", "{{ salt['shadow.gen_password']('LEAK') }}",
	"password: {{ salt['grains.filter_by']({'keep': 'LEAK', 'b': 'LEAK'}, grain='keep') }}", "{% set a = {'keep': 'LEAK1abc'} %}\npassword: {{ a[grains.id] }}",
	"{% set password = 'LEAK' | keep(", "{% set password %}LEAK{% endset %}", "{# password: LEAK #}", "password: a{{LEAK1abc}}b", "machine keep login keep password LEAK", "secret_key_base: LEAK",
	"echo LEAK | kinit keep", "net ads join -U keep%LEAK", "chpasswd <<< keep:LEAK", "net user keep LEAK /add", "ConvertTo-SecureString 'LEAK' -keep", "vault login LEAK",
	"echo LEAK > /etc/keep/password", "snmpwalk -v2c -c LEAK keep", "user keep insecure-password LEAK", "user keep on >LEAK ~*", "keep:{PLAIN}LEAK", `{default_pass, <<"LEAK">>}`,
	"SetEnv DB_PASSWORD LEAK", "fastcgi_param API_TOKEN LEAK;", "neighbor keep password LEAK", "relay: keep:LEAK1abc@smtp.keep.com:587", "password_db: LEAKabc123", "db_psw: LEAK",
	"<name>db.password</name>\n<value>LEAK</value>", "<password>\n  LEAK\n</password>", `<entry key="db.password">LEAK</entry>`,
	"keep\nLEAKx8Kp2mN4vB7wE9rT5yU3iO6aS1dF0\n", "LS0tLS1CRUdJTiBQUklWQVRFIEtFWS0tLS0tLEAK",
}

func TestSecretsThatTextShows(t *testing.T) {
	for _, text := range revealing {
		got := New().Mask(text)
		if strings.Contains(got, "LEAK") || strings.Count(got, "keep") < strings.Count(text, "keep") {
			t.Errorf("%q became %q", text, got)
		}
		if again := New().Mask(got); again != got {
			t.Errorf("%q became %q, and then %q", text, got, again)
		}
	}
}

func TestWhatStaysReadable(t *testing.T) {
	for _, text := range []string{
		"server_key_exists (file.exists)", "root_password (mysql_user.present)", "{% set key = '/ceph/' + cluster %}",
		"num_tokens: 256", "secret_shares: 5", "key_buffer: 256M", "proxy_cache_key $host$uri;", "password [success=1 default=ignore] pam_unix.so", "pattern: ^password=.*", "TOKEN=`cat /etc/t`",
		"PasswordAuthentication no", "PermitRootLogin prohibit-password", "password_file: /etc/app/password", "ssl_certificate_key /etc/ssl/a.key;", "token_ttl: 3600",
		"private_ip: 10.0.0.5", "auth:\n  method: file\n  user: postgres\n  backend: ldap", "auth: ldap", "key: name", "public_key: Zr8mK4wN0bYc6HdJ9sF3gUe5AoP7iVx2",
		"passwd: files systemd", "password requisite pam_unix.so sha512", "ann ALL=(ALL) NOPASSWD: ALL", "proxy_pass http://app;", "server_tokens off;", "Pin-Priority: 900", "Pin: release a=stable",
		"# The password is stored in a file.", "# Password: the one that you chose", "password = ${DB_PASSWORD}", "token = read_token()", "password: {{ pillar.db.password }}",
		"ssh-keys:\n  test.nop:\n    - require:\n      - service: openssh-server-1", "root-password: {cmd.run: [name: rotate-now-please]}", "/etc/passwd:\n  file.managed:\n    - mode: '0644'",
		"salt/passwords.sls:3:5: 'dict object' has no attribute 'password'", "pillar db:password changes", "argument password of state ann (user.present) changes",
		"http://app:8080/a@b", "git@example.com:a/b.git", "ssh://git@example.com/a", "mysql -p -u app", "mkdir -p /srv/a", "return 301 /$1$2/library/index.html;",
		"source_hash: sha256=9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08", "keys:\n  - ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIZr8mK4 ann@pc1",
		"key: |\n  -----BEGIN PGP PUBLIC KEY BLOCK-----\n  mQINBFWBfCIBEADf6lnsY9v4rf\n  -----END PGP PUBLIC KEY BLOCK-----",
		"password: {{ salt['vault.read_secret']('secret/db', 'field') }}", "{% set password = salt['pillar.get'](('users:' ~ name), '') %}", "{{ 'md5' if password else 'trust' }}", "{% for key, value in a.items() %}{{ key }} = {{ value }}",
	} {
		if got := New().Mask(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestPasswordsUnderAnyName(t *testing.T) {
	for _, text := range []string{"Zq3w8Kp2", "Summer2024!", "xK9#mP2q", "S3cr3tP4ss", "changeme123", "Password1", "kT9!mP2#xL8@vR4^nW7&q"} {
		if !(setting{}).hides(text) {
			t.Errorf("%q shows", text)
		}
	}
	for _, text := range []string{"X11Forwarding", "TLSv1.2", "Standard_D2s_v3", "PowerEdgeR740xd", "WinServer2019R2", "enp0s31f6", "Ubuntu2204", "TLSv1+HIGH", "ann@Laptop2", "3DES+SHA256", "%Y%m%dT00"} {
		if (setting{}).hides(text) {
			t.Errorf("%q is masked", text)
		}
	}
}

func TestMaskingKeepsEveryLine(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		var text string
		for range 1 + random.IntN(4) {
			piece := revealing[random.IntN(len(revealing))]
			from := random.IntN(2) * random.IntN(len(piece))
			text += piece[from:from+1+random.IntN(len(piece)-from)] + []string{"", "\n", " ", "\n  ", "\x01", "é"}[random.IntN(6)]
		}
		m := New()
		m.LearnText(&source.File{Text: text})
		if got := m.Mask(text); strings.Count(got, "\n") != strings.Count(text, "\n") {
			t.Fatalf("%q became %q", text, got)
		}
	}
}

func BenchmarkMask(b *testing.B) {
	text := strings.Repeat(strings.Repeat("worker_connections 768; # as many as are needed\n", 19)+"password = hunter2hunter2\n", 100)
	m := knowing("password", "hunter2hunter2")
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		m.Mask(text)
	}
}

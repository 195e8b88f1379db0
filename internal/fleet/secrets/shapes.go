package secrets

import (
	"regexp"
	"strings"

	"github.com/saltrender/saltrender/internal/support/memo"
)

// shape is a form in which a secret can be known, under any name or none.
type shape struct {
	name string
	// hints are in lower case, and two bytes or more. The pattern is tried only on a line that has one.
	hints   []string
	pattern func() *regexp.Regexp // each group that takes part is a secret
	// suspicion is certain unless the pattern also fits ordinary text.
	suspicion suspicion
}

const (
	// argument is a word of a shell command, or a string of SQL.
	argument = `(?:\\?'([^']+?)\\?'|\\?"([^"]+?)\\?"|([^\s'"\\;|-][^\s'"]*))`
	// sameCommand is the text up to a later flag of one command.
	sameCommand = `\b[^|;&]*?\s`
)

func shapeOf(name, hints string, s suspicion, expressions ...string) shape {
	return shape{name, strings.Split(hints, "|"), memo.Regexp(strings.Join(expressions, "|")), s}
}

var shapes = []shape{
	shapeOf("password hash", "$1$|$2a$|$2b$|$2y$|$5$|$6$|$7$|y$|$apr1$|$argon2|$scrypt$|pbkdf2|scram-sha-", certain,
		`((?:\$(?:[1567]|2[aby]|g?y|apr1|argon2\w+|scrypt|pbkdf2[\w-]*)|pbkdf2_sha\d+|SCRAM-SHA-\d+)\$[\w./+=,:-]*\$[\w./+=,:$-]{3,}[\w./=])`, `(grub\.pbkdf2\.[\w.]{20,})`),
	shapeOf("password hash", "sha}|md5}|crypt}|256}|512}", certain, `(?i)(\{(?:S?SHA\d*|S?MD5|[\w-]*CRYPT|PBKDF2[\w-]*)\}[\w./+=$-]{8,})`),
	shapeOf("password hash", "*0|*1|*2|*3|*4|*5|*6|*7|*8|*9|*a|*b|*c|*d|*e|*f|md5", certain, `(\*[0-9A-F]{40})\b`, `\b(md5[0-9a-f]{32})\b`),
	shapeOf("token", "ghp_|gho_|ghs_|ghu_|ghr_|github_pat_|glpat-|glrt-|gldt-|glsa_|xox|xapp-|_live_|sk_test_|whsec_|sk-|hvs.|hvb.|npm_|pypi-|dop_v1_|dckr_pat_|tskey-|shpat_|age-secret-key-", possible,
		`\b((?:gh[posur]_|github_pat_|gl(?:pat|rt|dt)-|glsa_|xox[abeprs]-|xapp-|[sr]k_(?:live|test)_|whsec_|hv[sb]\.|dop_v1_|dckr_pat_|tskey-|shpat_|AGE-SECRET-KEY-)[\w-]{8,})`,
		`\b((?:npm_\w{30}|(?:pypi-Ag|sk-)[\w-]{30})[\w-]*)`),
	shapeOf("token", "akia|asia|aiza|sg.|eyj", certain,
		`\b(A[KS]IA[A-Z0-9]{16}|AIza[\w-]{30,}|SG\.[\w-]{16,}\.[\w-]{16,}|eyJ[\w-]{8,}\.[\w-]{2,}\.[\w-]*)`),
	shapeOf("token", "bearer |basic |token ", possible, `\b(?:[Bb]earer|Basic|Token) +([\w.~+/=-]*[\dA-Z][\w.~+/=-]{2,})`),
	shapeOf("webhook", "hook|api.telegram.org/bot|hc-ping.com/", certain,
		`(?:hooks\.slack\.com/\w+/|discord(?:app)?\.com/api/webhooks/|office\.com/webhook\w*/|hooks\.zapier\.com/hooks/|api\.telegram\.org/bot|hc-ping\.com/)([\w/@:-]+)`,
		`://\S+hooks?/(\w{20,})`),
	// What follows the colon is a port if it is a number.
	shapeOf("password", "://", certain, `://[^\s/:@]*:(\d+|\d*[^\s\d/]\S*?)@[\w.:%\[\]${}\x01-]*(?:[/?,;)<\s"'\\]|$)`),
	shapeOf("token", "://", possible, `://([\w-]*\d[\w-]*)(?::|:x-oauth-basic)?@`),
	shapeOf("password", "@tcp(|@unix(|jdbc:oracle:", certain, `\w:(\S+)@(?:tcp|unix)\(`, `jdbc:oracle:\w+:\w+/(\S+)@`),
	shapeOf("password", "mysql|mariadb", certain, `\b(?:mysql|mariadb)[\w-]*`+sameCommand+`-p`+argument),
	shapeOf("password", "sshpass|login |mongo|useradd|usermod|redis-cli|ldap|ipmitool|sqlcmd", certain,
		`\b(?:sshpass|(?:docker|podman|az) login|mongo(?:sh|dump|restore)?|useradd|usermod)`+sameCommand+`-p ?`+argument,
		`\bredis-cli`+sameCommand+`-a `+argument, `\bldap[a-z]+`+sameCommand+`-w ?`+argument, `\b(?:ipmitool|sqlcmd)`+sameCommand+`-P ?`+argument),
	shapeOf("password", "curl|stats auth|smbclient", certain,
		`(?:\bcurl`+sameCommand+`(?:-u|--user|--proxy-user)[ =]?|stats auth +)['"]?[^\s:'"]*:([^\s'"]+)`, `\bsmbclient`+sameCommand+`-U ?['"]?[^\s%]+%([^\s'"]+)`),
	shapeOf("password", "passwd|pass:|rabbitmqctl|--password-stdin", certain,
		`[^\s:'"]+:([^\s'"]+)['"]? *\| *(?:sudo )?chpasswd`, `\becho +(?:-n +)?`+argument+` *\|[^|]*(?:passwd --stdin|--password-stdin)`,
		`\bhtpasswd +-\w*b\w* +\S+ +\S+ +`+argument, `-pass\w* +['"]?pass:([^\s'"]+)`, `\brabbitmqctl +(?:add_user|change_password) +\S+ +`+argument),
	shapeOf("password", "identified |password(", certain, `(?i)\b(?:IDENTIFIED +(?:WITH +\S+ +)?(?:BY|AS) +(?:PASSWORD +)?|PASSWORD\()\\?['"](.+?)\\?['"]`),
	shapeOf("password", "createuser ", certain, `\bcreateUser +\S+ +(?:MD5|SHA\S*) +`+argument+`(?: +(?:AES|DES)\S* +`+argument+`)?`),
	shapeOf("password", "login ", certain, `\b(?:machine \S+|default) +login \S+ +password +`+argument),
	shapeOf("password", "kinit|realm |adcli |smbpasswd|cryptsetup|sudo -s", certain,
		`\b(?:echo|printf) +(?:-[ne]+ +)?`+argument+` *\| *(?:kinit|realm|adcli|smbpasswd|cryptsetup|sudo -S)\b`),
	shapeOf("password", "chpasswd|/pass|/secret|/token", certain,
		`\bchpasswd *<<< *['"]?[^\s:'"]+:([^\s'"]+)`, `\becho +(?:-n +)?`+argument+` *> *\S*/(?:pass(?:word)?|secret|token)(?:\.txt)?(?:[\s'"]|$)`),
	shapeOf("password", "net ads|net rpc|net user|securestring", certain,
		`\bnet (?:ads|rpc)`+sameCommand+`-U ?['"]?[^\s%]+%([^\s'"]+)`, `\bnet user +\S+ +([^\s/'"]+)`, `ConvertTo-SecureString +(?:-String +)?`+argument),
	shapeOf("password", "ipa-|unzip |openssl |snmp", certain,
		`\bipa-client-install`+sameCommand+`-w `+argument, `\bunzip`+sameCommand+`-P `+argument, `\bopenssl enc`+sameCommand+`-k `+argument,
		`\bsnmp(?:walk|get|bulk\w+)`+sameCommand+`-c `+argument, `\bsnmp-server community +(\S+)`),
	shapeOf("token", "vault login| attach |runner register", certain,
		`\b(?:vault login|(?:pro|ua) attach) +`+argument, `\bgitlab-runner register`+sameCommand+`-r `+argument),
	// Lines of the configuration of HAProxy, Dovecot, Net-SNMP, Redis and RabbitMQ.
	shapeOf("password", "insecure-password|{plain}|com2sec| on |<<\"", certain,
		`\binsecure-password +(\S+)`, `\{PLAIN\}([^\s:'"]+)`, `^\s*com2sec6? +\S+ +\S+ +(\S+)`, `^user \S+ on (?:\S+ )*>(\S+)`, `pass(?:word)?, *<<"(.*?)">>`),
	// A login without a scheme, as a relay or a proxy has it.
	shapeOf("password", "@smtp|@mail|@proxy|@relay|@1", possible, `(?:^|[\s'"=])[a-z][\w.-]*:([^\s:@/'"]*\d[^\s:@/'"]*)@(?:[\w-]+\.)+\w+(?::\d+)?(?:[\s'"]|$)`),
	shapeOf("private key", "ls0tls1crudjti", certain, `(LS0tLS1CRUdJTiB(?:QUklWQVRF|SU0EgUFJJVkFURS|FQyBQUklWQVRF|PUEVOU1NIIFBSSVZBVEU|FTkNSWVBURUQ)[\w+/=]+)`),
	// A line of .pgpass.
	shapeOf("password", ":5432:|:6432:|:*:", certain, `(?:^|[\s'"])[\w.*\x01-]+:(?:[56]432|\*):[\w*\x01-]+:[\w*\x01-]+:([^\s'"]+)`),
}

func (s *scanner) findShape(form *shape, start, end int) {
	for _, groups := range form.pattern().FindAllStringSubmatchIndex(s.text[start:end], -1) {
		for i := 2; i < len(groups); i += 2 {
			if groups[i] >= 0 {
				s.judge(start+groups[i], start+groups[i+1], setting{name: form.name, suspicion: form.suspicion})
			}
		}
	}
}

// readBlocks takes each PEM or PGP block that holds a private key, and blanks the others, which are public or encrypted.
// A private key that is cut short runs to the end of the text.
func (s *scanner) readBlocks() {
	const begin, end, dashes = "-----BEGIN ", "-----END ", "-----"
	var public [][2]int
	for rest := s.text; ; {
		before, after, found := strings.Cut(rest, begin)
		if !found {
			break
		}
		start := len(s.text) - len(rest) + len(before)
		kind, body, _ := strings.Cut(after, dashes)
		body, closing, closed := strings.Cut(body, end)
		_, next, _ := strings.Cut(closing, dashes)
		switch {
		case strings.Contains(kind, "PRIVATE KEY") || strings.Contains(kind, "OpenVPN"):
			s.add(start, len(s.text)-len(next), "private key")
		case closed && !strings.Contains(body, begin) && !strings.Contains(kind, "SIGNED"):
			public = append(public, [2]int{start, len(s.text) - len(next)})
		default:
			next = after
		}
		rest = next
	}
	s.blank(public)
}

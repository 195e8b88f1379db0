package saltfn

import "github.com/saltrender/saltrender/internal/python/value"

// setting is one of the config module's own defaults: a scalar, a list of words or a map.
type setting struct {
	name   string
	scalar value.Value
	words  []string
	nested []setting
}

const imagesFolder = value.Str("/srv/salt-images")

var (
	commonSettings = []setting{
		{name: "mongo.db", scalar: value.Str("salt")},
		{name: "mongo.password", scalar: value.Str("")},
		{name: "mongo.port", scalar: value.Int(27017)},
		{name: "mongo.user", scalar: value.Str("")},
		{name: "redis.db", scalar: value.Str("0")},
		{name: "redis.host", scalar: value.Str("salt")},
		{name: "redis.port", scalar: value.Int(6379)},
		{name: "test.foo", scalar: value.Str("unconfigured")},
		{name: "ca.cert_base_path", scalar: value.Str("/etc/pki")},
		{name: "solr.cores"},
		{name: "solr.host", scalar: value.Str("localhost")},
		{name: "solr.port", scalar: value.Str("8983")},
		{name: "solr.baseurl", scalar: value.Str("/solr")},
		{name: "solr.type", scalar: value.Str("master")},
		{name: "solr.request_timeout", scalar: value.NoneType{}},
		{name: "solr.init_script", scalar: value.Str("/etc/rc.d/solr")},
		{name: "solr.dih.import_options", nested: []setting{
			{name: "clean", scalar: value.Bool(false)}, {name: "optimize", scalar: value.Bool(true)},
			{name: "commit", scalar: value.Bool(true)}, {name: "verbose", scalar: value.Bool(false)},
		}},
		{name: "solr.backup_path", scalar: value.NoneType{}},
		{name: "solr.num_backups", scalar: value.Int(1)},
		{name: "poudriere.config", scalar: value.Str("/usr/local/etc/poudriere.conf")},
		{name: "poudriere.config_dir", scalar: value.Str("/usr/local/etc/poudriere.d")},
		{name: "ldap.uri", scalar: value.Str("")},
		{name: "ldap.server", scalar: value.Str("localhost")},
		{name: "ldap.port", scalar: value.Str("389")},
		{name: "ldap.tls", scalar: value.Bool(false)},
		{name: "ldap.no_verify", scalar: value.Bool(false)},
		{name: "ldap.anonymous", scalar: value.Bool(true)},
		{name: "ldap.scope", scalar: value.Int(2)},
		{name: "ldap.attrs", scalar: value.NoneType{}},
		{name: "ldap.binddn", scalar: value.Str("")},
		{name: "ldap.bindpw", scalar: value.Str("")},
		{name: "hosts.file", scalar: value.Str("/etc/hosts")},
		{name: "aliases.file", scalar: value.Str("/etc/aliases")},
	}
	flatVirtSettings = []setting{
		{name: "mongo.host", scalar: value.Str("salt")},
		{name: "virt.images", scalar: imagesFolder},
		{name: "virt.tunnel", scalar: value.Bool(false)},
	}
	nestedVirtSettings = []setting{
		{name: "virt", nested: []setting{{name: "tunnel", scalar: value.Bool(false)}, {name: "images", scalar: imagesFolder}}},
	}
	dockerSettings = []setting{
		{name: "docker.exec_driver", scalar: value.Str("docker-exec")},
		{name: "docker.compare_container_networks", nested: []setting{
			{name: "static", words: []string{"Aliases", "Links", "IPAMConfig"}},
			{name: "automatic", words: []string{"IPAddress", "Gateway", "GlobalIPv6Address", "IPv6Gateway"}},
		}},
	}
)

// builtInSettings is the config module's own defaults.
func (m *Minion) builtInSettings() *value.Dict {
	if m.builtIn == nil {
		release := flatVirtSettings
		if m.Runtime.Functions.NestedVirtDefaults {
			release = nestedVirtSettings
		}
		var docker []setting
		if m.Runtime.Functions.DockerDefaults {
			docker = dockerSettings
		}
		m.builtIn = m.settingsOf(commonSettings, release, docker)
	}
	return m.builtIn
}

func (m *Minion) settingsOf(tables ...[]setting) *value.Dict {
	settings := m.Runtime.NewDict(value.Plain)
	for _, table := range tables {
		for _, s := range table {
			v := s.scalar
			switch text, isText := value.AsString(v); {
			case isText:
				v = m.literal(text)
			case s.nested != nil:
				v = m.settingsOf(s.nested)
			case v == nil:
				v = value.ListOf(s.words, m.literal)
			}
			settings.Set(m.literal(s.name), v)
		}
	}
	return settings
}

package catalogue

import (
	"path"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/pyre"
	"github.com/saltrender/saltrender/internal/support/memo"
)

const (
	extensionPrefix = "saltext-"
	// lastBeforeExtensions is the line after which modules began to move. One that went sooner was dropped.
	lastBeforeExtensions = "3006"
)

// extension is a published package that took over modules from Salt, with a glob for their names.
type extension struct{ name, modules string }

var extensions = [...]extension{
	{"acme", "acme"}, {"apache", "apache*"}, {"apcups", "apcups"}, {"azurerm", "azurearm*"}, {"boto3", "boto3_*"},
	{"btrfs", "btrfs"}, {"cassandra", "cassandra*"}, {"consul", "consul"}, {"dockermod", "docker*"}, {"dockermod", "moby*"},
	{"elasticsearch", "elasticsearch*"}, {"freezer", "freezer"}, {"github", "github"}, {"grafana", "grafana*"},
	{"haproxy", "haproxy"}, {"helm", "helm"}, {"influxdb", "influxdb*"}, {"kubernetes", "kubernetes"}, {"ldap", "ldap*"},
	{"mattermost", "mattermost"}, {"mongodb", "mongodb*"}, {"mysql", "mysql*"}, {"namecheap", "namecheap*"},
	{"openscap", "openscap"}, {"pagerduty", "pagerduty*"}, {"pushover", "pushover"}, {"rebootmgr", "rebootmgr"},
	{"redis", "redis"}, {"servicenow", "servicenow"}, {"snapper-state", "snapper"}, {"splunk", "splunk*"}, {"telegram", "telegram"},
	{"transactional-update", "transactional_update"}, {"vault", "vault*"}, {"virt", "virt"}, {"zabbix", "zabbix*"},
	{"zfs", "zfs"}, {"zfs", "zpool"}, {"zookeeper", "zk_concurrency"}, {"zookeeper", "zookeeper"},
}

// extensionWith is the package that now has a module, or empty.
func extensionWith(module string) string {
	for _, extension := range extensions {
		if pyre.Fnmatch(module, extension.modules) {
			return extensionPrefix + extension.name
		}
	}
	return ""
}

// packageName spells an extension as the table does. Python takes saltext.mysql and saltext_mysql for the same package.
func packageName(listed string) string {
	return strings.NewReplacer(".", "-", "_", "-").Replace(strings.ToLower(listed))
}

// isAdded reports whether a module comes from an extension or from the tree, which may also replace one of Salt's.
func (c *Catalogue) isAdded(kind Kind, module string) bool {
	return c.ownModules.Get(kind, c.readOwnModules)[module] || slices.ContainsFunc(c.extensions, func(listed string) bool {
		short, isPackage := strings.CutPrefix(packageName(listed), extensionPrefix)
		return pyre.Fnmatch(module, listed) || extensionWith(module) == extensionPrefix+short ||
			isPackage && strings.HasPrefix(packageName(module)+"-", short+"-")
	})
}

// hasUnknownExtension reports whether an extension is listed whose modules could have any names.
func (c *Catalogue) hasUnknownExtension() bool {
	return slices.ContainsFunc(c.extensions, func(listed string) bool {
		short, isPackage := strings.CutPrefix(packageName(listed), extensionPrefix)
		return isPackage && !slices.ContainsFunc(extensions[:], func(known extension) bool { return known.name == short })
	})
}

var (
	// virtualParts are the parts of a module's source in which it can name itself.
	virtualParts = memo.Regexp(`(?m)^\s*__virtual(?:name|_aliases)__\s*=.*|^def __virtual__\(.*(?:\n(?:[ \t#\r].*)?$)*`)
	quotedName   = memo.Regexp(`['"](\w+)['"]`)
)

// readOwnModules lists every name that a module in the tree's _states, _modules or the like may load under.
func (c *Catalogue) readOwnModules(kind Kind) map[string]bool {
	modules, folder := map[string]bool{}, "_"+string(kind)+"/"
	for _, env := range c.tree.Envs() {
		for _, name := range c.tree.Files(env, folder) {
			fileOrFolder, _, _ := strings.Cut(name[len(folder):], "/")
			modules[moduleOf(fileOrFolder)] = true
			if path.Ext(name) != ".py" {
				continue
			}
			// A file that cannot be read is still known by its name.
			if file, err := c.tree.Read(env, name); err == nil {
				for _, quoted := range quotedName().FindAllStringSubmatch(strings.Join(virtualParts().FindAllString(file.Text, -1), "\n"), -1) {
					modules[quoted[1]] = true
				}
			}
		}
	}
	return modules
}

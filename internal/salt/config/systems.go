package config

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
)

// system is one release of an operating system, as Salt's grains describe it.
type system struct {
	name, family, os, fullName, release, codename, kernel, systemd string
}

// systems starts with the default. Within a distribution, the first is the one that its bare name means.
var systems = []system{
	{"ubuntu-24.04", "Debian", "Ubuntu", "Ubuntu", "24.04", "noble", "6.8.0-31-generic", "255"},
	{"ubuntu-22.04", "Debian", "Ubuntu", "Ubuntu", "22.04", "jammy", "5.15.0-91-generic", "249"},
	{"ubuntu-20.04", "Debian", "Ubuntu", "Ubuntu", "20.04", "focal", "5.4.0-169-generic", "245"},
	{"ubuntu-18.04", "Debian", "Ubuntu", "Ubuntu", "18.04", "bionic", "4.15.0-213-generic", "237"},
	{"ubuntu-16.04", "Debian", "Ubuntu", "Ubuntu", "16.04", "xenial", "4.4.0-210-generic", "229"},
	{"debian-12", "Debian", "Debian", "Debian", "12", "bookworm", "6.1.0-18-amd64", "252"},
	{"debian-13", "Debian", "Debian", "Debian", "13", "trixie", "6.12.38+deb13-amd64", "257"},
	{"debian-11", "Debian", "Debian", "Debian", "11", "bullseye", "5.10.0-26-amd64", "247"},
	{"debian-10", "Debian", "Debian", "Debian", "10", "buster", "4.19.0-25-amd64", "241"},
	{"debian-9", "Debian", "Debian", "Debian", "9.13", "stretch", "4.9.0-19-amd64", "232"},
	{"rhel-9", "RedHat", "RedHat", "Red Hat Enterprise Linux", "9.4", "Plow", "5.14.0-427.el9.x86_64", "252"},
	{"rhel-8", "RedHat", "RedHat", "Red Hat Enterprise Linux", "8.10", "Ootpa", "4.18.0-553.el8.x86_64", "239"},
	{"rhel-7", "RedHat", "RedHat", "Red Hat Enterprise Linux Server", "7.9", "Maipo", "3.10.0-1160.el7.x86_64", "219"},
	{"rocky-9", "RedHat", "Rocky", "Rocky Linux", "9.4", "Blue Onyx", "5.14.0-427.el9.x86_64", "252"},
	{"rocky-8", "RedHat", "Rocky", "Rocky Linux", "8.10", "Green Obsidian", "4.18.0-553.el8.x86_64", "239"},
	{"almalinux-9", "RedHat", "AlmaLinux", "AlmaLinux", "9.4", "Seafoam Ocelot", "5.14.0-427.el9.x86_64", "252"},
	{"almalinux-8", "RedHat", "AlmaLinux", "AlmaLinux", "8.10", "Cerulean Leopard", "4.18.0-553.el8.x86_64", "239"},
	{"centos-7", "RedHat", "CentOS", "CentOS Linux", "7.9.2009", "CentOS Linux 7 (Core)", "3.10.0-1160.el7.x86_64", "219"},
	{"centos-stream-9", "RedHat", "CentOS Stream", "CentOS Stream", "9", "CentOS Stream 9", "5.14.0-427.el9.x86_64", "252"},
	{"amazon-2023", "RedHat", "Amazon", "Amazon Linux", "2023", "Amazon Linux 2023", "6.1.79-99.164.amzn2023.x86_64", "252"},
	{"amazon-2", "RedHat", "Amazon", "Amazon Linux", "2", "Amazon Linux 2", "5.10.210-201.852.amzn2.x86_64", "219"},
}

// SystemNames lists the built-in operating systems, the default first.
func SystemNames() []string {
	names := make([]string, len(systems))
	for i, s := range systems {
		names[i] = s.name
	}
	return names
}

// SystemGrains is the grains of a built-in operating system on a minion with this id.
// The name is one of SystemNames, a distribution alone, or a code name such as "jammy".
func SystemGrains(name, id string) (*value.Dict, error) {
	wanted := strings.ToLower(name)
	for _, s := range systems {
		if s.name == wanted || s.codename == wanted || strings.HasPrefix(s.name, wanted+"-") {
			return s.grains(id), nil
		}
	}
	return nil, fmt.Errorf("unknown operating system %q: choose one of %s", name, strings.Join(SystemNames(), ", "))
}

func (s system) grains(id string) *value.Dict {
	var version []int
	for part := range strings.SplitSeq(s.release, ".") {
		n, _ := strconv.Atoi(part)
		version = append(version, n)
	}
	finger, arch := strconv.Itoa(version[0]), "x86_64"
	if s.os == "Ubuntu" {
		finger = s.release
	}
	if s.family == "Debian" {
		arch = "amd64"
	}
	grains := mapOf(
		grain{"os", value.Str(s.os)},
		grain{"os_family", value.Str(s.family)},
		grain{"osfullname", value.Str(s.fullName)},
		grain{"osrelease", value.Str(s.release)},
		grain{"osrelease_info", numbers(version...)},
		grain{"osmajorrelease", value.Int(version[0])},
		grain{"osfinger", value.Str(s.fullName + "-" + finger)},
		grain{"oscodename", value.Str(s.codename)},
		grain{"osarch", value.Str(arch)},
		grain{"kernelrelease", value.Str(s.kernel)},
		grain{"systemd", mapOf(grain{"version", value.Str(s.systemd)})},
		grain{"lsb_distrib_id", value.Str(s.fullName)},
		grain{"lsb_distrib_release", value.Str(s.release)},
		grain{"lsb_distrib_codename", value.Str(s.codename)},
	)
	grains.Update(machineGrains(id))
	return grains
}

package config

import (
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
)

type grain struct {
	name  string
	value value.Value
}

func text(name, text string) grain { return grain{name, value.Str(text)} }

func texts(all ...string) *value.List {
	return value.ListOf(all, func(text string) value.Value { return value.Str(text) })
}

func mapOf(grains ...grain) *value.Dict {
	mapping := &value.Dict{}
	mapping.Reserve(len(grains))
	for _, g := range grains {
		mapping.Set(value.Str(g.name), g.value)
	}
	return mapping
}

// nameGrains is those of a host that is named as its minion is.
func nameGrains(id string) *value.Dict {
	host, domain, _ := strings.Cut(id, ".")
	return mapOf(text("host", host), text("nodename", host), text("localhost", host), text("domain", domain), text("fqdn", id))
}

// machineGrains describes a small virtual machine that runs the system.
func (s system) machineGrains(rt *value.Runtime, id string) *value.Dict {
	grains := mapOf(
		text("virtual", "kvm"),
		text("manufacturer", "QEMU"),
		text("productname", "Standard PC (Q35 + ICH9, 2009)"),
		text("serialnumber", "Not Specified"),
		text("biosversion", "1.16.3"),
		text("uuid", "00000000-0000-4000-8000-000000000001"),
		text("cpu_model", "QEMU Virtual CPU version 2.5+"),
		grain{"num_cpus", value.Int(2)},
		grain{"num_gpus", value.Int(0)},
		grain{"gpus", texts()},
		grain{"mem_total", value.Int(4096)},
		grain{"swap_total", value.Int(0)},
		grain{"locale_info", mapOf(text("defaultlanguage", "en_US"), text("defaultencoding", "UTF-8"), text("detectedencoding", "utf-8"), text("timezone", "UTC"))},
	)
	loopback, ethernet := "lo", "eth0"
	switch {
	case s.is("windows"):
		loopback, ethernet = "Software Loopback Interface 1", "Ethernet"
		grains.Update(mapOf(text("username", "SYSTEM"), text("shell", `C:\Windows\system32\cmd.exe`), text("path", `C:\Windows\system32;C:\Windows`),
			text("windowsdomain", "WORKGROUP"), text("windowsdomaintype", "Workgroup"), text("timezone", "(UTC) Coordinated Universal Time")))
	case s.is("freebsd"):
		loopback, ethernet = "lo0", "vtnet0"
		grains.Update(unixGrains(rt, "wheel", "vtbd0"))
	default:
		grains.Update(unixGrains(rt, "root", "vda"))
		grains.Set(value.Str("machine_id"), value.Str("00000000000040008000000000000001"))
	}
	if s.is("rhel", "rocky", "almalinux", "centos", "oracle", "fedora") {
		grains.Set(value.Str("selinux"), mapOf(grain{"enabled", value.Bool(true)}, text("enforced", "Enforcing")))
	}
	if rt.Functions.BootGrains {
		no := value.Bool(false)
		grains.Update(mapOf(grain{"efi", no}, grain{"efi-secure-boot", no}, grain{"transactional", no}))
	}
	grains.Update(networkGrains(id, loopback, ethernet))
	return grains
}

func unixGrains(rt *value.Runtime, group, disk string) *value.Dict {
	ssds := "SSDs"
	if rt.Functions.LowerCaseSSDs {
		ssds = "ssds"
	}
	return mapOf(
		text("username", "root"),
		text("groupname", group),
		grain{"uid", value.Int(0)},
		grain{"gid", value.Int(0)},
		text("shell", "/bin/sh"),
		text("path", "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"),
		grain{"disks", texts(disk)},
		grain{ssds, texts()},
		grain{"cpu_flags", texts("fpu", "lm", "sse", "sse2", "hypervisor")},
	)
}

// networkGrains has addresses that are reserved for documentation.
func networkGrains(id, loopback, ethernet string) *value.Dict {
	const address, address6, gateway, gateway6 = "192.0.2.10", "2001:db8::10", "192.0.2.1", "2001:db8::1"
	interfaces := func(onLoopback, onEthernet value.Value) *value.Dict {
		return mapOf(grain{loopback, onLoopback}, grain{ethernet, onEthernet})
	}
	return mapOf(
		grain{"ipv4", texts("127.0.0.1", address)},
		grain{"ipv6", texts("::1", address6)},
		grain{"fqdn_ip4", texts(address)},
		grain{"fqdn_ip6", texts(address6)},
		grain{"fqdns", texts(id)},
		grain{"ip_interfaces", interfaces(texts("127.0.0.1", "::1"), texts(address, address6))},
		grain{"ip4_interfaces", interfaces(texts("127.0.0.1"), texts(address))},
		grain{"ip6_interfaces", interfaces(texts("::1"), texts(address6))},
		grain{"hwaddr_interfaces", interfaces(value.Str("00:00:00:00:00:00"), value.Str("00:00:5e:00:53:10"))},
		grain{"ip_gw", value.Bool(true)},
		text("ip4_gw", gateway),
		text("ip6_gw", gateway6),
		grain{"dns", mapOf(grain{"nameservers", texts(gateway)}, grain{"ip4_nameservers", texts(gateway)}, grain{"ip6_nameservers", texts()},
			grain{"sortlist", texts()}, text("domain", ""), grain{"search", texts()}, grain{"options", texts()})},
	)
}

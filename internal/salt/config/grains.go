package config

import (
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
)

// DefaultID names a minion that nothing else names.
const DefaultID = "minion.example.com"

// VersionGrains names the grains that describe the Salt release, not the machine.
var VersionGrains = []string{"saltversion", "saltversioninfo", "pythonversion"}

// Grains is a private copy of a minion's grains: its id and the release's versions, under each layer in turn.
// Unless a layer names an operating system, the default one lies under them all.
func Grains(rt *value.Runtime, id string, layers ...*value.Dict) *value.Dict {
	grains := releaseGrains(rt, id)
	if !namesSystem(layers) {
		layers = append([]*value.Dict{systems[0].grains(id)}, layers...)
	}
	for _, layer := range layers {
		if layer.Len() > 0 {
			grains.Update(Import(rt, layer).(*value.Dict))
		}
	}
	if rt.Python.ByteStrings && rt.Rendering.UnicodeData {
		// Decoding builds the maps anew, which can change their hash order.
		return Import(rt, grains).(*value.Dict)
	}
	return grains
}

func namesSystem(layers []*value.Dict) bool {
	for _, layer := range layers {
		if layer.Get("os") != nil || layer.Get("os_family") != nil {
			return true
		}
	}
	return false
}

func releaseGrains(rt *value.Runtime, id string) *value.Dict {
	python := numbers(rt.Release.Python...)
	python.Append(rt.Native("final"), value.Int(0))
	grains := rt.NewDict(value.Plain)
	grains.Set(rt.Native("id"), rt.NativeIfASCII(id))
	for i, version := range []value.Value{rt.Native(rt.Release.Salt), numbers(rt.Release.SaltInfo...), python} {
		grains.Set(rt.Native(VersionGrains[i]), version)
	}
	return grains
}

func numbers(all ...int) *value.List {
	list := value.NewList()
	for _, n := range all {
		list.Append(value.Int(n))
	}
	return list
}

func texts(all ...string) *value.List {
	return value.ListOf(all, func(text string) value.Value { return value.Str(text) })
}

type grain struct {
	name  string
	value value.Value
}

func mapOf(grains ...grain) *value.Dict {
	mapping := &value.Dict{}
	for _, g := range grains {
		mapping.Set(value.Str(g.name), g.value)
	}
	return mapping
}

// machineGrains describes a small virtual machine, with addresses reserved for documentation.
func machineGrains(id string) *value.Dict {
	const address, address6 = "192.0.2.10", "2001:db8::10"
	host, domain, _ := strings.Cut(id, ".")
	return mapOf(
		grain{"host", value.Str(host)},
		grain{"nodename", value.Str(host)},
		grain{"localhost", value.Str(host)},
		grain{"domain", value.Str(domain)},
		grain{"fqdn", value.Str(id)},
		grain{"master", value.Str("salt")},
		grain{"kernel", value.Str("Linux")},
		grain{"init", value.Str("systemd")},
		grain{"virtual", value.Str("kvm")},
		grain{"cpuarch", value.Str("x86_64")},
		grain{"num_cpus", value.Int(2)},
		grain{"mem_total", value.Int(4096)},
		grain{"username", value.Str("root")},
		grain{"groupname", value.Str("root")},
		grain{"uid", value.Int(0)},
		grain{"gid", value.Int(0)},
		grain{"shell", value.Str("/bin/sh")},
		grain{"path", value.Str("/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin")},
		grain{"ipv4", texts("127.0.0.1", address)},
		grain{"ipv6", texts("::1", address6)},
		grain{"fqdn_ip4", texts(address)},
		grain{"fqdn_ip6", texts(address6)},
		grain{"ip_interfaces", mapOf(grain{"lo", texts("127.0.0.1", "::1")}, grain{"eth0", texts(address, address6)})},
		grain{"ip4_interfaces", mapOf(grain{"lo", texts("127.0.0.1")}, grain{"eth0", texts(address)})},
		grain{"ip6_interfaces", mapOf(grain{"lo", texts("::1")}, grain{"eth0", texts(address6)})},
	)
}

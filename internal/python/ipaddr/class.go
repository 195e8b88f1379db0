package ipaddr

import (
	"net/netip"
	"strings"
)

// Class is a purpose for which addresses are set aside.
type Class int

// The classes that Python's ipaddress can tell.
const (
	Private Class = iota
	Public
	LinkLocal
	Loopback
	Multicast
	Reserved
	SiteLocal
	Unspecified
)

const (
	alwaysPrivate = "0.0.0.0/8 10.0.0.0/8 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.2.0/24 192.168.0.0/16 " +
		"198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 240.0.0.0/4 192.0.0.0/29 192.0.0.170/31 " +
		"::/127 ::ffff:0:0/96 100::/64 2001::/23 2001:db8::/32 fc00::/7 fe80::/10"
	laterPrivate = "192.0.0.0/24 64:ff9b:1::/48 2002::/16 3fff::/20"
	laterPublic  = "192.0.0.9/32 192.0.0.10/32 2001:1::1/128 2001:1::2/128 2001:3::/32 2001:4:112::/48 2001:20::/27"
)

var classBlocks = [...]string{
	LinkLocal:   "169.254.0.0/16 fe80::/10",
	Loopback:    "127.0.0.0/8 ::1/128",
	Multicast:   "224.0.0.0/4 ff00::/8",
	Reserved:    "240.0.0.0/4 ::/3 4000::/2 8000::/2 c000::/3 e000::/4 f000::/5 f800::/6 fe00::/9",
	SiteLocal:   "fec0::/10",
	Unspecified: "0.0.0.0/32 ::/128",
}

// Is reports whether the address belongs to a class.
func (a Address) Is(class Class) bool {
	ip := a.ip
	if !a.bundled {
		ip = ip.Unmap()
	}
	switch {
	case class == Public:
		return !a.Is(Private)
	case class != Private:
		return within(ip, classBlocks[class])
	case a.bundled:
		return within(ip, alwaysPrivate)
	}
	return (within(ip, alwaysPrivate) || within(ip, laterPrivate)) && !within(ip, laterPublic)
}

// Is reports whether an interface belongs to a class, which mostly depends on its address alone.
func (n Network) Is(class Class) bool {
	switch v6 := n.Address.ip.Is6(); {
	case class == Unspecified:
		return v6 && n.Address.ip.IsUnspecified() && n.hostBits() == 0
	case class == Loopback && v6:
		return n.Address.at(n.prefix().Addr()).Is(Loopback) && n.Broadcast().Is(Loopback)
	}
	return n.Address.Is(class)
}

func within(ip netip.Addr, blocks string) bool {
	for block := range strings.FieldsSeq(blocks) {
		if netip.MustParsePrefix(block).Contains(ip) {
			return true
		}
	}
	return false
}

// Package ipaddr reads, classifies and prints IP addresses and networks as the ipaddress module
// under each Salt release does.
package ipaddr

import (
	"fmt"
	"math/big"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
)

// Address is an IPv4 or IPv6 address.
type Address struct {
	ip      netip.Addr
	scope   string // with its percent sign
	bundled bool   // follows the rules of Salt's bundled module
}

// Compare orders addresses by their numbers.
func (a Address) Compare(other Address) int { return a.ip.Compare(other.ip) }

// Version is 4 or 6.
func (a Address) Version() int {
	if a.ip.Is4() {
		return 4
	}
	return 6
}

func (a Address) String() string {
	if a.bundled && a.ip.Is4In6() {
		b := a.ip.As16()
		return fmt.Sprintf("::ffff:%x:%x%s", int(b[12])<<8|int(b[13]), int(b[14])<<8|int(b[15]), a.scope)
	}
	return a.ip.String() + a.scope
}

// ReversePointer is the name of the address's PTR record.
func (a Address) ReversePointer() (string, error) {
	if a.scope != "" {
		return "", value.ValueError.New("%s has a scope, so it has no PTR record", a)
	}
	var name strings.Builder
	for _, b := range slices.Backward(a.ip.AsSlice()) {
		if a.ip.Is4() {
			fmt.Fprintf(&name, "%d.", b)
		} else {
			fmt.Fprintf(&name, "%x.%x.", b&0xf, b>>4)
		}
	}
	if a.ip.Is4() {
		return name.String() + "in-addr.arpa", nil
	}
	return name.String() + "ip6.arpa", nil
}

// at is another address under the same rules. A scope does not carry over.
func (a Address) at(ip netip.Addr) Address { return Address{ip: ip, bundled: a.bundled} }

// Network is an address with a prefix length. The address of an interface may have host bits.
type Network struct {
	Address Address
	bits    int
}

func (n Network) String() string { return n.Address.String() + "/" + strconv.Itoa(n.bits) }

func (n Network) prefix() netip.Prefix { return netip.PrefixFrom(n.Address.ip, n.bits).Masked() }

func (n Network) hostBits() int { return n.Address.ip.BitLen() - n.bits }

// Contains reports whether the address is in the network.
func (n Network) Contains(a Address) bool { return n.prefix().Contains(a.ip) }

// Size is the number of addresses.
func (n Network) Size() *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n.hostBits())) }

// Netmask is the prefix length written as an address.
func (n Network) Netmask() Address {
	everything := Network{Address: n.Address}
	return n.Address.at(netip.PrefixFrom(everything.Broadcast().ip, n.bits).Masked().Addr())
}

// Broadcast is the last address.
func (n Network) Broadcast() Address {
	octets := n.Address.ip.AsSlice()
	for bit := n.bits; bit < len(octets)*8; bit++ {
		octets[bit/8] |= 0x80 >> (bit % 8)
	}
	last, _ := netip.AddrFromSlice(octets)
	return n.Address.at(last)
}

// Hosts yields the addresses that a host can take.
func (n Network) Hosts(yield func(Address) bool) {
	first, last := n.prefix().Addr(), n.Broadcast().ip
	switch n.hostBits() {
	case 0:
		if !n.Address.bundled {
			yield(n.Address)
		}
		return
	case 1: // a point-to-point link reserves neither address
	default:
		first = first.Next()
		if last.Is4() {
			last = last.Prev()
		}
	}
	for ip := first; yield(n.Address.at(ip)) && ip != last; {
		ip = ip.Next()
	}
}

package ipaddr

import (
	"encoding/binary"
	"math/big"
	"math/bits"
	"net/netip"
	"strconv"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
)

// ParseAddress is ipaddress.ip_address. What is not an address is a ValueError.
func ParseAddress(rt *value.Runtime, v value.Value) (Address, error) {
	address := Address{bundled: rt.SaltFilters.BundledIP}
	if ip, binary := fromBinary(v); binary {
		return orInvalid(rt, v, "address", address.at(ip), ip.IsValid())
	}
	text, err := rt.PyStr(v)
	if err != nil {
		return Address{}, err
	}
	if rt.SaltFilters.PatchedIPv6 && !parseIP(text, true).Is4() {
		return parsePatched(rt, v, text)
	}
	valid := address.read(text)
	return orInvalid(rt, v, "address", address, valid)
}

// ParseInterface is ipaddress.ip_interface: an address, perhaps with a prefix length or a mask.
func ParseInterface(rt *value.Runtime, v value.Value) (Network, error) {
	network, err := parseMasked(rt, v)
	if _, native := v.(value.ByteStr); err == nil && native && rt.SaltFilters.PatchedIPv6 {
		// The patch mistakes a str for a packed address, which cannot have a prefix.
		return orInvalid(rt, v, "interface", network, network.Address.ip.Is4())
	}
	return network, err
}

// ParseNetwork is ipaddress.ip_network. Host bits are an error if strict, and are cleared otherwise.
func ParseNetwork(rt *value.Runtime, v value.Value, strict bool) (Network, error) {
	network, err := parseMasked(rt, v)
	if err != nil {
		return Network{}, err
	}
	if first := network.prefix().Addr(); first != network.Address.ip {
		if strict {
			return Network{}, value.ValueError.New("%s has host bits set", network)
		}
		network.Address = network.Address.at(first)
	}
	return network, nil
}

func parseMasked(rt *value.Runtime, v value.Value) (Network, error) {
	if pair, ok := v.(*value.Tuple); ok && !rt.SaltFilters.BundledIP {
		return parsePair(rt, pair)
	}
	network := Network{Address: Address{bundled: rt.SaltFilters.BundledIP}}
	if ip, binary := fromBinary(v); binary {
		network.Address.ip, network.bits = ip, ip.BitLen()
		return orInvalid(rt, v, "network", network, ip.IsValid())
	}
	text, err := rt.PyStr(v)
	if err != nil {
		return Network{}, err
	}
	address, mask, masked := strings.Cut(text, "/")
	valid := network.Address.read(address)
	network.bits = network.Address.ip.BitLen()
	valid = valid && (!masked || network.readMask(mask))
	return orInvalid(rt, v, "network", network, valid)
}

// parsePair reads (address, prefix length).
func parsePair(rt *value.Runtime, pair *value.Tuple) (Network, error) {
	if pair.Len() == 0 {
		return Network{}, value.IndexError.New("an empty tuple is not an IP network")
	}
	address, err := ParseAddress(rt, pair.Items[0])
	network := Network{Address: address, bits: address.ip.BitLen()}
	if err != nil || pair.Len() == 1 {
		return network, err
	}
	mask, err := rt.PyStr(pair.Items[1])
	if err != nil {
		return Network{}, err
	}
	valid := pair.Len() == 2 && network.readMask(mask)
	return orInvalid(rt, pair, "network", network, valid)
}

func orInvalid[T Address | Network](rt *value.Runtime, v value.Value, kind string, parsed T, valid bool) (T, error) {
	if valid {
		return parsed, nil
	}
	shown, err := rt.Repr(v)
	if err == nil {
		err = value.ValueError.New("%s is not an IPv4 or IPv6 %s", shown, kind)
	}
	return parsed, err
}

// fromBinary reads an address given as a number or as packed bytes. One out of range is left invalid.
func fromBinary(v value.Value) (ip netip.Addr, binary bool) {
	var number *big.Int
	switch v := v.(type) {
	case value.Bytes:
		ip, _ = netip.AddrFromSlice([]byte(v))
		return ip, true
	case *value.BigInt:
		number = v.Int
	case value.Int, value.Bool:
		n, _ := value.AsInt(v)
		number = big.NewInt(int64(n))
	default:
		return ip, false
	}
	for _, size := range [...]int{4, 16} {
		if number.Sign() >= 0 && number.BitLen() <= size*8 {
			return netip.AddrFromSlice(number.FillBytes(make([]byte, size)))
		}
	}
	return ip, true
}

func (a *Address) read(text string) bool {
	host, scope, scoped := strings.Cut(text, "%")
	a.ip, a.scope = parseIP(host, a.bundled), text[len(host):]
	if scoped {
		return a.ip.Is6() && !a.bundled && scope != "" && !strings.ContainsAny(scope, "%/")
	}
	return a.ip.IsValid()
}

// parseIP reads an address without a scope. With padded, an octet below 8 may have leading zeros.
func parseIP(text string, padded bool) netip.Addr {
	if padded && strings.Contains(text, ".") {
		start := strings.LastIndexByte(text, ':') + 1
		octets := strings.Split(text[start:], ".")
		for i, octet := range octets {
			if n, err := strconv.ParseUint(octet, 10, 3); err == nil && len(octet) <= 3 {
				octets[i] = strconv.FormatUint(n, 10)
			}
		}
		text = text[:start] + strings.Join(octets, ".")
	}
	if ip, _ := netip.ParseAddr(text); ip.Zone() == "" {
		return ip
	}
	return netip.Addr{}
}

// readMask reads a prefix length or, for IPv4, a netmask or its inverse.
func (n *Network) readMask(text string) bool {
	if length, err := strconv.ParseUint(text, 10, 8); err == nil {
		n.bits = int(length)
		return n.hostBits() >= 0
	}
	mask := parseIP(text, n.Address.bundled)
	if !mask.Is4() || !n.Address.ip.Is4() {
		return false
	}
	word := binary.BigEndian.Uint32(mask.AsSlice())
	for _, ones := range [...]uint32{word, ^word} {
		n.bits = bits.OnesCount32(ones)
		if n.bits+bits.TrailingZeros32(ones) == 32 {
			return true
		}
	}
	return false
}

// parsePatched reads what is not an IPv4 address as Salt's patch for scopes does. The patch takes
// 16 bytes without a colon for a packed address, and at first did so for any value of that length.
func parsePatched(rt *value.Runtime, v value.Value, text string) (Address, error) {
	address := Address{bundled: true}
	length, err := rt.Length(v)
	if err != nil && rt.SaltFilters.AnyValueMayBePacked {
		return address, err
	}
	if _, isText := value.AsString(v); !isText {
		return orInvalid(rt, v, "address", address, false)
	}
	host, scope, _ := strings.Cut(text, "%")
	address.scope, length = text[len(host):], length-len(text[len(host):])
	_, native := v.(value.ByteStr)
	switch {
	case !native && !value.IsASCII(text):
	case strings.Contains(scope, "%"):
		return address, value.SaltError.New("%q has more than one scope", text)
	case strings.Contains(host, "/"):
	case length != 16 || !native && !rt.SaltFilters.AnyValueMayBePacked || strings.Contains(host, ":"):
		if ip := parseIP(host, true); ip.Is6() {
			address.ip = ip
		}
	case native:
		address.ip, _ = netip.AddrFromSlice([]byte(host))
	default:
		return address, value.TypeError.New("this Salt release mistakes %q, of 16 characters, for a packed IPv6 address", host)
	}
	return orInvalid(rt, v, "address", address, address.ip.IsValid())
}

package saltfilters

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/jinja/builtins"
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/ipaddr"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/digest"
)

// saltNetworkFilters test, select and expand IP addresses.
func saltNetworkFilters() []value.Builtin {
	one, several := value.Params{"value", "options?"}, value.Params{"value", "options?", "version?"}
	return []value.Builtin{
		builtins.Define("is_ip", saltIsIP(4, 6), one...),
		builtins.Define("is_ipv4", saltIsIP(4), one...),
		builtins.Define("is_ipv6", saltIsIP(6), one...),
		builtins.Define("ipaddr", saltSelectIPs(4, 6), one...),
		builtins.Define("ipv4", saltSelectIPs(4), one...),
		builtins.Define("ipv6", saltSelectIPs(6), one...),
		builtins.Define("ip_host", saltForEachIP(saltInterface), several...),
		builtins.Define("network_hosts", saltForEachIP(saltNetworkHosts), several...),
		builtins.Define("network_size", saltForEachIP(saltNetworkSize), several...),
		builtins.Define("ipwrap", saltIPWrap, "data"),
		builtins.Define("filter_by_networks", saltFilterByNetworks, "values", "networks"),
		builtins.Define("mac_str_to_bytes", saltMACBytes, "mac_str"),
	}
}

// saltIP is an address or an interface.
type saltIP interface {
	Is(ipaddr.Class) bool
	String() string
}

// saltNormalIP is the usual spelling of an address or interface of this version that has all the options, or nil.
func saltNormalIP(rt *value.Runtime, v value.Value, version int, options value.Value) (value.Value, error) {
	address, err := ipaddr.ParseAddress(rt, v)
	ip := saltIP(address)
	if value.Caught(err, value.ValueError) {
		var network ipaddr.Network
		network, err = ipaddr.ParseInterface(rt, v)
		if value.Caught(err, value.ValueError) {
			return nil, nil
		}
		ip, address = network, network.Address
	}
	if err != nil || address.Version() != version {
		return nil, err
	}
	names := ""
	if given, err := value.Truth(options); given || err != nil {
		if names, err = convert.Text(options, "the options"); err != nil {
			return nil, err
		}
	}
	for name := range strings.SplitSeq(names, ",") {
		if class, known := saltIPClass(strings.TrimFunc(name, value.IsSpace)); known && !ip.Is(class) {
			return nil, nil
		}
	}
	return convert.Literal(rt, ip.String()), nil
}

func saltIPClass(option string) (class ipaddr.Class, known bool) {
	switch option {
	case "global", "public":
		return ipaddr.Public, true
	case "private":
		return ipaddr.Private, true
	case "link-local", "linklocal", "link_local", "ll":
		return ipaddr.LinkLocal, true
	case "loopback", "lo":
		return ipaddr.Loopback, true
	case "multicast":
		return ipaddr.Multicast, true
	case "reserved":
		return ipaddr.Reserved, true
	case "site-local", "site_local", "sl":
		return ipaddr.SiteLocal, true
	}
	return ipaddr.Unspecified, option == "unspecified"
}

func saltIsIP(versions ...int) builtins.Body {
	return func(rt *value.Runtime, args value.Args) (value.Value, error) {
		ip, err := saltNormalIPOfAny(rt, args, versions)
		return value.Bool(ip != nil), err
	}
}

func saltNormalIPOfAny(rt *value.Runtime, args value.Args, versions []int) (ip value.Value, err error) {
	for i := 0; i < len(versions) && ip == nil && err == nil; i++ {
		ip, err = saltNormalIP(rt, args.At(0), versions[i], args.At(1))
	}
	return ip, err
}

// saltSelectIPs gives an address or None for a string, and for a list its addresses, version by version.
func saltSelectIPs(versions ...int) builtins.Body {
	return func(rt *value.Runtime, args value.Args) (value.Value, error) {
		switch input := args.At(0).(type) {
		case value.Str, value.ByteStr, value.Markup, value.Bytes:
			ip, err := saltNormalIPOfAny(rt, args, versions)
			return cmp.Or(ip, value.None), err
		case *value.List, *value.Tuple:
		case *value.Generator:
			if input.Class != "generator" {
				return value.None, nil
			}
		default:
			return value.None, nil
		}
		selected := value.NewList()
		for _, version := range versions {
			ips, err := saltMap(rt, args.At(0), func(item value.Value) (value.Value, error) {
				return saltNormalIP(rt, item, version, args.At(1))
			})
			if err != nil {
				return nil, err
			}
			selected.Append(ips.Items...)
		}
		return selected, nil
	}
}

// saltForEachIP converts the one address, or each of the list of them, that the options and the version select.
func saltForEachIP(convert func(*value.Runtime, value.Value) (value.Value, error)) builtins.Body {
	return func(rt *value.Runtime, args value.Args) (value.Value, error) {
		chosen, err := args.Flag(2, false)
		if err != nil {
			return nil, err
		}
		versions := slices.DeleteFunc([]int{4, 6}, func(version int) bool {
			equal, _ := rt.Equal(args.Or(2, value.None), value.Int(version))
			return chosen && !equal
		})
		selected, err := saltSelectIPs(versions...)(rt, args)
		if err != nil || !value.Truthy(selected) {
			return value.None, err
		}
		if _, several := selected.(*value.List); !several {
			return convert(rt, selected)
		}
		made := 0
		return saltMap(rt, selected, func(ip value.Value) (value.Value, error) {
			converted, err := convert(rt, ip)
			if hosts, ok := converted.(*value.List); ok {
				made += hosts.Len()
			}
			return converted, cmp.Or(err, rt.Budget.AllowItems(made))
		})
	}
}

func saltInterface(rt *value.Runtime, ip value.Value) (value.Value, error) {
	network, err := ipaddr.ParseInterface(rt, ip)
	return convert.Literal(rt, network.String()), err
}

func saltNetworkSize(rt *value.Runtime, ip value.Value) (value.Value, error) {
	network, err := ipaddr.ParseNetwork(rt, ip, false)
	if err != nil {
		return nil, err
	}
	if rt.Python.Longs && network.Address.Version() == 6 {
		return &value.BigInt{Int: network.Size()}, nil
	}
	return value.FromBig(network.Size()), nil
}

func saltNetworkHosts(rt *value.Runtime, ip value.Value) (value.Value, error) {
	network, err := ipaddr.ParseNetwork(rt, ip, false)
	if err != nil {
		return nil, err
	}
	count := math.MaxInt
	if size := network.Size(); size.IsInt64() {
		count = int(size.Int64())
	}
	if err := rt.Budget.AllowItems(count); err != nil {
		return nil, err
	}
	hosts := value.NewList()
	for host := range network.Hosts {
		if err := rt.Budget.Step(); err != nil {
			return nil, err
		}
		hosts.Append(convert.Literal(rt, host.String()))
	}
	return hosts, nil
}

func saltIPWrap(rt *value.Runtime, args value.Args) (value.Value, error) {
	wrap := func(v value.Value) (value.Value, error) {
		if ip, err := saltNormalIP(rt, v, 6, nil); ip == nil {
			return v, err
		}
		text, err := rt.PyStr(v)
		if err != nil {
			return nil, err
		}
		address, err := ipaddr.ParseAddress(rt, value.Str(text))
		return value.Str("[" + address.String() + "]"), err
	}
	if _, several := value.AsSequence(args.At(0)); several {
		return saltMap(rt, args.At(0), wrap)
	}
	return wrap(args.At(0))
}

func saltFilterByNetworks(rt *value.Runtime, args value.Args) (value.Value, error) {
	if args.At(1) == value.None {
		return args.At(0), nil
	}
	var networks []ipaddr.Network
	err := saltEach(rt, args.At(1), func(v value.Value) error {
		network, err := ipaddr.ParseNetwork(rt, v, true)
		networks = append(networks, network)
		return err
	})
	if err != nil {
		return nil, err
	}
	switch input := args.At(0).(type) {
	case *value.List, *value.Tuple, *value.Range, value.Str, value.Markup, value.Bytes:
		return saltWithinNetworks(rt, input, networks)
	case *value.Dict:
		filtered := rt.NewDict(value.Plain)
		for name, ips := range input.All() {
			within, err := saltWithinNetworks(rt, ips, networks)
			if err != nil {
				return nil, err
			}
			filtered.Set(name, within)
		}
		return filtered, nil
	}
	return nil, convert.WrongType(args.At(0), "the input of filter_by_networks", "a list or a map")
}

// saltWithinNetworks lists each address once for every network that contains it.
func saltWithinNetworks(rt *value.Runtime, ips value.Value, networks []ipaddr.Network) (value.Value, error) {
	within := value.NewList()
	return within, saltEach(rt, ips, func(ip value.Value) error {
		address, invalid := ipaddr.ParseAddress(rt, ip)
		for _, network := range networks {
			if err := cmp.Or(invalid, rt.Budget.Step()); err != nil {
				return err
			}
			if network.Contains(address) {
				within.Append(ip)
			}
		}
		return rt.Budget.AllowItems(within.Len())
	})
}

func saltMACBytes(rt *value.Runtime, args value.Args) (value.Value, error) {
	const octets = 6
	mac, err := digest.Bytes(rt, args.At(0))
	if err != nil {
		return nil, err
	}
	switch len(mac) {
	case 2 * octets:
	case 3*octets - 1:
		mac = strings.ReplaceAll(mac, mac[2:3], "")
	default:
		return nil, value.ValueError.New("%q is not a MAC address", mac)
	}
	data := make([]byte, octets)
	for i := range data {
		number, err := rt.ParseInt(mac[min(2*i, len(mac)):min(2*i+2, len(mac))], 16)
		octet, _ := value.AsInt(number)
		if err != nil || octet < 0 {
			return nil, value.ValueError.New("%q is not a MAC address", mac)
		}
		data[i] = byte(octet)
	}
	return rt.Binary(string(data)), nil
}

package saltfn

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/ipaddr"
	"github.com/saltrender/saltrender/internal/python/pyre"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/config"
)

// AddressFunctions are those that ask the host for what a real minion's grains also list.
// Each gives nil, with no error, if the grains do not tell.
var AddressFunctions = map[string]func(*Minion, value.Args) (value.Value, error){
	"network.ip_addrs": addresses("4", "type?"), "network.ipaddrs": addresses("4", "type?"),
	"network.ip_addrs6": addresses("6"), "network.ipaddrs6": addresses("6"),
}

func addresses(version string, more ...string) body {
	f := function{name: "network.ip_addrs", params: append(value.Params{"interface?", "include_loopback?", "cidr?"}, more...)}
	f.run = func(m *Minion, args value.Args) (value.Value, error) {
		listed, known := m.listedAddresses(version, args.At(0))
		if !known {
			return nil, nil
		}
		var chosen []ipaddr.Address
		for _, item := range listed {
			address, err := ipaddr.ParseAddress(m.Runtime, item)
			if err != nil {
				return nil, err
			}
			if wanted, err := m.wantsAddress(address, args); err != nil {
				return nil, err
			} else if wanted {
				chosen = append(chosen, address)
			}
		}
		slices.SortFunc(chosen, ipaddr.Address.Compare)
		texts := value.NewList()
		for _, address := range slices.Compact(chosen) {
			texts.Append(convert.Literal(m.Runtime, address.String()))
		}
		return texts, nil
	}
	return f.call
}

func (m *Minion) listedAddresses(version string, interfaces value.Value) (listed []value.Value, known bool) {
	if all, isList := value.AsSequence(m.Grains.Get("ipv" + version)); isList && value.IsNone(interfaces) {
		return all, true
	}
	byInterface, known := m.Grains.Get("ip" + version + "_interfaces").(*value.Dict)
	for name := range byInterface.Names() {
		if value.IsNone(interfaces) || m.namesInterface(interfaces, name) {
			listed = append(listed, value.OneOrMany(byInterface.Get(name))...)
		}
	}
	return listed, known
}

func (m *Minion) namesInterface(interfaces value.Value, name string) bool {
	text, isText := value.AsString(interfaces)
	if !m.Runtime.Master.InterfaceGlobs {
		return text == name
	}
	if !isText {
		text = strings.Join(config.Strings(interfaces), ",")
	}
	return slices.ContainsFunc(strings.Split(text, ","), func(glob string) bool { return pyre.Fnmatch(name, strings.TrimSpace(glob)) })
}

func (m *Minion) wantsAddress(address ipaddr.Address, args value.Args) (bool, error) {
	switch kind, _ := value.AsString(args.At(3)); {
	case address.Is(ipaddr.Loopback) && !value.Truthy(args.At(1)):
		return false, nil
	case value.Truthy(args.At(2)):
		within, err := networkInSubnet(m, value.ArgsOf(value.Str(address.String()), args.At(2)))
		return value.Truthy(within), err
	case kind == "public", kind == "private":
		return address.Is(ipaddr.Private) == (kind == "private"), nil
	}
	return true, nil
}

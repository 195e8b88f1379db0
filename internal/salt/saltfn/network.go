package saltfn

import (
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/ipaddr"
	"github.com/saltrender/saltrender/internal/python/value"
)

func networkFunctions() []function {
	address := value.Params{"ip_addr"}
	return []function{
		{name: "network.ip_in_subnet", params: value.Params{"ip_addr", "cidr"}, run: networkInSubnet},
		{name: "network.calc_net", params: value.Params{"ip_addr", "netmask?"}, run: networkCalc},
		{name: "network.convert_cidr", params: value.Params{"cidr"}, run: networkConvertCIDR},
		{name: "network.is_private", params: address, run: networkIs(ipaddr.Private)},
		{name: "network.is_loopback", params: address, run: networkIs(ipaddr.Loopback)},
		{name: "network.reverse_ip", params: address, run: networkReverse},
	}
}

func networkInSubnet(m *Minion, args value.Args) (value.Value, error) {
	rt := m.Runtime
	network, err := ipaddr.ParseNetwork(rt, args.At(1), true)
	if value.Caught(err, value.ValueError) {
		return value.Bool(false), nil
	}
	if err != nil {
		return nil, err
	}
	if value.IsNone(args.At(0)) {
		// Salt then asks the host for its own addresses.
		return rt.Host.Call("network.ip_in_subnet", args)
	}
	candidates, err := subnetCandidates(rt, args.At(0))
	for _, candidate := range candidates {
		address, err := ipaddr.ParseAddress(rt, candidate)
		if err != nil || network.Contains(address) {
			return value.Bool(true), err
		}
	}
	return value.Bool(false), err
}

func subnetCandidates(rt *value.Runtime, v value.Value) ([]value.Value, error) {
	_, isText := value.AsString(v)
	if _, several := value.AsSequence(v); isText || !several && rt.SaltFilters.SubnetTakesNumbers {
		return []value.Value{v}, nil
	}
	return rt.Collect(v)
}

func networkCalc(m *Minion, args value.Args) (value.Value, error) {
	rt, subject := m.Runtime, args.At(0)
	if !value.IsNone(args.At(1)) {
		address, err := rt.PyStr(subject)
		if err != nil {
			return nil, err
		}
		mask, err := rt.PyStr(args.At(1))
		if err != nil {
			return nil, err
		}
		subject = value.Str(address + "/" + mask)
	}
	network, err := ipaddr.ParseNetwork(rt, subject, false)
	if err != nil {
		return nil, err
	}
	return convert.Literal(rt, network.String()), nil
}

func networkConvertCIDR(m *Minion, args value.Args) (value.Value, error) {
	rt := m.Runtime
	network, err := ipaddr.ParseNetwork(rt, args.At(0), false)
	if err != nil {
		return nil, err
	}
	parts := rt.NewDict(value.Plain)
	set := func(name string, address ipaddr.Address) {
		parts.Set(convert.Literal(rt, name), convert.Literal(rt, address.String()))
	}
	set("network", network.Address)
	set("netmask", network.Netmask())
	if rt.SaltFilters.CIDRHasBroadcast {
		set("broadcast", network.Broadcast())
	}
	return parts, nil
}

func networkIs(class ipaddr.Class) body {
	return func(m *Minion, args value.Args) (value.Value, error) {
		address, err := ipaddr.ParseAddress(m.Runtime, args.At(0))
		return value.Bool(err == nil && address.Is(class)), err
	}
}

func networkReverse(m *Minion, args value.Args) (value.Value, error) {
	address, err := ipaddr.ParseAddress(m.Runtime, args.At(0))
	if err != nil {
		return nil, err
	}
	name, err := address.ReversePointer()
	return m.Runtime.Native(name), err
}

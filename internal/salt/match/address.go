package match

import (
	"github.com/saltrender/saltrender/internal/python/ipaddr"
	"github.com/saltrender/saltrender/internal/python/value"
)

// address matches an address or a network against the ipv4 or ipv6 grain.
func (m Minion) address(rt *value.Runtime, target value.Value) (value.Value, error) {
	if address, err := ipaddr.ParseAddress(rt, target); err == nil {
		own := m.addresses(address.Version())
		if own == nil {
			return value.Bool(false), nil
		}
		return verdict(rt.Contains(own, value.Str(address.String())))
	}
	network, err := ipaddr.ParseNetwork(rt, target, true)
	if err != nil {
		return value.NewList(), nil
	}
	own := m.addresses(network.Address.Version())
	if own == value.None {
		return nil, value.Unsupported.New("the minion's address grain is null, so Salt would read the host's interfaces")
	}
	for _, candidate := range value.OneOrMany(own) {
		address, err := ipaddr.ParseAddress(rt, candidate)
		if err != nil || network.Contains(address) {
			return verdict(err == nil, err)
		}
	}
	return value.Bool(false), nil
}

func (m Minion) addresses(version int) value.Value {
	if version == 4 {
		return m.Grains.Get("ipv4")
	}
	return m.Grains.Get("ipv6")
}
